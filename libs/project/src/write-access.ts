import path from 'node:path';
import { type FileTree, FlowLibrary, selectedFlows } from '@maestrosmith/flow';
import { diskTree } from './disk.ts';
import { writeOutput } from './files.ts';
import { realPath } from './real-path.ts';
import { type ProjectSettings, settingsFinder } from './settings.ts';
import { workspaceOf, type WritableFiles, type WriteScope } from './write-scope.ts';

export interface WriteAccess {
  files: WritableFiles;
  scope: WriteScope;
  /** The controls that the settings of any of the tests forbid. */
  neverTouch: string[];
}

/** The disk, and the part of it that a heal of these tests and folders may write. */
export function writeAccessFor(
  tests: string[],
  approved: string[] = [],
  { tree, root }: { tree: FileTree; root: string } = { tree: diskTree(), root: process.cwd() },
): WriteAccess {
  const settingsFor = settingsFinder();
  const settingsOf = (test: string): ProjectSettings =>
    settingsFor(tree.kindOf(test) === 'folder' ? path.join(test, 'config.yaml') : test);
  // A flow further down may have settings of its own.
  const flows = tests.flatMap((test) =>
    tree.kindOf(test) === 'folder' ? selectedFlows(new FlowLibrary(tree), test).map(({ file }) => file) : [],
  );
  const folders = tests.flatMap((test) => {
    const { testFolders = [], skillFolders = [] } = settingsOf(test);
    return [workspaceOf(tree, test), ...testFolders, ...skillFolders];
  });
  return {
    files: { tree, root, realPath, write: writeOutput },
    scope: { folders: [...new Set(folders)], approvedFiles: approved.map((file) => path.resolve(file)) },
    neverTouch: [...new Set([...tests, ...flows].flatMap((test) => settingsOf(test).neverTouch ?? []))],
  };
}
