import { textOf, type TypeDeclaration } from '../source/declarations.ts';
import { type Call, lastName, type Place, type Routine } from '../syntax/ast.ts';
import { child, type Node } from '../syntax/tree.ts';
import type { Builder, Builders } from '../widgets/builders.ts';
import { type Edit, insertion, marginAt } from './edits.ts';
import { treeAt } from './syntax.ts';
import type { Wrapper } from './wrapping.ts';

/** An optional, named `String` parameter. With no default it is nullable. */
export interface Addition {
  name: string;
  fallback?: string;
}

/** Two new parameters of one function share one pair of braces. */
const newBraces = new WeakMap<Node, Edit[]>();

function addTo({ program }: Builders, wrapper: Wrapper, signature: Place, parameter: string): Edit[] | undefined {
  const tree = treeAt(program, signature);
  const node = tree
    ?.at(signature.start)
    .find(({ type, start }) => type.endsWith('_signature') && start >= signature.start);
  const list = child(node, 'formal_parameter_list');
  if (!tree || !list || wrapper.obstacleIn(tree)) return undefined;
  const optional = child(list, 'optional_formal_parameters');
  // Dart has no function with both optional positional and named parameters.
  if (optional?.children[0]?.type === '[') return undefined;
  const { file } = tree;
  if (optional) {
    const [, lineBreak] = /^\{[ \t]*(\r?\n[ \t]*)?/.exec(tree.text(optional)) ?? [];
    return [
      insertion(file, optional.start + 1, lineBreak ? `${lineBreak.replace('\r', '')}${parameter},` : `${parameter}, `),
    ];
  }
  const last = list.children.findLast(({ isNamed }) => isNamed);
  const hasComma = list.children.at(-2)?.type === ',';
  const opening = last && !hasComma ? ', {' : '{';
  const braces = newBraces.get(list) ?? [
    insertion(file, list.end - 1, opening, -1),
    insertion(file, list.end - 1, '}', 1),
  ];
  newBraces.set(list, braces);
  return [...braces, insertion(file, list.end - 1, `${parameter},`)];
}

/** Whether a constructor is neither a factory nor one that redirects. */
function setsFields({ member, next }: Routine): boolean {
  const callee = next?.callee.kind === 'get' ? next.callee.target : next?.callee;
  return member?.kind === 'constructor' && (!callee || lastName(callee) !== member.owner?.name);
}

function partsOf({ program }: Builders, type: TypeDeclaration): TypeDeclaration[] {
  return [type, ...program.builtOn(type).filter(({ stateOf }) => stateOf === type.name)];
}

function addToClass(
  builders: Builders,
  wrapper: Wrapper,
  type: TypeDeclaration,
  { name, fallback }: Addition,
): Edit[] | undefined {
  const { program } = builders;
  const constructors = program.constructorsOf(type);
  const setters = constructors.filter(({ routine }) => routine && setsFields(routine));
  const last = constructors.at(-1)?.routine?.unit.declaration;
  const hasHeirs = program.builtOn(type).some(({ stateOf, kind }) => stateOf !== type.name && kind !== 'extension');
  const parameter = `this.${name}${fallback ? ` = ${fallback}` : ''}`;
  const edits = setters.map((member) => addTo(builders, wrapper, member, parameter));
  if (hasHeirs || !last || edits.length === 0 || edits.includes(undefined)) return undefined;
  const margin = marginAt(type.file, constructors.at(-1)?.start ?? last.end);
  const field = `\n\n${margin}final String${fallback ? '' : '?'} ${name};`;
  return [...edits.flatMap((some) => some ?? []), insertion(type.file, last.end, field)];
}

/** The edits that give a builder one more parameter. Nothing if any caller, subclass or twin of it might mind. */
export function addParameter(
  builders: Builders,
  wrapper: Wrapper,
  builder: Builder,
  addition: Addition,
): Edit[] | undefined {
  const { program } = builders;
  const { type, routine, place } = builder;
  const member = type ? undefined : routine?.member;
  const isGlobal = type !== undefined || (member && !member.owner);
  // A conditional import may put a namesake in its place.
  if (!routine || (isGlobal && !builder.name.startsWith('_') && program.namesakes(builder.name).length > 1))
    return undefined;
  const code = type ? partsOf(builders, type).map(textOf).join('') : textOf(member ? routine.unit.declaration : place);
  if (new RegExp(`\\b${addition.name}\\b(?!\\s*:)`).test(code)) return undefined;
  if (type) {
    const isOwnBuild = partsOf(builders, type).some((part) => part === routine.member?.owner);
    const isInherited = program.member(type, addition.name) !== undefined;
    return isOwnBuild && !isInherited ? addToClass(builders, wrapper, type, addition) : undefined;
  }
  const { name, fallback } = addition;
  return addTo(builders, wrapper, place, fallback ? `String ${name} = ${fallback}` : `String? ${name}`);
}

/** Whether a use may be given a named parameter that its builder has, or is about to get. */
export function accepts(builders: Builders, use: Call): boolean {
  const routine = builders.routineOf(use);
  return routine !== undefined && (!builders.calledBy(use)?.type || setsFields(routine));
}

/** How the code at a place reads a builder's parameter. Nothing where it cannot, as in a field's first value. */
export function reading(builders: Builders, { type }: Builder, name: string, place: Place): string | undefined {
  if (!type) return name;
  const member = builders.memberAround(place);
  if (member?.kind !== 'method' && member?.kind !== 'getter') return undefined;
  const code = place.owner === type ? name : `widget.${name}`;
  const tree = treeAt(builders.program, place);
  return tree?.binders(tree.root, code.replace(/\..*/, '')).length ? `this.${code}` : code;
}
