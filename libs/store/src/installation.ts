import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with the product. It is found from the source tree and from the bundle alike. */
export function installedPath(...segments: string[]): string {
  let folder = path.dirname(fileURLToPath(import.meta.url));
  while (!existsSync(path.join(folder, 'prisma', 'schema.prisma'))) {
    if (folder === path.dirname(folder))
      throw new Error('The prisma folder is missing from this installation. Install it again.');
    folder = path.dirname(folder);
  }
  return path.join(folder, ...segments);
}
