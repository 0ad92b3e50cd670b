// Edits of how a command runs: its own keys, and the blocks around it.
import { type Command, escapeExpressions, MAX_RETRIES } from '@maestrosmith/flow';
import type { Change, Draft } from '../draft.ts';
import { elementOf, isTap, outermost } from '../flow-index.ts';
import { findCommands } from '../ground/commands.ts';
import type { EditOf, Phrase } from '../read/plan.ts';
import { refuse } from '../refusal.ts';
import { withKeys, wrapping } from './changes.ts';

function changeEach(draft: Draft, what: Phrase, change: (command: Command) => Change): void {
  draft.apply(outermost(findCommands(draft, what, isTap)).map(change));
}

export function setKey(draft: Draft, { what, key, value: given }: EditOf<'key'>): void {
  const value = typeof given === 'string' ? escapeExpressions(given) : given;
  const takesKey = ({ spec }: Command): boolean => Object.hasOwn(spec.keys, key) && !spec.keys[key]?.ignored;
  const found = findCommands(draft, what, takesKey);
  if (!found.some(takesKey)) refuse(`Maestro has no use for "${key}" on ${found[0]?.name}.`);
  const said = value === undefined ? `no "${key}"` : `${key} is ${JSON.stringify(value)}`;
  const concerned = found.filter((command) => takesKey(command) && (value !== undefined || command.args.has(key)));
  draft.apply(concerned.map((command) => withKeys(draft, command, { [key]: value }, said)));
}

export function retry(draft: Draft, { what, times: maxRetries }: EditOf<'retry' | 'repeat'>): void {
  if (maxRetries > MAX_RETRIES || maxRetries < 1) refuse('Maestro retries one to three times.');
  const retrierOf = (command: Command): Command => (command.parent?.name === 'retry' ? command.parent : command);
  const changes = outermost(findCommands(draft, what, isTap).map(retrierOf)).map((command) =>
    command.name === 'retry'
      ? withKeys(draft, command, { maxRetries }, `maxRetries is ${maxRetries}`)
      : wrapping(draft, command, 'retry', { maxRetries }, 'retried on failure'),
  );
  draft.apply(changes);
}

export function repeat(draft: Draft, { what, times }: EditOf<'retry' | 'repeat'>): void {
  const [command, other] = findCommands(draft, what, isTap);
  if (!command || other) refuse('Only one command at a time can be repeated.');
  draft.apply([wrapping(draft, command, 'repeat', { times }, 'repeated')]);
}

export function onlyOn(draft: Draft, { what, platform }: EditOf<'onlyOn'>): void {
  changeEach(draft, what, (command) =>
    wrapping(draft, command, 'runFlow', { when: { platform } }, `runs only on ${platform}`),
  );
}

export function ifShown(draft: Draft, what: Phrase): void {
  changeEach(draft, what, (command) => {
    const visible =
      (isTap(command) && elementOf(draft.flow, command)) || refuse('Only a tap can depend on its own element.');
    return wrapping(draft, command, 'runFlow', { when: { visible } }, 'runs only if its element is visible');
  });
}
