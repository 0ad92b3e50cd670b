// Ties a reference to commands of the flow.
import { type Command, COMMAND_TABLE, type Flow, quotedSteps } from '@maestrosmith/flow';
import type { Draft } from '../draft.ts';
import { isAmong, isTap, lineAt, lineOf, outermost, siblingsOf } from '../flow-index.ts';
import type { Phrase } from '../read/plan.ts';
import { readReferences, type Reference } from '../read/references.ts';
import { contentOf, itemsOf, said } from '../read/words.ts';
import { miss, refuse } from '../refusal.ts';
import { failedCommands } from './failure.ts';
import { commandsNamed } from './names.ts';

/** Narrows down several commands that fit a phrase equally, where an order has a natural choice. */
export type Preference = (command: Command) => boolean;

interface Candidates {
  commands: Command[];
  /** Whether the phrase asks for all of them. */
  every: boolean;
}

/** References within references, as in "the first tap after the wait in step 3". */
const MAX_DEPTH = 4;
const MAX_LINES_TOLD = 12;

/** The commands under the `# Step` comments with these numbers, or else those at these places. */
function commandsOfSteps(flow: Flow, from: number, to: number, unit: 'step' | 'command'): Command[] {
  const quoted = unit === 'step' ? quotedSteps(flow.source) : [];
  if (quoted.length === 0) return from < 1 || to > flow.commands.length ? [] : flow.commands.slice(from - 1, to);
  const first = quoted.find(({ order }) => order === from)?.line ?? Infinity;
  const last = quoted.find(({ order }) => order === to)?.endLine ?? 0;
  return flow.commands.filter((command) => lineOf(flow, command) > first && lineOf(flow, command) <= last);
}

function commandsOnLines(flow: Flow, from: number, to: number): Command[] {
  const { allCommands } = flow;
  if (from < to)
    return outermost(allCommands.filter((command) => lineOf(flow, command) >= from && lineOf(flow, command) <= to));
  return allCommands
    .filter((command) => lineOf(flow, command) <= from && to <= lineAt(flow, command.node.end))
    .slice(-1);
}

function numbered(draft: Draft, { unit, ranges }: Reference & { kind: 'numbered' }): Command[] {
  const originals = ranges.flatMap(([from, to]) => {
    const found =
      unit === 'line' ? commandsOnLines(draft.original, from, to) : commandsOfSteps(draft.original, from, to, unit);
    return found.length > 0 && from <= to
      ? found
      : refuse(`The flow has no command at ${unit} ${from}${to === from ? '' : `-${to}`}.`);
  });
  return draft.current(originals);
}

function counted(
  draft: Draft,
  { what, position, size }: Reference & { kind: 'counted' },
  pool: Command[],
  depth: number,
): Command[] {
  const isWholeFlow = pool === draft.flow.allCommands;
  if (isWholeFlow && position > 0 && size === 1 && said(what) === 'step')
    return numbered(draft, { kind: 'numbered', unit: 'step', ranges: [[position, position]] });
  const isAny = /^(?:(?:step|command|action|line|one)s?)?$/i.test(said(what));
  const all = isAny
    ? isWholeFlow
      ? draft.flow.commands
      : outermost(pool)
    : candidates(draft, what, pool, depth).commands;
  const start = position > 0 ? position - 1 : all.length + position + 1 - size;
  return start < 0 ? [] : all.slice(start, start + size);
}

function resolve(draft: Draft, reference: Reference, pool: Command[], depth: number): Candidates {
  const among = (phrase: Phrase, commands: Command[]): Candidates => candidates(draft, phrase, commands, depth);
  const all = (commands: Command[]): Candidates => ({ commands, every: true });
  switch (reference.kind) {
    case 'it':
      return all(draft.subject);
    case 'failed': {
      const failure = draft.failure ?? refuse("Nothing says what failed. Pass the run's error message.");
      return all(draft.current(failedCommands(draft.original, failure).slice(0, 1)));
    }
    case 'numbered':
      return all(numbered(draft, reference));
    case 'counted':
      return all(counted(draft, reference, pool, depth));
    case 'named':
      return { commands: commandsNamed(draft, reference.what, pool), every: reference.every ?? false };
    case 'except': {
      const { commands } = among(reference.all, pool);
      const spared = new Set(among(reference.spared, commands).commands);
      if (commands.length > 0 && spared.size === 0)
        refuse(`None of those commands matches "${said(reference.spared)}".`);
      return all(commands.filter((command) => !spared.has(command)));
    }
    case 'inside': {
      const whole = new Set(one(draft, reference.whole, among(reference.whole, draft.flow.allCommands)));
      return among(
        reference.part,
        pool.filter((command) => isAmong(command, whole)),
      );
    }
    case 'beside': {
      const isBefore = reference.side === 'before';
      const edge = one(draft, reference.anchor, among(reference.anchor, draft.flow.allCommands), isTap).at(
        isBefore ? 0 : -1,
      );
      const siblings = edge ? siblingsOf(draft.flow, edge) : [];
      const at = edge ? siblings.indexOf(edge) : 0;
      const { commands, every } = among(reference.what, isBefore ? siblings.slice(0, at) : siblings.slice(at + 1));
      return all(every ? commands : isBefore ? commands.slice(-1) : commands.slice(0, 1));
    }
  }
}

function candidates(draft: Draft, phrase: Phrase, pool: Command[], depth = 0): Candidates {
  for (const reference of depth < MAX_DEPTH ? readReferences(phrase) : []) {
    const found = resolve(draft, reference, pool, depth + 1);
    if (found.commands.length > 0) return found;
  }
  return { commands: [], every: false };
}

/** The commands, unless the phrase asks for one and fits several. */
function one(draft: Draft, phrase: Phrase, { commands, every }: Candidates, prefer?: Preference): Command[] {
  const preferred = prefer && !every ? commands.filter(prefer) : [];
  if (preferred.length === 1) return preferred;
  if (commands.length <= 1 || every) return commands;
  return refuseSeveral(draft, phrase, commands);
}

export function refuseSeveral(draft: Draft, phrase: Phrase, commands: Command[]): never {
  const lines = commands
    .slice(0, MAX_LINES_TOLD)
    .map((command) => draft.lineOf(command) ?? lineOf(draft.flow, command));
  const more = commands.length > MAX_LINES_TOLD ? ' and more' : '';
  return refuse(
    `"${contentOf(phrase)}" matches the commands on lines ${lines.join(', ')}${more}. Say "first", "last", "all" or the line.`,
  );
}

/** Every command of a pool that a phrase fits, be they none or many. */
export function allFitting(draft: Draft, phrase: Phrase, pool = draft.flow.allCommands): Command[] {
  return candidates(draft, phrase, pool).commands;
}

/** The commands that a phrase such as "the last assertion" or "tapping Verify" points at, in the flow's order. */
export function findCommands(draft: Draft, phrase: Phrase, prefer?: Preference): Command[] {
  const { allCommands } = draft.flow;
  const found = one(draft, phrase, candidates(draft, phrase, allCommands), prefer);
  const items = itemsOf(phrase);
  if (found.length === 0 && items.length < 2) {
    const hint = COMMAND_TABLE.has(said(phrase)) ? '' : ' Quote its text or id, or give its line.';
    miss(`No command of the flow matches "${contentOf(phrase)}".${hint}`);
  }
  const all = new Set(found.length > 0 ? found : items.flatMap((item) => findCommands(draft, item, prefer)));
  return (draft.subject = allCommands.filter((command) => all.has(command)));
}
