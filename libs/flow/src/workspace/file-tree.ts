import path from 'node:path';

export interface FolderEntry {
  name: string;
  /** False for a link to a folder, which Maestro does not walk into. */
  isFolder: boolean;
}

/** The files that flows may refer to: a disk, or those that came with a request. Paths are absolute. */
export interface FileTree {
  kindOf(file: string): 'file' | 'folder' | undefined;
  /** Gives at least the first `limit` bytes. Throws an error that says why if it cannot. */
  read(file: string, limit: number): Uint8Array;
  /** Empty for a folder that is absent or closed. */
  entries(folder: string): FolderEntry[];
  /** One name for a file that linked folders give many. */
  identify(file: string): string;
}

/** The place of a file in a tree made by `memoryTree`. No `..` leads out of it. */
export function memoryPath(name: string): string {
  return path.join(path.sep, name);
}

/** A tree of these files and no others, by their names relative to its root. */
export function memoryTree(contents: Record<string, string | Uint8Array>): FileTree {
  const files = new Map(Object.entries(contents).map(([name, content]) => [memoryPath(name), content]));
  const folders = new Map<string, Set<string>>();
  for (const file of files.keys()) {
    for (let child = file; child !== path.dirname(child); child = path.dirname(child)) {
      const names = folders.get(path.dirname(child)) ?? new Set();
      folders.set(path.dirname(child), names.add(path.basename(child)));
    }
  }
  return {
    kindOf: (file) => (files.has(file) ? 'file' : folders.has(file) ? 'folder' : undefined),
    read(file) {
      const content = files.get(file);
      if (content === undefined) throw new Error('it does not exist');
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    entries: (folder) =>
      [...(folders.get(folder) ?? [])].map((name) => ({ name, isFolder: folders.has(path.join(folder, name)) })),
    identify: (file) => file,
  };
}

/** Every file below a folder, in the order of their names. */
export function* filesUnder(
  tree: FileTree,
  folder: string,
  enters = (_name: string): boolean => true,
): Generator<string> {
  for (const { name, isFolder } of tree.entries(folder).toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (!isFolder) yield path.join(folder, name);
    else if (enters(name)) yield* filesUnder(tree, path.join(folder, name), enters);
  }
}

/** A path as a flow or a glob spells it. */
export function relativeName(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, '/');
}

/** Where a path that a flow names leads. */
export function resolveBeside(flowFile: string, written: string): string {
  return path.isAbsolute(written) ? path.normalize(written) : path.join(flowFile, '..', written);
}
