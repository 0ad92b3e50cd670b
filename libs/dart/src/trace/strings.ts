import { RE2JS } from 're2js';
import type { Place } from '../syntax/ast.ts';
import { constructedName } from '../syntax/ast.ts';
import { constant, type Hole, only, printed, text, UNKNOWN, type Value, type ValueOf, type World } from './values.ts';

type Text = ValueOf<'string'>;

export function joined(pieces: Text[], origin?: Place): Text {
  const parts: Text['parts'] = [];
  for (const part of pieces.flatMap((piece) => piece.parts)) {
    const last = parts.at(-1);
    if (typeof part === 'string' && typeof last === 'string') parts[parts.length - 1] = last + part;
    else if (part !== '') parts.push(part);
  }
  return { kind: 'string', parts, origin, anchor: pieces.find(({ anchor }) => anchor)?.anchor };
}

/** A value as it appears inside a string. */
export function interpolated(value: Value, hole: Hole): Text {
  if (value.kind === 'string') return value;
  const content = printed(value);
  return content === undefined
    ? { kind: 'string', parts: [hole] }
    : { kind: 'string', parts: [content], anchor: value.anchor };
}

function replacer(
  from: Value | undefined,
  to: Value | undefined,
  world: World,
): ((content: string) => string) | undefined {
  const replacement = to && printed(to);
  if (!from || replacement === undefined) return undefined;
  const literal = from.kind === 'string' ? printed(from) : undefined;
  if (literal) return (content) => content.replaceAll(literal, () => replacement);
  const isRegExp = from.kind === 'instance' && from.call && constructedName(from.call) === 'RegExp';
  const [source] = isRegExp ? (from.actuals?.positional[0]?.(world) ?? []) : [];
  try {
    const pattern = RE2JS.compile((source && printed(source.value)) || '(');
    return (content) => pattern.matcher(content).replaceAll(RE2JS.quoteReplacement(replacement));
  } catch {
    return undefined;
  }
}

/** A method or getter of `String`. */
export function onString(target: Text, name: string, [first, second]: Value[], world: World): Value {
  const change = (each: ((content: string) => string) | undefined): Value =>
    each ? { ...target, parts: target.parts.map((part) => (typeof part === 'string' ? each(part) : part)) } : UNKNOWN;
  if (name === 'toString') return target;
  if (name === 'toLowerCase') return change((content) => content.toLowerCase());
  if (name === 'toUpperCase') return change((content) => content.toUpperCase());
  if (name === 'replaceAll') return change(replacer(first, second, world));
  const [whole, argument] = [printed(target), first && printed(first)];
  if (whole === undefined) return name === 'trim' ? target : UNKNOWN;
  if (name === 'trim') return change((content) => content.trim());
  if (name === 'isEmpty' || name === 'isNotEmpty') return constant((whole === '') === (name === 'isEmpty'));
  if (argument === undefined) return UNKNOWN;
  if (name === 'split')
    return { kind: 'list', items: whole.split(argument).map((part) => only(text(part))), isExact: true };
  const last = second && printed(second);
  if (name === 'replaceFirst' && last !== undefined) return change((content) => content.replace(argument, () => last));
  if (name === 'padLeft' && Number(argument) < 100)
    return change((content) => content.padStart(Number(argument), last));
  return name === 'substring' && (!second || last)
    ? change((content) => content.slice(Number(argument), last ? Number(last) : undefined))
    : UNKNOWN;
}
