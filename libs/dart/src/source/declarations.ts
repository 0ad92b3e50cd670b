import type { Place, Unit } from '../syntax/ast.ts';
import { outline, type Outlined } from './outline.ts';
import type { SourceFile } from './project.ts';
import { WordFilter } from './word-filter.ts';

/** A function, variable or class member: the smallest piece that is parsed. */
export interface Declaration {
  file: DartFile;
  owner?: TypeDeclaration;
  start: number;
  end: number;
  names: string[];
  /** The list of an enum's values. */
  isCases: boolean;
  parsed?: Unit;
}

export interface TypeDeclaration {
  file: DartFile;
  name: string;
  kind: 'class' | 'enum' | 'extension';
  /** What it extends, or is an extension on, and then its mixins and interfaces. */
  parents: string[];
  /** For a `State`, its widget. */
  stateOf?: string;
  start: number;
  end: number;
  members(): Declaration[];
}

export interface Directive {
  keyword: string;
  uri: string;
  prefix?: string;
  /** The names after `show`, and those after `hide`. */
  shows?: string[];
  hides?: string[];
  start: number;
}

export interface DartFile extends SourceFile {
  source: string;
  words: WordFilter;
  directives: Directive[];
  types: TypeDeclaration[];
  topLevel: Declaration[];
  faultAt?: number;
}

const TYPE_HEAD =
  /^(?:(?:abstract|base|final|sealed|interface|mixin) )*(class|mixin|enum|extension)(?: type)?(?: const)?(?: (?!on )([\w$]+))?(.*)/;
const DIRECTIVE = /^(import|export|part of|part|library|typedef)\b/;

function withoutGenerics(text: string): string {
  const stripped = text.replace(/<[^<>=]*>/g, ' ');
  return stripped === text ? text : withoutGenerics(stripped);
}

function tidy(skeleton: string): string {
  return skeleton
    .slice(0, 20_000)
    .replace(/@[\w.$]+(?:\(\))?/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

function namesIn(head: string): string[] {
  const plain = withoutGenerics(head.replace(/=>.*/, ';')).replace(
    /\bFunction ?\(\)|^(?:(?:static|final|const|late) )*\(\)/g,
    ' ',
  );
  const [, routine] = /^[^=(]*?(?<![\w$.])([\w$.]+) ?\(\)/.exec(plain) ?? /\bget ([\w$]+)/.exec(plain) ?? [];
  if (routine) return [routine];
  return plain.split(',').flatMap((variable) => /(?<![\w$])([\w$]+) ?(?:=|;|$)/.exec(variable)?.[1] ?? []);
}

function toDeclaration(
  { start, end, skeleton }: Outlined,
  file: DartFile,
  owner?: TypeDeclaration,
  isCases = false,
): Declaration {
  const head = tidy(skeleton);
  return { file, owner, start, end, isCases, names: isCases ? (head.match(/[\w$]+/g) ?? []) : namesIn(head) };
}

function toType(
  { start, end, bodyStart }: Outlined,
  file: DartFile,
  [, keyword, name = '', rest = '']: RegExpExecArray,
): TypeDeclaration {
  let members: Declaration[] | undefined;
  const kind = keyword === 'enum' || keyword === 'extension' ? keyword : 'class';
  const bodyEnd = file.source[end - 1] === '}' ? end - 1 : end;
  const type: TypeDeclaration = {
    file,
    name,
    kind,
    parents: withoutGenerics(rest).match(/\b_?[A-Z][\w$]*/g) ?? [],
    stateOf: /\b(?:extends|on) \w*State(?:Base)? ?< ?([\w$]+)/.exec(rest)?.[1],
    start,
    end,
    members: () =>
      (members ??= outline(
        file.source,
        Math.max(start, bodyStart),
        bodyStart > start ? bodyEnd : start,
      ).declarations.map((member, at) => toDeclaration(member, file, type, kind === 'enum' && at === 0))),
  };
  return type;
}

export function readDartFile(found: SourceFile, source: string): DartFile {
  const { declarations, faultAt } = outline(source);
  const file: DartFile = {
    ...found,
    source,
    words: new WordFilter(source),
    directives: [],
    types: [],
    topLevel: [],
    faultAt,
  };
  for (const declaration of declarations) {
    const head = tidy(declaration.skeleton);
    const [type, keyword] = [TYPE_HEAD.exec(head), DIRECTIVE.exec(head)?.[1]];
    if (type) file.types.push(toType(declaration, file, type));
    else if (keyword === undefined) file.topLevel.push(toDeclaration(declaration, file));
    else {
      const uri = /['"]([^'"]+)['"]/.exec(source.slice(declaration.start, declaration.end))?.[1];
      const after = (word: string): string[] | undefined =>
        new RegExp(`\\b${word} ([\\w$]+(?: ?, ?[\\w$]+)*)`).exec(head)?.[1]?.split(/ ?, ?/);
      const { start } = declaration;
      if (uri)
        file.directives.push({
          keyword,
          uri,
          prefix: after('as')?.[0],
          shows: after('show'),
          hides: after('hide'),
          start,
        });
    }
  }
  return file;
}

/** The function, variable or class member that holds a place. */
export function declarationAt({ file, owner, start }: Place): Declaration | undefined {
  return (owner?.members() ?? file.topLevel).find(({ end }) => start < end);
}

export function textOf({ file, start, end }: { file: DartFile; start: number; end: number }): string {
  return file.source.slice(start, end);
}

export function lineAt({ source }: DartFile, offset: number): number {
  let line = 1;
  for (let at = source.indexOf('\n'); at >= 0 && at < offset; at = source.indexOf('\n', at + 1)) line++;
  return line;
}
