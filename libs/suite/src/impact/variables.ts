import type { FlowPlace } from '@maestrosmith/contracts';
import { expand } from '@maestrosmith/flow';

/** Stands for a part that is known only when the flow runs. */
export const UNKNOWN = '\0';
/** An env that doubles a value at each level must not fill the memory. */
const MAX_VALUE_CHARS = 2000;
const VARIABLE = /^\s*([A-Za-z_]\w*)\s*(?:(?:\|\||\?\?)\s*(?:'([^'\\]*)'|"([^"\\]*)")\s*)?$/;

/** A piece of text in a flow, with the span of the YAML value that holds it. */
export interface Scalar extends FlowPlace {
  start: number;
  end: number;
  text: string;
  /** It is the default in `${NAME || 'default'}`, and so only part of that value. */
  isDefault?: boolean;
}

export type Env = ReadonlyMap<string, Scalar | undefined>;

export interface Value {
  text: string;
  /** What would have to be rewritten to change it. */
  origin?: Scalar;
}

export type Scope = ReadonlyMap<string, Value>;

function variableOf(text: string): RegExpExecArray | null {
  return text.startsWith('${') && text.endsWith('}') ? VARIABLE.exec(text.slice(2, -1)) : null;
}

/** Whether the text is one variable's value and nothing more. */
export function isHandedOn(text: string): boolean {
  return variableOf(text) !== null;
}

function lookUp(variable: RegExpExecArray | null, scalar: Scalar, scope: Scope): Value {
  const [, name = '', single, double] = variable ?? [];
  const value = scope.get(name);
  const fallback = single ?? double;
  if (fallback === undefined || value?.text) return value ?? { text: UNKNOWN };
  return { text: fallback, origin: { ...scalar, text: fallback, isDefault: true } };
}

/** Fills in constants. No JavaScript is run: any other expression is unknown. */
export function valueOf(scalar: Scalar, scope: Scope): Value {
  if (!scalar.text.includes('${')) return { text: scalar.text, origin: scalar };
  const variable = variableOf(scalar.text);
  if (variable) return lookUp(variable, scalar, scope);
  const text = expand(scalar.text, (source) => lookUp(VARIABLE.exec(source), scalar, scope).text);
  return text.length > MAX_VALUE_CHARS ? { text: UNKNOWN } : { text, origin: scalar };
}

/** As in Maestro, an inner env beats an outer one, and an entry does not see its siblings. */
export function within(outer: Scope, envs: Env[]): Scope {
  return envs.reduce((scope: Scope, env) => {
    const inner = new Map(scope);
    for (const [name, scalar] of env) inner.set(name, scalar ? valueOf(scalar, scope) : { text: UNKNOWN });
    return inner;
  }, outer);
}
