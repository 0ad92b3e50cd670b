import path from 'node:path';
import type { FileTree } from '@maestrosmith/flow';
import { diskTree } from './disk.ts';
import { writeOutput } from './files.ts';
import { realPath } from './real-path.ts';
import { settingsFinder } from './settings.ts';
import { workspaceOf, type WritableFiles, type WriteScope } from './write-scope.ts';

export interface WriteAccess {
  files: WritableFiles;
  scope: WriteScope;
}

/** The disk, and the part of it that a heal of these tests and folders may write. */
export function writeAccessFor(
  tests: string[],
  approved: string[] = [],
  { tree, root }: { tree: FileTree; root: string } = { tree: diskTree(), root: process.cwd() },
): WriteAccess {
  const settingsFor = settingsFinder();
  const folders = tests.flatMap((test) => {
    const inside = tree.kindOf(test) === 'folder' ? path.join(test, 'config.yaml') : test;
    const { testFolders = [], skillFolders = [] } = settingsFor(inside);
    return [workspaceOf(tree, test), ...testFolders, ...skillFolders];
  });
  return {
    files: { tree, root, realPath, write: writeOutput },
    scope: { folders: [...new Set(folders)], approvedFiles: approved.map((file) => path.resolve(file)) },
  };
}
