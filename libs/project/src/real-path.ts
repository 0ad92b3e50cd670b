import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';

/** Resolves links. For a file that does not exist yet, it resolves those of its folder. */
export function realPath(file: string): string {
  if (existsSync(file) || path.dirname(file) === file) return realpathSync.native(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}
