import {
  type Command,
  type Flow,
  isSemanticsArgument,
  LineIndex,
  type PlainMap,
  type SelectorUse,
  type StringUse,
  toPlainMap,
} from '@maestrosmith/flow';
import { literalOf } from '@maestrosmith/registry';

/** Why an order cannot be carried out. Thrown, so that nothing of the order stays done. */
export class Refusal extends Error {}

export function refuse(reason: string): never {
  throw new Refusal(reason);
}

/** What `read` gives, or nothing where it refuses: for trying one reading of a phrase before another. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function plain(pattern: string): string {
  return literalOf(pattern) ?? pattern;
}

export function selectorsOf(flow: Flow, command: Command): SelectorUse[] {
  return flow.selectors.filter((use) => use.command === command);
}

export function stringsOf(flow: Flow, command: Command): StringUse[] {
  return flow.strings.filter((use) => use.command === command);
}

export function lineOf(flow: Flow, command: Command): number {
  return new LineIndex(flow.source).positionOf(command.node.start).line;
}

/** A command in a few words, such as `tapOn "LoginAttempt"`. */
export function describe(flow: Flow, command: Command): string {
  // These say how an element or an app is reached, and not which.
  const subject = stringsOf(flow, command).find(
    ({ key }) => !['css', 'traits'].includes(key) && !isSemanticsArgument(key),
  );
  return subject ? `${command.name} "${plain(subject.value)}"` : command.name;
}

export function isTap({ name }: Command): boolean {
  return /^(?:tap|doubleTap|longPress)On$/.test(name);
}

export function isTyping({ name }: Command): boolean {
  return name.startsWith('input') || name === 'pasteText';
}

export function contains(outer: Command, inner: Command): boolean {
  return inner.parent !== undefined && (inner.parent === outer || contains(outer, inner.parent));
}

export function siblingsOf(flow: Flow, command: Command): Command[] {
  return flow.allCommands.filter(({ list }) => list === command.list);
}

/** The commands that fill one field, from the tap on it to the typing, if `command` is one of them. */
export function fillingOf(flow: Flow, command: Command): Command[] | undefined {
  const siblings = siblingsOf(flow, command);
  const isBetween = ({ name }: Command): boolean => name === 'eraseText' || name === 'waitForAnimationToEnd';
  const at = siblings.indexOf(command);
  const start = siblings.findLastIndex(
    (other, index) => index <= at && !isBetween(other) && !(index === at && isTyping(other)),
  );
  const end = siblings.findIndex((other, index) => index > start && !isBetween(other));
  const tap = siblings[start];
  const typing = siblings[end];
  return tap?.name === 'tapOn' && typing && isTyping(typing) && end >= at ? siblings.slice(start, end + 1) : undefined;
}

/** The element that a command acts on, without the keys that say how to act. */
export function elementOf(flow: Flow, command: Command): PlainMap | undefined {
  const [use] = selectorsOf(flow, command);
  if (!use || command.name === 'assertNotVisible' || use.under === 'notVisible') return undefined;
  const manner = /^(?:point|repeat|delay|retryTapIfNoChange|wait\w+|label|optional|start|end)$/;
  const keys = Object.entries(toPlainMap(use.selector)).filter(([key]) => !manner.test(key));
  return keys.length > 0 ? Object.fromEntries(keys) : undefined;
}
