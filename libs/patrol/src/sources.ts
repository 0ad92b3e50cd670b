import path from 'node:path';
import type { FileTree } from '@maestrosmith/flow';

export interface ProjectSource {
  tree: FileTree;
  project: string;
}

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const DIRECTIVE = /^\s*(?:import|export|part)\s+(r?['"][^;]*);/gm;

export function readSource(tree: FileTree, file: string): string {
  return Buffer.from(tree.read(file, MAX_FILE_BYTES)).toString();
}

function filesIn(tree: FileTree, folder: string): string[] {
  return tree.entries(folder).flatMap(({ name, isFolder }) => {
    const file = path.join(folder, name);
    return isFolder ? filesIn(tree, file) : tree.kindOf(file) === 'file' ? file : [];
  });
}

/** The app's Dart files and translations. */
export function appSources({ tree, project }: ProjectSource): string[] {
  const lib = path.join(project, 'lib');
  return tree.kindOf(lib) === 'folder' ? filesIn(tree, lib).filter((file) => /\.(?:dart|arb)$/.test(file)) : [];
}

/** A test, and all that it imports by relative paths. */
export function testSources({ tree, project }: ProjectSource, test: string): string[] {
  const files = new Set([path.resolve(project, test)]);
  for (const file of files)
    for (const [, uris = ''] of readSource(tree, file).matchAll(DIRECTIVE))
      for (const [, uri = ''] of uris.matchAll(/['"]([^'":]+\.dart)['"]/g)) {
        const imported = path.resolve(path.dirname(file), uri);
        if (tree.kindOf(imported) === 'file') files.add(imported);
      }
  return [...files];
}
