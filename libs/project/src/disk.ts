import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { FileTree } from '@maestrosmith/flow';
import { causeOf } from './files.ts';

function orElse<Result>(work: () => Result, fallback: Result): Result {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** Reads no further than the limit, as the file may be huge, or a device that never ends. */
function readUpTo(file: string, limit: number): Uint8Array {
  const stats = statSync(file);
  if (stats.isFile() && stats.size <= limit) return readFileSync(file);
  const buffer = Buffer.alloc(limit);
  const descriptor = openSync(file, 'r');
  try {
    let length = 0;
    let read = 1;
    while (read > 0 && length < limit) length += read = readSync(descriptor, buffer, length, limit - length, null);
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

/** The machine's own files: the command line follows a flow's references wherever Maestro would. */
export function diskTree(): FileTree {
  const realFolders = new Map<string, string>();
  return {
    kindOf(file) {
      const stats = orElse(() => statSync(file, { throwIfNoEntry: false }), undefined);
      return stats && (stats.isDirectory() ? 'folder' : 'file');
    },
    read(file, limit) {
      try {
        return readUpTo(file, limit);
      } catch (error) {
        throw new Error(causeOf(error));
      }
    },
    entries: (folder) =>
      orElse(() => readdirSync(folder, { withFileTypes: true }), [])
        .filter((entry) => entry.isFile() || entry.isDirectory() || entry.isSymbolicLink())
        .map((entry) => ({ name: entry.name, isFolder: entry.isDirectory() })),
    identify(file) {
      const folder = path.dirname(file);
      const real = realFolders.get(folder) ?? orElse(() => realpathSync.native(folder), folder);
      realFolders.set(folder, real);
      return path.join(real, path.basename(file));
    },
  };
}
