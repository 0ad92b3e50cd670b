import path from 'node:path';
import type { DartFile } from './declarations.ts';

function sharedStart(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** Of several things in different folders, the one that lies nearest to a file. */
export function nearest<Item>(items: Item[], from: string, placeOf: (item: Item) => string): Item | undefined {
  const closeness = (item: Item): number => sharedStart(placeOf(item), from);
  return items.reduce<Item | undefined>(
    (best, item) => (best === undefined || closeness(item) > closeness(best) ? item : best),
    undefined,
  );
}

/** Which files can see which. */
export class Imports {
  private readonly byPath = new Map<string, DartFile>();
  /** By the path of a part, which may give only its library's name. */
  private readonly wholes = new Map<string, DartFile>();
  private readonly packages = new Map<string, Set<string>>();
  private readonly libraries = new Map<DartFile, DartFile[]>();
  private readonly visible = new Map<DartFile, Set<DartFile>>();

  constructor(files: DartFile[]) {
    for (const file of files) {
      for (const { keyword, uri } of file.directives)
        if (keyword === 'part') this.wholes.set(path.join(file.absolute, '..', uri), file);
      this.byPath.set(file.absolute, file);
      if (file.package)
        this.packages.set(
          file.package.name,
          (this.packages.get(file.package.name) ?? new Set()).add(file.package.folder),
        );
    }
  }

  /** The file that holds the imports which count in this one. */
  mainOf(file: DartFile): DartFile {
    return this.follow(file, 'part of')[0] ?? this.wholes.get(file.absolute) ?? file;
  }

  /** A file, with its parts or the file that it is a part of. They share private names and imports. */
  libraryOf(file: DartFile): DartFile[] {
    let library = this.libraries.get(file);
    if (library) return library;
    const main = this.mainOf(file);
    library = [...new Set([file, main, ...this.follow(main, 'part')])];
    this.libraries.set(file, library);
    return library;
  }

  visibleFrom(file: DartFile): Set<DartFile> {
    let seen = this.visible.get(file);
    if (seen) return seen;
    seen = new Set(this.libraryOf(file).flatMap((part) => this.follow(part, 'import')));
    for (const imported of seen) {
      for (const further of [...this.follow(imported, 'export'), ...this.follow(imported, 'part')]) seen.add(further);
    }
    this.visible.set(file, seen);
    return seen;
  }

  /** The files behind an import's prefix. Nothing if the name is not one. */
  behindPrefix(file: DartFile, name: string): DartFile[] | undefined {
    const main = this.libraryOf(file).find(({ directives }) => directives.some(({ prefix }) => prefix === name));
    return main?.directives.flatMap(({ prefix, uri }) => (prefix === name && this.resolve(main, uri)) || []);
  }

  private follow(file: DartFile, wanted: string): DartFile[] {
    return file.directives.flatMap(({ keyword, uri }) => (keyword === wanted && this.resolve(file, uri)) || []);
  }

  resolve({ absolute }: DartFile, uri: string): DartFile | undefined {
    const [, name, inside = ''] = /^package:([^/]+)\/(.*)/.exec(uri) ?? [];
    if (name === undefined) return this.byPath.get(path.join(absolute, '..', uri));
    const folder = nearest([...(this.packages.get(name) ?? [])], absolute, (place) => place + path.sep);
    return folder === undefined ? undefined : this.byPath.get(path.join(folder, 'lib', inside));
  }
}
