import path from 'node:path';
import { configIn, type FileTree } from '@maestrosmith/flow';

/** The files that a heal works on. */
export interface HealFiles {
  tree: FileTree;
  /** Files are named relative to this folder. */
  root: string;
  /** With symbolic links and `..` resolved. */
  realPath(file: string): string;
}

export interface WritableFiles extends HealFiles {
  write(file: string, content: string): void;
}

export interface WriteScope {
  /** The flow's workspace, and the configured test and skill folders. */
  folders: string[];
  /** Files of the app's own source that a person has approved, one by one. */
  approvedFiles: string[];
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '' && relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative);
}

function foldersAbove(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file ? [] : [folder, ...foldersAbove(folder)];
}

/** The nearest folder with a `config.yaml`, or else the flow's own, or the folder that is given. */
export function workspaceOf(tree: FileTree, flowOrFolder: string): string {
  const own = tree.kindOf(flowOrFolder) === 'folder' ? flowOrFolder : path.dirname(flowOrFolder);
  return [own, ...foldersAbove(own)].find((folder) => configIn(tree, folder)) ?? own;
}

/** Rule 1: why a heal may not write a file, if it may not. */
export function whyNotWritable(
  { tree, realPath }: HealFiles,
  { folders, approvedFiles }: WriteScope,
  file: string,
): string | undefined {
  const real = realPath(file);
  const isAppSource = foldersAbove(real).some(
    (folder) =>
      path.basename(folder).toLowerCase() === 'lib' &&
      (real.endsWith('.dart') || tree.kindOf(path.join(folder, '..', 'pubspec.yaml'))),
  );
  if (isAppSource)
    return approvedFiles.some((approved) => realPath(approved) === real)
      ? undefined
      : "it is in the app's lib/, and nobody approved that very file with --allow-file";
  if (folders.some((folder) => isInside(realPath(folder), real))) return undefined;
  return 'it lies outside the test\'s workspace. Add a config.yaml above both, or its folder to "testFolders" in maestrosmith.json';
}
