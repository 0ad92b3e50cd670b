import fs from 'node:fs';
import path from 'node:path';

export function syncOpened(descriptor: number): void {
  // Windows cannot sync a folder, and has no need to.
  if (process.platform !== 'win32' || fs.fstatSync(descriptor).isFile()) fs.fsyncSync(descriptor);
}

export function syncPath(file: string): void {
  const descriptor = fs.openSync(file, fs.statSync(file).isFile() ? 'r+' : 'r');
  try {
    syncOpened(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncTree(folder: string): void {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) syncPath(path.join(folder, name));
  syncPath(folder);
}
