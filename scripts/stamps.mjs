// Digests that tell whether the install and the build are current. Only Node's own modules: this runs before any install.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const BUILD_STAMP = path.join(root, 'dist', '.source-digest');

function filesUnder(folder) {
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const child = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) return [child];
    return ['node_modules', 'generated', 'test'].includes(entry.name) ? [] : filesUnder(child);
  });
}

export function sourceDigest() {
  const hash = createHash('sha256');
  for (const file of [
    'package-lock.json',
    ...['apps', 'libs', 'services', 'prisma', 'scripts'].flatMap(filesUnder).sort(),
  ]) {
    hash.update(file).update(readFileSync(path.join(root, file)));
  }
  return hash.digest('hex');
}

export function isBuilt() {
  return existsSync(BUILD_STAMP) && readFileSync(BUILD_STAMP, 'utf8') === sourceDigest();
}

/** npm keeps its own list of what it installed. Optional packages are left out on other platforms. */
export function isInstalled() {
  const record = path.join(root, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = JSON.parse(readFileSync(record, 'utf8')).packages;
  const { packages } = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  return Object.entries(packages).every(
    ([name, wanted]) =>
      name === '' ||
      wanted.optional ||
      wanted.devOptional ||
      (name in installed && installed[name].version === wanted.version),
  );
}
