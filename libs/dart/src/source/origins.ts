import type { DartFile, Declaration, Directive, TypeDeclaration } from './declarations.ts';
import type { Program } from './program.ts';

const FLUTTER = /^package:flutter\/(?:material|widgets|cupertino)\.dart$/;

/**
 * Where a name comes from. `flutter` says that an import of Flutter would bring it, if Flutter has it.
 * Unlike `Program.typeNamed`, this never guesses: code is changed on its word.
 */
export type Origin = TypeDeclaration | Declaration | 'flutter' | undefined;

function lets({ shows, hides }: Directive, name: string): boolean {
  return (shows?.includes(name) ?? true) && !hides?.includes(name);
}

function find(program: Program, from: DartFile, name: string, prefix: string | undefined): Origin {
  const { imports } = program;
  const namesakes = program.namesakes(name);
  const declaredIn = (file: DartFile): Origin =>
    namesakes.find((namesake) => imports.libraryOf(file).includes(namesake.file));
  const own = prefix === undefined ? declaredIn(from) : undefined;
  if (own || name.startsWith('_')) return own;

  const main = imports.mainOf(from);
  // A fragment with no imports at all can mean only the app and Flutter.
  if (!/^\s*(?:import|part)\b/m.test(main.source) && prefix === undefined) return namesakes[0] ?? 'flutter';
  const open = main.directives
    .filter((directive) => directive.keyword === 'import' && directive.prefix === prefix)
    .map((directive) => ({ directive, file: main }));
  const visited = new Set<DartFile>();
  let origin: Origin;
  for (const { directive, file } of open) {
    if (!lets(directive, name)) continue;
    if (FLUTTER.test(directive.uri)) origin = 'flutter';
    const target = imports.resolve(file, directive.uri);
    if (!target || visited.has(target)) continue;
    visited.add(target);
    const declared = declaredIn(target);
    if (declared) return declared;
    for (const further of target.directives)
      if (further.keyword === 'export') open.push({ directive: further, file: target });
  }
  return origin;
}

const known = new WeakMap<DartFile, Map<string, Origin>>();

export function originOf(program: Program, file: DartFile, name: string, prefix?: string): Origin {
  const byName = known.get(file) ?? new Map<string, Origin>();
  const key = `${prefix}.${name}`;
  if (!byName.has(key)) known.set(file, byName.set(key, find(program, file, name, prefix)));
  return byName.get(key);
}
