import { textOf } from '../source/declarations.ts';
import type { Branch, Expression, Host, Place, Routine, Unit, Variable } from './ast.ts';
import type { Node } from './tree.ts';

/** Where in a declaration the reader is. */
export interface Context {
  unit: Unit;
  variables: Map<string, Variable>;
  outer?: Context;
  routine?: Routine;
  host?: Host;
  branch?: Branch;
  /** Closures hold statements and statements hold closures, so the one reader is handed to the other. */
  readRoutine(parameters: Node | undefined, body: Node | undefined, context: Context): Routine;
}

export function nested(context: Context, changes: Partial<Context> = {}): Context {
  return { ...context, variables: new Map(), outer: context, ...changes };
}

export function inArm(context: Context, fork: unknown, arm: number | string): Context {
  return nested(context, { branch: { fork, arm, outer: context.branch } });
}

export function variableNamed(context: Context | undefined, name: string): Variable | undefined {
  return context && (context.variables.get(name) ?? variableNamed(context.outer, name));
}

export function declare(context: Context, name: string, type?: string, value?: Expression): Variable {
  const variable: Variable = { name, type, values: value ? [value] : [], additions: [] };
  context.variables.set(name, variable);
  return variable;
}

export function placeOf({ unit }: Context, { start, end }: { start: number; end: number }): Place {
  return { file: unit.declaration.file, owner: unit.declaration.owner, start, end };
}

export function sourceOf({ unit }: Context, node: Node | undefined): string {
  if (node?.isNamed === false) return node.type;
  return node ? unit.declaration.file.source.slice(node.start, node.end) : '';
}

/** The declared type among a declaration's nodes, such as `List<Tab>`. */
export function typeIn(context: Context, nodes: Node[]): string | undefined {
  const at = nodes.findLastIndex(({ type }) => type === 'type_identifier');
  const generics = nodes[at + 1]?.type === 'type_arguments' ? nodes[at + 1] : undefined;
  return at < 0 ? undefined : sourceOf(context, nodes[at]) + sourceOf(context, generics);
}

/** An arm of an `if`. Two that test one thing for different values exclude each other, like the arms of one. */
export function inIfArm(context: Context, statement: Node, condition: Expression | undefined, arm: number): Context {
  const test = condition && arm === 0 ? textOf(condition) : '';
  const [, not, subject, value] = /^(!?)([\w$.]+)(?: == ([\w$.']+))?$/.exec(test) ?? [];
  const inner = inArm(context, statement, arm);
  return subject === undefined ? inner : inArm(inner, subject, value ?? String(!not));
}
