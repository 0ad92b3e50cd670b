import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { workspaceOf, type WritableFiles, type WriteScope } from '@maestrosmith/agent';
import { diskTree } from '../disk.ts';
import { writeOutput } from '../files.ts';
import { settingsFinder } from '../project-settings.ts';

/** Of a file that is not there, its folder's is taken. */
function realPath(file: string): string {
  if (existsSync(file) || path.dirname(file) === file) return realpathSync.native(file);
  return path.join(realPath(path.dirname(file)), path.basename(file));
}

/** The disk, and the part of it that a heal of this test may write. */
export function workplaceOf(test: string, approved: string[] = []): { files: WritableFiles; scope: WriteScope } {
  const files = { tree: diskTree(), root: process.cwd(), realPath, write: writeOutput };
  const { testFolders = [], skillFolders = [] } = settingsFinder()(test);
  const folders = [workspaceOf(files.tree, test), ...testFolders, ...skillFolders];
  return { files, scope: { folders, approvedFiles: approved.map((file) => path.resolve(file)) } };
}
