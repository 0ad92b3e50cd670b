import type { TypeDeclaration } from '../source/declarations.ts';
import type { Call, Place, Routine } from '../syntax/ast.ts';

/** A part of a string that is known only when the app runs. It holds the Dart that fills it. */
export interface Hole {
  source: string;
}

/** The call that names a widget: the outermost one that its identifier is passed to. */
export interface Anchor {
  call: Call;
  /** Where the argument starts. */
  start: number;
}

export type Value = { anchor?: Anchor } & (
  | { kind: 'string'; parts: (string | Hole)[]; origin?: Place }
  | { kind: 'constant'; value: number | boolean | null; isDouble?: boolean }
  | { kind: 'list'; items: Thunk[]; isExact: boolean; isMap?: boolean }
  | { kind: 'record'; fields: Map<string, Thunk> }
  | { kind: 'function'; routine: Routine; scope?: Scope }
  | { kind: 'type'; type: TypeDeclaration }
  | InstanceParts
  | UnknownParts
);

interface InstanceParts {
  kind: 'instance';
  /** Absent for a class from outside the app, such as Flutter's own. */
  type?: TypeDeclaration;
  constructorRoutine?: Routine;
  call?: Call;
  /** Absent for "any instance", whose arguments are found at the constructor's call sites. */
  actuals?: Actuals;
  /** For an enum's value. */
  case?: { name: string; index: number };
}

interface UnknownParts {
  kind: 'unknown';
  /** As declared, such as `List<Tab>`. */
  type?: string;
  /** Equal for two reads of one unknown thing. */
  identity?: unknown;
  /** It is this field of an unknown object. */
  field?: { name: string; of?: TypeDeclaration };
  shorthand?: string;
}

export type ValueOf<Kind extends Value['kind']> = Extract<Value, { kind: Kind }>;
export type Instance = ValueOf<'instance'>;

/**
 * The choices made on the way to a value: which call site, which item of a list, which arm of a condition.
 * Reading a label in its identifier's world is what pairs the two.
 */
export type World = { key: unknown; choice: unknown; earlier: World } | undefined;

export interface Outcome {
  value: Value;
  world: World;
}

export type Thunk = (world: World) => Outcome[];

export interface Actuals {
  positional: Thunk[];
  named: Map<string, Thunk>;
}

/** The calls in progress. Outside of any, parameters and `this` stand for all that they can be. */
export interface Scope {
  routine?: Routine;
  actuals?: Actuals;
  self?: Value;
  outer?: Scope;
}

export const UNKNOWN: Value = { kind: 'unknown' };
export const NULL: Value = { kind: 'constant', value: null };

export function chosen<Choice>(world: World, key: unknown): Choice | undefined {
  for (let at = world; at; at = at.earlier) if (at.key === key) return at.choice as Choice;
  return undefined;
}

export function choosing(earlier: World, key: unknown, choice: unknown): World {
  return { key, choice, earlier };
}

export function only(value: Value): Thunk {
  return (world) => [{ value, world }];
}

export function andThen(outcomes: Outcome[], next: (value: Value, world: World) => Outcome[]): Outcome[] {
  return outcomes.flatMap(({ value, world }) => next(value, world));
}

export function mapped(outcomes: Outcome[], change: (value: Value) => Value): Outcome[] {
  return outcomes.map(({ value, world }) => ({ value: change(value), world }));
}

/** Makes the choice once, so that later reads under the same key give the same value. */
export function settled(key: unknown, world: World, choose: Thunk): Outcome[] {
  const known = chosen<Value>(world, key);
  if (known) return [{ value: known, world }];
  return choose(world).map(({ value, world: later }) => ({ value, world: choosing(later, key, value) }));
}

export function anchored(outcomes: Outcome[], anchor: Anchor | undefined): Outcome[] {
  return anchor ? mapped(outcomes, (value) => (value.anchor ? value : { ...value, anchor })) : outcomes;
}

export function text(content: string): Value {
  return { kind: 'string', parts: [content] };
}

export function constant(value: number | boolean): Value {
  return { kind: 'constant', value };
}

export function recordOf(fields: Record<string, Thunk>): Value {
  return { kind: 'record', fields: new Map(Object.entries(fields)) };
}

export function isNull(value: Value): boolean {
  return value.kind === 'constant' && value.value === null;
}

/** What Dart's `toString` gives, if that is known in full. */
export function printed(value: Value): string | undefined {
  if (value.kind === 'string')
    return value.parts.every((part) => typeof part === 'string') ? value.parts.join('') : undefined;
  if (value.kind === 'constant')
    return value.isDouble && Number.isInteger(value.value) ? `${value.value}.0` : String(value.value);
  return value.kind === 'instance' && value.case ? `${value.type?.name}.${value.case.name}` : undefined;
}

/** Nothing where it cannot be told. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  if (a.kind === 'unknown' || b.kind === 'unknown') {
    const [shorthand, other] = a.kind === 'unknown' ? [a.shorthand, b] : [(b as ValueOf<'unknown'>).shorthand, a];
    return shorthand && other.kind === 'instance' && other.case ? shorthand === other.case.name : undefined;
  }
  if (isNull(a) || isNull(b)) return isNull(a) && isNull(b);
  if (a.kind === 'constant' && b.kind === 'constant') return a.value === b.value;
  const [one, other] = [printed(a), printed(b)];
  return one === undefined || other === undefined ? undefined : one === other;
}
