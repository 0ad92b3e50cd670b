import { readdirSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { FileTree } from '@maestrosmith/flow';
import { causeOf, readUpTo } from './files.ts';

function orElse<Result>(work: () => Result, fallback: Result): Result {
  try {
    return work();
  } catch {
    return fallback;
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
