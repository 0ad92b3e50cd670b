import { type Command, toPlainMap } from '@maestrosmith/flow';
import type { Change, Draft } from '../draft.ts';
import { elementOf, fillingOf, isTap, neighbourOf } from '../flow-index.ts';
import { findCommands } from '../ground/commands.ts';
import { failedCommands } from '../ground/failure.ts';
import type { EditOf, TimeoutChange } from '../read/plan.ts';
import { saysEach } from '../read/references.ts';
import { attempt, miss, refuse } from '../refusal.ts';
import { insertion, replacement, withKeys } from './changes.ts';

export const DEFAULT_WAIT_MS = 30_000;
/** How long Maestro looks for an element when nothing says otherwise. */
const LOOKUP_MS = 17_000;

function isWait({ name, spec }: Command): boolean {
  return 'timeout' in spec.keys || /^assert(?:Not)?Visible$/.test(name);
}

/** The command that does the waiting for `command`: itself, or a wait for its element straight before it. */
function waiterOf({ flow }: Draft, command: Command): Command {
  const previous = neighbourOf(flow, command, -1);
  const isOwn =
    previous?.name === 'extendedWaitUntil' &&
    JSON.stringify(elementOf(flow, previous)) === JSON.stringify(elementOf(flow, command));
  return isOwn && !isWait(command) ? previous : command;
}

function changed(current: number, change: TimeoutChange): number {
  if ('to' in change) return change.to;
  if ('by' in change) return current + change.by;
  if ('times' in change) return Math.round(current * change.times);
  return current < DEFAULT_WAIT_MS ? DEFAULT_WAIT_MS : 2 * current;
}

function timeoutOf({ args, spec }: Command): number {
  return Number(args.text('timeout') ?? spec.keys.timeout?.default) || LOOKUP_MS;
}

/** Gives an assertion or a wait its own timeout, and puts such a wait before a tap. */
export function timeoutChange(draft: Draft, target: Command, change: TimeoutChange): Change {
  const command = waiterOf(draft, fillingOf(draft.flow, target)?.[0] ?? target);
  const current = timeoutOf(command);
  const timeout = changed(current, change);
  if (timeout <= 0) refuse('A timeout must be above zero.');
  if ('raises' in change && change.raises && timeout < current)
    draft.warnings.push(`It waited up to ${current} ms, so ${timeout} ms is shorter.`);
  const what = `waits up to ${timeout} ms`;
  if ('timeout' in command.spec.keys) return withKeys(draft, command, { timeout }, what);
  const { optional, label, ...selector } = toPlainMap(command.args);
  if (isWait(command)) {
    const key = command.name === 'assertVisible' ? 'visible' : 'notVisible';
    return replacement(draft, command, [{ extendedWaitUntil: { [key]: selector, timeout, label, optional } }], what);
  }
  const visible =
    (command.spec.takesSelector && elementOf(draft.flow, command)) ||
    miss(`${command.name} waits for no element, so it has no timeout.`);
  return insertion(draft, [{ extendedWaitUntil: { visible, timeout, optional } }], 'before', command);
}

/** The command that failed, or else all that have a timeout, less those that the order spares. */
function unnamedWaits({ flow, failure }: Draft, change: TimeoutChange): Command[] {
  const failed = failure && attempt(() => failedCommands(flow, failure).slice(0, 1));
  const timed = flow.allCommands.filter(({ args }) => args.has('timeout'));
  if (!failed && timed.length === 0)
    refuse('No command has a timeout. Say which one should wait, as in "wait 30 seconds for Dashboard".');
  const isMeant = (current: number): boolean =>
    !('to' in change) || ((change.from ?? current) === current && !(change.raises && current > change.to));
  return failed ?? timed.filter((command) => isMeant(timeoutOf(command)));
}

export function changeTimeouts(draft: Draft, { what, change }: EditOf<'timeout'>): void {
  const commands = what.length === 0 ? unnamedWaits(draft, change) : findCommands(draft, what, isWait);
  const waits = commands.filter(isWait);
  const others = saysEach(what) ? commands.filter(isTap) : commands.slice(0, 1);
  draft.apply((waits.length > 0 ? waits : others).map((command) => timeoutChange(draft, command, change)));
}
