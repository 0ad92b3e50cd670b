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

/** The disk, and the part of it that a heal of this test may write. */
export function writeAccessFor(
  test: string,
  approved: string[] = [],
  { tree, root }: { tree: FileTree; root: string } = { tree: diskTree(), root: process.cwd() },
): WriteAccess {
  const { testFolders = [], skillFolders = [] } = settingsFinder()(test);
  const folders = [workspaceOf(tree, test), ...testFolders, ...skillFolders];
  return {
    files: { tree, root, realPath, write: writeOutput },
    scope: { folders, approvedFiles: approved.map((file) => path.resolve(file)) },
  };
}
