import path from 'node:path';
import type { FileChange } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import type { HealFiles } from '@maestrosmith/project';

/** The files as they would be with some changes, under whatever name they are reached. Nothing is written. */
export function overlay({ tree, root, realPath }: HealFiles, changes: FileChange[]): FileTree {
  const changed = new Map(
    changes.map(({ file, after }) => [realPath(path.resolve(root, file)), new TextEncoder().encode(after)]),
  );
  return { ...tree, read: (file, limit) => changed.get(realPath(file)) ?? tree.read(file, limit) };
}

/** Two sets of changes, one after the other, as one. */
export function combined(first: FileChange[], second: FileChange[]): FileChange[] {
  const byFile = new Map(first.map((change) => [change.file, change]));
  for (const change of second)
    byFile.set(change.file, { ...change, before: byFile.get(change.file)?.before ?? change.before });
  return [...byFile.values()].filter(({ before, after }) => before !== after);
}
