import { type Command, COMMAND_TABLE, type Flow, LineIndex } from '@maestrosmith/flow';
import { ORDINALS } from '@maestrosmith/steps';
import { pattern } from './wording.ts';
import { attempt, contains, isTap, lineOf, refuse, siblingsOf } from './commands.ts';
import type { Draft } from './draft.ts';
import { commandsNamed } from './naming.ts';

/** Narrows down several commands that fit a phrase equally, where an order has a natural choice. */
export type Preference = (command: Command) => boolean;

const COUNTS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const ORDINAL = `second[- ](?:to[- ])?last|last|final|${ORDINALS.join('|')}|\\d+(?:st|nd|rd|th)`;
const NUMBERED =
  /^(step|command|line)s? (?:number |no\.? ?|#)?(\d+(?:(?:,? and |, ?| & | ?[-–] ?| to | through )\d+)*)$/i;
const POSITIONED = pattern`^(?:(${ORDINAL})(?: (\d+|${COUNTS.join('|')})(?= ))?|(all(?: of)?(?: the)?|every|each|both|any))(?: |$)(.*)$`;
const PLURAL =
  /\b(?:assert(?:ion)?s|taps|clicks|waits|screenshots|checks|scrolls|swipes|steps|commands)\b(?! (?:on|that|the|["\uE000]))|\b(?:taps|assertions) on\b/;
const SCOPED =
  /^(.+?) (?:in|on|at|of|from|inside) ((?:the )?(?:(?:step|line)s? \d.*|\S+ step|repeat|retry|runFlow)(?: block| loop)?)$/i;
/** "Before tapping it": the element is named elsewhere in the instruction. */
export const ON_IT = /^(?:tapping|clicking|pressing|the tap)(?: on)?(?: it)?$/i;
const RELATIVE = /^(.+?) (?:that (?:comes|is) )?(?:right |just |immediately )?(before|after|following) (.+)$/i;

/** The commands under a "# Step 3" comment, or else the third command. */
function commandsOfStep(flow: Flow, step: number): Command[] {
  const marks = [...flow.source.matchAll(/^[ \t]*# *Step (\d+)\b/gim)];
  if (marks.length === 0) return flow.commands.filter((_command, at) => at + 1 === step);
  const at = marks.findIndex((mark) => Number(mark[1]) === step);
  const start = marks[at]?.index ?? Infinity;
  const end = marks[at + 1]?.index ?? Infinity;
  return flow.commands.filter(({ node }) => node.start > start && node.start < end);
}

function commandsOnLines(flow: Flow, from: number, to: number): Command[] {
  const lines = new LineIndex(flow.source);
  const line = (offset: number): number => lines.positionOf(offset).line;
  if (from < to) return flow.allCommands.filter(({ node }) => line(node.start) >= from && line(node.start) <= to);
  return flow.allCommands.filter(({ node }) => line(node.start) <= from && from <= line(node.end)).slice(-1);
}

function byNumber(draft: Draft, unit: string, numbers: string): Command[] {
  const { original } = draft;
  return numbers.split(/,? and |, ?| & /i).flatMap((range) => {
    const [from = 0, to = from] = range.split(/\D+/).map(Number);
    const steps = (at: number): Command[] =>
      /step/i.test(unit)
        ? commandsOfStep(original, at)
        : original.commands.filter((_command, index) => index + 1 === at);
    const ends = /line/i.test(unit) ? [commandsOnLines(original, from, to)] : [steps(from), steps(to)];
    const first = ends[0]?.[0];
    const last = ends.at(-1)?.at(-1);
    if (!first || !last || to < from) refuse(`The flow has no command at ${unit.toLowerCase()} ${range}.`);
    return siblingsOf(original, first)
      .filter(({ node }) => node.start >= first.node.start && node.start <= last.node.start)
      .flatMap((command) => draft.current(command) ?? []);
  });
}

function pick<Item>(items: Item[], ordinal: string, count: string): Item[] {
  const size = COUNTS.indexOf(count.toLowerCase()) + 1 || Number(count || 1);
  if (/^second.+last$/i.test(ordinal)) return items.slice(-2, -1);
  if (/last|final/i.test(ordinal)) return items.slice(items.length - Math.min(size, items.length));
  const at = (ORDINALS.indexOf(ordinal.toLowerCase()) + 1 || parseInt(ordinal)) - 1;
  return items.slice(at, at + size);
}

interface Candidates {
  commands: Command[];
  /** Whether the phrase asks for all of them. */
  every: boolean;
}

function candidatesIn(draft: Draft, phrase: string, pool: Command[]): Candidates {
  const [, ordinal = '', count = '', all, rest = phrase] = POSITIONED.exec(phrase) ?? [];
  // "First name" is a label, and not the first of the names.
  const whole =
    /^(?:first|last) ?name\b/i.test(phrase) || (ordinal !== '' && /^\p{Lu}/u.test(phrase))
      ? commandsNamed(draft, phrase, pool)
      : [];
  if (whole.length > 0) return { commands: whole, every: false };
  if (ordinal !== '' && /^(?:(?:step|command|action|line|one)s?)?$/i.test(rest)) {
    const { flow, original } = draft;
    const counted = !/last|final/i.test(ordinal) && count === '' && /step/i.test(rest) && pool === flow.allCommands;
    const [step] = pick([...original.commands.keys()], ordinal, '');
    if (counted && step !== undefined) return { commands: byNumber(draft, 'step', String(step + 1)), every: true };
    const level = pool.filter(({ list }) => list === (pool === flow.allCommands ? flow.body : pool[0]?.list));
    return { commands: pick(level, ordinal, count), every: true };
  }
  const commands = commandsNamed(draft, rest, pool);
  if (ordinal !== '') return { commands: pick(commands, ordinal, count), every: true };
  return { commands, every: all !== undefined || PLURAL.test(rest) };
}

/** "The wait after Login", "everything before step 4". */
function relativeTo(draft: Draft, [what = '', side = '', anchor = '']: string[]): Candidates {
  const anchors = findCommands(draft, anchor, isTap);
  const before = /before/i.test(side);
  const edge = (before ? anchors[0] : anchors.at(-1)) ?? refuse('It names no command.');
  const pool = siblingsOf(draft.flow, edge).filter(({ node }) =>
    before ? node.start < edge.node.start : node.start > edge.node.start,
  );
  const { commands, every } = /^everything$/i.test(what)
    ? { commands: pool, every: true }
    : candidatesIn(draft, what, pool);
  return { commands: every ? commands : pick(commands, before ? 'last' : 'first', ''), every: true };
}

function candidates(draft: Draft, written: string): Candidates {
  const phrase = written.replace(/^the /i, '').replace(/ (?:from|in|of) (?:the|this) (?:flow|test|file|script)$/i, '');
  if (/^(?:it|them|(?:this|that)(?: step| one| command)?)$/i.test(phrase))
    return { commands: draft.subject.flatMap((command) => draft.current(command) ?? []), every: true };
  if (ON_IT.test(phrase) && draft.subject.length > 0) return candidates(draft, 'it');
  const [, whole, spared] =
    /^(.+?),? (?:except(?: for)?|but(?: not| keep)?|apart from|other than) (.+)$/i.exec(phrase) ?? [];
  if (whole !== undefined && spared !== undefined) {
    const { commands } = candidates(draft, whole);
    const kept = candidatesIn(
      draft,
      spared.replace(/^the (?:one (?:for|on) )?/i, '').replace(/(?<!last|first) one$/i, ''),
      commands,
    ).commands;
    if (kept.length === 0) refuse(`None of those commands matches "${draft.wording.original(spared)}".`);
    return { commands: commands.filter((command) => !kept.includes(command)), every: true };
  }
  const [, unit, numbers = ''] = NUMBERED.exec(phrase) ?? [];
  if (unit !== undefined) return { commands: byNumber(draft, unit, numbers), every: true };
  const [, part, scope] = SCOPED.exec(phrase) ?? [];
  const outer = scope === undefined ? undefined : attempt(() => findCommands(draft, scope));
  if (part !== undefined && outer) {
    const pool = draft.flow.allCommands.filter((command) =>
      outer.some((one) => one === command || contains(one, command)),
    );
    return candidatesIn(draft, part, pool);
  }
  const [, inner, edge] = /^(.+) at the (?:very )?(end|start|beginning|top|bottom)$/i.exec(phrase) ?? [];
  if (inner !== undefined) return candidates(draft, `${/end|bottom/i.test(edge ?? '') ? 'last' : 'first'} ${inner}`);
  const relative = RELATIVE.exec(phrase);
  return relative ? relativeTo(draft, relative.slice(1)) : candidatesIn(draft, phrase, draft.flow.allCommands);
}

/** The commands that a phrase such as "the last assertion" or "tapping Verify" points at, in the flow's order. */
export function findCommands(draft: Draft, phrase: string, prefer?: Preference): Command[] {
  const { commands, every } = candidates(draft, phrase);
  const said = draft.wording.original(phrase).replace(/^"(.*)"$/, '$1');
  const parts = phrase.split(/,? and |, /);
  if (commands.length === 0 && parts.length > 1) {
    const listed = parts.flatMap((part) => findCommands(draft, part, prefer));
    return (draft.subject = draft.flow.allCommands.filter((command) => listed.includes(command)));
  }
  if (commands.length === 0) {
    const hint = COMMAND_TABLE.has(said) ? '' : ' Quote its text or id, or give its line.';
    refuse(`No command of the flow matches "${said}".${hint}`);
  }
  const preferred = prefer && !every ? commands.filter(prefer) : [];
  const found = preferred.length === 1 ? preferred : commands;
  if (found.length === 1 || every) return (draft.subject = found);
  const lines = found.map((command) =>
    lineOf(draft.original, draft.original.allCommands.find((was) => draft.current(was) === command) ?? command),
  );
  return refuse(`"${said}" matches the commands on lines ${lines.join(', ')}. Say "first", "last", "all" or the line.`);
}
