import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { type FileTree, type FlowFile, FlowLibrary, relativeName } from '@maestrosmith/flow';
import { diskTree } from './disk.ts';
import { flowsAt } from './listing.ts';
import { realPath } from './real-path.ts';
import { type WriteAccess, writeAccessFor } from './write-access.ts';
import { isInside } from './write-scope.ts';

/** A project on disk, for callers who may reach nothing beside it. Neither `..` nor a link leads out. */
export class ProjectFolder {
  readonly root: string;

  constructor(folder: string) {
    this.root = realPath(path.resolve(folder));
    if (diskTree().kindOf(this.root) !== 'folder')
      throw new MaestroSmithError('VALIDATION_ERROR', `${folder} is not a folder. Check the path.`);
  }

  /** Its files as they are now. Whatever lies outside does not exist. */
  get tree(): FileTree {
    const disk = diskTree();
    return {
      ...disk,
      kindOf: (file) => (this.holds(file) ? disk.kindOf(file) : undefined),
      entries: (folder) => (this.holds(folder) ? disk.entries(folder) : []),
      read: (file, limit) => {
        if (this.holds(file)) return disk.read(file, limit);
        throw new Error('it lies outside the project');
      },
    };
  }

  /** The absolute path of a name that a caller gave. */
  resolve(name: string): string {
    const file = path.resolve(this.root, name);
    if (!name.includes('\0') && this.holds(file)) return file;
    const message = `${JSON.stringify(name)} lies outside the project. Give a path under ${this.root}.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }

  relativeNameOf(file: string): string {
    return relativeName(this.root, file);
  }

  /** The flows that run by themselves. `notes` gets a line for each workspace that cannot be run. */
  flows(notes: string[] = []): FlowFile[] {
    return flowsAt(new FlowLibrary(this.tree), this.root, notes);
  }

  /** What a heal of this test may write. A configured folder outside the project is left out. */
  writeAccessFor(test: string, more: string[] = []): WriteAccess {
    const { scope, ...access } = writeAccessFor([test], [], this);
    return {
      ...access,
      scope: { ...scope, folders: [...scope.folders, ...more].filter((folder) => this.holds(folder)) },
    };
  }

  private holds(file: string): boolean {
    const real = realPath(file);
    return real === this.root || isInside(this.root, real);
  }
}
