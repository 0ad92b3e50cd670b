import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Of a file that is not there, its folder's is taken. */
export function realPath(file: string): string {
  if (existsSync(file) || path.dirname(file) === file) return realpathSync.native(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}
