import type { Parser } from 'web-tree-sitter';
import type { Member, Unit } from '../syntax/ast.ts';
import { parseDeclaration } from '../syntax/members.ts';
import { type DartFile, type Declaration, type TypeDeclaration } from './declarations.ts';
import { Imports, nearest } from './imports.ts';
import { WordFilter } from './word-filter.ts';

const WIDGET_BASE = /(?:Widget|View|Button|Field|Tile)$|^(?:State|Semantics|InkWell|GestureDetector)$/;

function remember<Key, Kept>(memo: Map<Key, Kept>, key: Key, compute: () => Kept): Kept {
  if (!memo.has(key)) memo.set(key, compute());
  return memo.get(key) as Kept;
}

function wordPattern(word: string): RegExp {
  const literal = word.replaceAll('$', '\\$');
  // The word comes first, so that the search can skip ahead to it.
  return new RegExp(`${literal}(?![\\w$])(?<![\\w$]${literal})`, 'g');
}

/** An app's source, indexed by name. A declaration is parsed when it is first asked for, so most never are. */
export class Program {
  readonly files: DartFile[];
  readonly imports: Imports;
  /** The first place in each file that could not be parsed. */
  readonly faults = new Map<DartFile, number>();
  readonly parser: Parser;
  private readonly types = new Map<string, TypeDeclaration[]>();
  private readonly children = new Map<string, TypeDeclaration[]>();
  private readonly globals = new Map<string, Declaration[]>();
  private readonly mentions = new Map<string, Declaration[]>();
  private readonly lineages = new Map<TypeDeclaration, TypeDeclaration[]>();
  private readonly constructors = new Map<TypeDeclaration, Member[]>();
  private extensions?: Map<string, TypeDeclaration[]>;

  constructor(files: DartFile[], parser: Parser) {
    this.files = files;
    this.parser = parser;
    this.imports = new Imports(files);
    for (const file of files) {
      if (file.faultAt !== undefined) this.faults.set(file, file.faultAt);
      for (const type of file.types) {
        remember(this.types, type.name, () => []).push(type);
        for (const parent of new Set([...type.parents, type.stateOf ?? '']))
          remember(this.children, parent, () => []).push(type);
      }
      for (const declaration of file.topLevel)
        for (const name of declaration.names) remember(this.globals, name, () => []).push(declaration);
    }
  }

  parse(declaration: Declaration): Unit {
    const unit = (declaration.parsed ??= parseDeclaration(declaration, this.parser));
    if (unit.faultAt !== undefined && !this.faults.has(declaration.file))
      this.faults.set(declaration.file, unit.faultAt);
    return unit;
  }

  /** Every type and top-level declaration of this name. */
  namesakes(name: string): (TypeDeclaration | Declaration)[] {
    return [...(this.types.get(name) ?? []), ...(this.globals.get(name) ?? [])];
  }

  typeNamed(name: string | undefined, from: DartFile): TypeDeclaration | undefined {
    return name ? this.pick(this.types.get(name), name, from) : undefined;
  }

  globalDeclaration(name: string, from: DartFile): Declaration | undefined {
    return this.pick(this.globals.get(name), name, from);
  }

  globalNamed(name: string, from: DartFile): Member | undefined {
    const declaration = this.globalDeclaration(name, from);
    return declaration && this.parse(declaration).members.find((member) => member.name === name);
  }

  /** A type, and those that it inherits from, as far as the app declares them. */
  lineage(type: TypeDeclaration): TypeDeclaration[] {
    return remember(this.lineages, type, () => {
      const line = new Set([type]);
      for (const { parents, file } of line)
        for (const parent of parents) line.add(this.typeNamed(parent, file) ?? type);
      return [...line];
    });
  }

  /** Its subclasses, its extensions and its `State`. */
  builtOn(type: TypeDeclaration): TypeDeclaration[] {
    return (this.children.get(type.name) ?? []).filter(({ file }) => this.typeNamed(type.name, file) === type);
  }

  /** Whether it is a widget whose `build` method is in the app. */
  buildsItself(type: TypeDeclaration): boolean {
    return this.lineage(type).some((known) =>
      known.members().some(({ names }) => names.includes('build') || names.includes('createState')),
    );
  }

  isWidget(type: TypeDeclaration): boolean {
    const bases = this.lineage(type).flatMap(({ parents: [parent], file }) =>
      parent && !this.typeNamed(parent, file) ? parent : [],
    );
    return bases.some((base) => WIDGET_BASE.test(base)) || this.buildsItself(type);
  }

  ownMember(type: TypeDeclaration, name: string): Member | undefined {
    const declarations = type.members().filter(({ names }) => names.includes(name));
    return declarations
      .flatMap((declaration) => this.parse(declaration).members)
      .find((member) => member.name === name);
  }

  member(type: TypeDeclaration, name: string): Member | undefined {
    for (const declaring of this.lineage(type)) {
      const member = this.ownMember(declaring, name);
      if (member) return member;
    }
    return undefined;
  }

  /** Its constructors, which are members named `Type` or `Type.name`. */
  constructorsOf(type: TypeDeclaration): Member[] {
    return remember(this.constructors, type, () =>
      type
        .members()
        .filter(({ names: [name], isCases }) => !isCases && name?.split('.')[0] === type.name)
        .flatMap((declaration) => this.parse(declaration).members),
    );
  }

  extensionsWith(name: string): TypeDeclaration[] {
    if (!this.extensions) {
      this.extensions = new Map();
      for (const type of this.files.flatMap(({ types }) => types.filter(({ kind }) => kind === 'extension')))
        for (const member of type.members().flatMap(({ names }) => names))
          remember(this.extensions, member, () => []).push(type);
    }
    return this.extensions.get(name) ?? [];
  }

  /** The types that declare a member of this name. */
  declarersOf(name: string): TypeDeclaration[] {
    return [
      ...new Set(this.mentioning(name).flatMap(({ owner, names }) => (owner && names.includes(name) ? owner : []))),
    ];
  }

  /** The declarations that hold a word, be it in a comment or a string. A private name is sought in its library. */
  mentioning(word: string, home?: DartFile): Declaration[] {
    const search = (files: DartFile[]): Declaration[] => {
      const [hash, pattern] = [WordFilter.hashOf(word), wordPattern(word)];
      return files.flatMap(({ words, source, topLevel, types }) => {
        const offsets = words.mayHold(hash) ? Array.from(source.matchAll(pattern), ({ index }) => index) : [];
        const holds = ({ start, end }: Declaration | TypeDeclaration): boolean =>
          offsets.some((at) => at >= start && at < end);
        return offsets.length === 0
          ? []
          : [...topLevel, ...types.filter(holds).flatMap((type) => type.members())].filter(holds);
      });
    };
    return home && word.startsWith('_')
      ? search(this.imports.libraryOf(home))
      : remember(this.mentions, word, () => search(this.files));
  }

  /** Imports decide between namesakes. A name that none explains is taken from the nearest folder. */
  pick<Item extends { file: DartFile }>(items: Item[] | undefined, name: string, from: DartFile): Item | undefined {
    if (!items?.length || (items.length === 1 && !name.startsWith('_'))) return items?.[0];
    const library = this.imports.libraryOf(from);
    const own = items.find(({ file }) => library.includes(file));
    if (own || name.startsWith('_')) return own;
    const visible = this.imports.visibleFrom(from);
    const imported = items.filter(({ file }) => visible.has(file));
    return nearest(imported.length > 0 ? imported : items, from.absolute, ({ file }) => file.absolute);
  }
}
