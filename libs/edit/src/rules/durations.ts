import { type Command, toPlainMap } from '@maestrosmith/flow';
import { elementOf, refuse, siblingsOf } from './commands.ts';
import type { Draft } from './draft.ts';

/** Two groups: the amount, and the unit if there is one. */
export const DURATION =
  '(\\d[\\d,]{0,8}(?:\\.\\d+)?|an?(?= (?:sec|min))|one|two|three|five|ten|thirty)(?:[- ]?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?))?\\b';
export const DEFAULT_WAIT_MS = 30_000;
/** How long Maestro looks for an element when nothing says otherwise. */
const LOOKUP_MS = 17_000;
const SPELLED: Record<string, number> = { a: 1, an: 1, one: 1, two: 2, three: 3, five: 5, ten: 10, thirty: 30 };

export function toMilliseconds(amount: string, unit: string): number | undefined {
  if (amount === '') return undefined;
  const size = SPELLED[amount.toLowerCase()] ?? Number(amount.replaceAll(',', ''));
  const inMilliseconds = /^(?:ms|milli)/i.test(unit) || (unit === '' && size >= 500);
  return Math.round(size * (inMilliseconds ? 1 : /^m/i.test(unit) ? 60_000 : 1000));
}

export function isWait({ name, spec }: Command): boolean {
  return 'timeout' in spec.keys || /^assert(?:Not)?Visible$/.test(name);
}

/** The command that does the waiting for `command`: itself, or a wait for its element straight before it. */
function waiterOf({ flow }: Draft, command: Command): Command {
  const siblings = siblingsOf(flow, command);
  const previous = siblings[siblings.indexOf(command) - 1];
  const same =
    previous?.name === 'extendedWaitUntil' &&
    JSON.stringify(elementOf(flow, previous)) === JSON.stringify(elementOf(flow, command));
  return previous && same && !isWait(command) ? previous : command;
}

export function longerThan(milliseconds: number): number {
  return milliseconds < DEFAULT_WAIT_MS ? DEFAULT_WAIT_MS : 2 * milliseconds;
}

/** Gives an assertion or a wait its own timeout, and puts such a wait before a tap. */
export function giveTimeout(draft: Draft, target: Command, from: (current: number) => number): void {
  const command = waiterOf(draft, target);
  const timeout = from(Number(command.args.text('timeout') ?? command.spec.keys.timeout?.default) || LOOKUP_MS);
  if (timeout <= 0) refuse('A timeout must be above zero.');
  const what = `waits up to ${timeout} ms`;
  if ('timeout' in command.spec.keys) return draft.setKeys(command, { timeout }, what);
  if (isWait(command)) {
    const { optional, label, ...selector } = toPlainMap(command.args);
    const key = command.name === 'assertVisible' ? 'visible' : 'notVisible';
    return draft.replace(command, [{ extendedWaitUntil: { [key]: selector, timeout, label, optional } }], what);
  }
  const visible =
    (command.spec.takesSelector && elementOf(draft.flow, command)) ||
    refuse(`${command.name} waits for no element, so it has no timeout.`);
  draft.insert(
    [{ extendedWaitUntil: { visible, timeout, optional: toPlainMap(command.args).optional } }],
    'before',
    command,
  );
}
