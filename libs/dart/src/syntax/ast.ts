import type { DartFile, Declaration, TypeDeclaration } from '../source/declarations.ts';

// Dart, cut down to what moves a value from one place to another. Local names are already bound.

export interface Place {
  file: DartFile;
  owner?: TypeDeclaration;
  start: number;
  end: number;
}

export type Expression = Place &
  (
    | { kind: 'string'; parts: string[]; holes: Expression[] }
    | { kind: 'constant'; value: number | boolean | null; isDouble?: boolean }
    | { kind: 'name'; name: string; variable?: Variable }
    | { kind: 'this' }
    /** With no target, it is a shorthand such as `.home`. */
    | { kind: 'get'; target?: Expression; name: string }
    | { kind: 'index'; target: Expression; index: Expression }
    | { kind: 'operation'; operator: string; operands: Expression[] }
    /** A conditional, a switch, or the returns of a block. */
    | { kind: 'choice'; subject?: Expression; arms: Arm[] }
    /** A map is a list of records with `key` and `value`. */
    | { kind: 'list'; items: Item[]; isMap: boolean; isExact: boolean }
    | { kind: 'record'; args: Argument[] }
    | { kind: 'closure'; routine: Routine }
    /** Any one item of a collection. */
    | { kind: 'element'; of: Expression }
    | { kind: 'range'; from: Expression; to: Expression; inclusive: boolean }
    | { kind: 'opaque' | 'never' }
    | CallParts
  );

interface CallParts {
  kind: 'call';
  callee: Expression;
  args: Argument[];
  /** The call that has this one among its arguments, at any depth. */
  host?: Host;
  branch?: Branch;
}

export type Call = Place & CallParts;
export type Of<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export interface Host {
  call: Call;
  /** The argument's name. */
  under?: string;
}

/** Calls in different arms of one fork are never built together. */
export interface Branch {
  fork: unknown;
  arm: number | string;
  outer?: Branch;
}

export interface Argument {
  name?: string;
  value: Expression;
  start: number;
}

export interface Arm {
  /** The constants that select it. Absent for a default, and for a pattern or guard that is not followed. */
  options?: Expression[];
  isDefault?: boolean;
  value: Expression;
}

export interface Item {
  value: Expression;
  isSpread?: boolean;
}

export interface Variable {
  name: string;
  type?: string;
  /** All that is ever assigned to it. A parameter's default comes first. */
  values: Expression[];
  /** What `add` and `addAll` put into it. */
  additions: Item[];
  parameter?: { routine: Routine; position?: number; hasDefault: boolean; goesTo?: 'this' | 'super' };
}

export interface Routine {
  name?: string;
  parameters: Variable[];
  body?: Expression;
  unit: Unit;
  member?: Member;
  /** For a closure, the call that it is passed to. */
  host?: Host;
  /** For a constructor: what it gives each field, and its call of `super` or `this`. */
  fields?: Map<string, Expression>;
  next?: Call;
}

export interface Member extends Place {
  name: string;
  kind: 'field' | 'getter' | 'method' | 'constructor' | 'factory' | 'case';
  isStatic: boolean;
  isFinal: boolean;
  type?: string;
  value?: Expression;
  routine?: Routine;
}

export interface Unit {
  declaration: Declaration;
  members: Member[];
  calls: Call[];
  /** To names that are not local. */
  assignments: { name: string; value: Expression }[];
  /** The expression of each `return` or `=>` of the member itself. */
  returns: Expression[];
  faultAt?: number;
}

export function argumentNamed({ args }: Call, name: string): Argument | undefined {
  return args.find((argument) => argument.name === name);
}

/** The last name of `a.b.c`. */
export function lastName(expression: Expression): string | undefined {
  return expression.kind === 'name' || expression.kind === 'get' ? expression.name : undefined;
}

/** `Button` for `Button()`, `Button.icon()` and `ui.Button()`. Nothing for a function. */
export function constructedName({ callee }: Pick<Call, 'callee'>): string | undefined {
  const names = [lastName(callee), callee.kind === 'get' && callee.target ? lastName(callee.target) : undefined];
  return names.find((name) => name !== undefined && /^[_$]*[A-Z]/.test(name));
}

export function contains(outer: Place, inner: Place): boolean {
  return outer.file === inner.file && outer.start <= inner.start && outer.end >= inner.end;
}

/** What a callback such as `onTap` builds is not below its widget in the tree. */
export function isCallback(name: string | undefined): boolean {
  return /^on[A-Z]/.test(name ?? '');
}

export function* hostsOf(call: Call): Generator<Host> {
  for (let { host } = call; host; host = host.call.host) yield host;
}

export function areExclusive(a: Call, b: Call): boolean {
  for (let one = a.branch; one; one = one.outer) {
    for (let other = b.branch; other; other = other.outer)
      if (one.fork === other.fork && one.arm !== other.arm) return true;
  }
  return false;
}

/** The callbacks of a method that gives what one of them returns, as `state.when(data: ..., error: ...)` does. */
export function alternativesOf({ callee, args }: Call): Expression[] | undefined {
  const callbacks = args.map(({ value }) => value).filter(({ kind }) => kind !== 'constant');
  const closures = callbacks.filter(({ kind }) => kind === 'closure');
  if (callee.kind !== 'get' || closures.length === 0) return undefined;
  const isMatch = isPatternMatch(callee)
    ? args.every(({ name }) => name)
    : closures.length > 1 && closures.length === args.length;
  return isMatch && constructedName({ callee }) === undefined ? callbacks : undefined;
}

/** Whether it is one of the generic methods with which Riverpod and freezed match a state. */
export function isPatternMatch(callee: Expression): boolean {
  return /^(?:when|map)(?:OrNull)?$|^maybe(?:When|Map)$/.test(lastName(callee) ?? '');
}
