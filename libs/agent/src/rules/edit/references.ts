import { type Command, type Flow, LineIndex, type SelectorUse } from '@maestrosmith/flow';
import { type Catalog, contentWords, literalOf, wordSet } from '@maestrosmith/registry';
import { ORDINALS } from '../grammar/vocabulary.ts';
import { quotedParts, type Wording } from '../grammar/wording.ts';

/** Why an instruction cannot be carried out. */
export interface Refusal {
  reason: string;
}

/** How people name commands. The first row that fits is taken. */
const COMMAND_WORDS: [RegExp, RegExp][] = [
  [/\b(?:assert\w*|check\w*|verif\w+|expectations?)\b/i, /^assert|^extendedWaitUntil$/],
  [/\b(?:tap\w*|click\w*|press\w*)\b/i, /apOn$|PressOn$|^pressKey$/],
  [/\b(?:typ(?:e|es|ing|ed)|enter(?:s|ing|ed)?|input\w*)\b/i, /^input/],
  [/\b(?:wait\w*)\b/i, /^extendedWaitUntil$|^waitFor/],
  [/\bscroll\w*/i, /^scroll/],
  [/\bswip\w+/i, /^swipe$/],
  [/\b(?:launch\w*|app (?:starts|opens)|opening the app)\b/i, /^launchApp$/],
  [/\b(?:take)?screenshots?\b/i, /^takeScreenshot$/],
  [/\b(?:hide ?)?keyboard\b/i, /^hideKeyboard$/],
];

const FILLER = wordSet(
  'step command line button field link icon tab that which it its visible selector id text element existing app value is shown',
);

export function plain(pattern: string): string {
  return literalOf(pattern) ?? pattern;
}

export function selectorsOf(flow: Flow, command: Command): SelectorUse[] {
  return flow.selectors.filter((use) => use.command === command);
}

export function lineOf(flow: Flow, command: Command): number {
  return new LineIndex(flow.source).positionOf(command.node.start).line;
}

/** A command in a few words, such as `tapOn LoginAttempt`. */
export function describe(flow: Flow, command: Command): string {
  const subject = flow.strings.find((use) => use.command === command);
  return subject ? `${command.name} "${plain(subject.value)}"` : command.name;
}

/** The texts by which a command may be named: its own strings, and the captions of its ids. */
export function namesOf(flow: Flow, command: Command, catalog: Catalog | undefined): string[] {
  return flow.strings
    .filter((use) => use.command === command)
    .flatMap(({ value, spec }) => {
      const widgets = spec.means === 'idPattern' ? (catalog?.withId(plain(value)) ?? []) : [];
      return [plain(value), ...widgets.flatMap(({ label, hint }) => [label ?? [], hint ?? []].flat())];
    });
}

/** The commands under a "# Step 3" comment, or else the third command. */
function commandsOfStep(flow: Flow, step: number): Command[] {
  const marks = [...flow.source.matchAll(/^\s*#\s*Step (\d+)\b/gim)];
  if (marks.length === 0) return flow.commands.slice(step - 1, step);
  const at = marks.findIndex((mark) => Number(mark[1]) === step);
  const [start, end] = [marks[at]?.index ?? Infinity, marks[at + 1]?.index ?? Infinity];
  return flow.commands.filter(({ node }) => node.start > start && node.start < end);
}

function byContent(candidates: Command[], said: string, flow: Flow, catalog: Catalog | undefined): Command[] {
  const words = contentWords(said).filter((word) => !FILLER.has(word) && !/^(?:on|for|of|the|to)$/.test(word));
  const named = candidates.map((command) => ({ command, names: [command.name, ...namesOf(flow, command, catalog)] }));
  const tests: ((name: string) => boolean)[] = [
    (name) => name.toLowerCase() === said.trim().toLowerCase(),
    (name) =>
      words.length === 0 ||
      contentWords(name)
        .filter((word) => !FILLER.has(word))
        .join() === words.join(),
    (name) => words.every((word) => contentWords(name).includes(word)),
  ];
  const found = tests.map((test) => named.filter(({ names }) => names.some(test))).find((list) => list.length > 0);
  return found?.map(({ command }) => command) ?? [];
}

/** The commands that a phrase such as "the last assertion" or "tapping Verify" points at. */
export function findCommands(
  phrase: string,
  wording: Wording,
  flow: Flow,
  catalog: Catalog | undefined,
): Command[] | Refusal {
  const missing = {
    reason: `No command of the flow matches "${wording.original(phrase)}". Quote its text or id, or give its line.`,
  };
  const [, unit, number] = /^(?:the )?(step|command|line) (?:number |#)?(\d+)$/i.exec(phrase) ?? [];
  if (unit !== undefined) {
    const at = Number(number);
    const onLine = flow.allCommands.filter((command) => lineOf(flow, command) <= at).slice(-1);
    const found = /line/i.test(unit)
      ? onLine
      : /step/i.test(unit)
        ? commandsOfStep(flow, at)
        : flow.commands.slice(at - 1, at);
    return found.length > 0 ? found : missing;
  }

  const [, position = ''] =
    /^(?:the )?(all(?: the)?|every|each|both|last|final|\p{L}+(?:st|nd|rd|th))\b/iu.exec(phrase) ?? [];
  const index = /last|final/i.test(position) ? -1 : ORDINALS.indexOf(position.toLowerCase());
  const every =
    /^(?:all|every|each|both)/i.test(position) || /\b(?:assertions|taps|waits|screenshots|checks)\b/i.test(phrase);
  const picks = index >= 0 || /last|final/i.test(position);
  const rest =
    picks || /^(?:all|every|each|both)/i.test(position)
      ? phrase.slice(phrase.indexOf(position) + position.length)
      : phrase;

  const [verb, kinds] = COMMAND_WORDS.find(([words]) => words.test(rest)) ?? [];
  const pool = picks && !kinds ? flow.commands : flow.allCommands;
  const [quoted] = quotedParts(rest);
  const said = quoted === undefined ? rest.replace(verb ?? '', ' ') : wording.content(quoted);
  const ofKind = pool.filter(({ name }) => kinds?.test(name) ?? true);
  let found = byContent(ofKind, said, flow, catalog);
  // Typing is named after its field, which the tap before it holds. And "Verify" can be a label as well as a verb.
  if (found.length === 0 && kinds?.test('inputText'))
    found = byContent(pool, said, flow, catalog).flatMap((tap) => typingAfter(flow, tap) ?? []);
  if (quoted === undefined && verb && /^\p{Lu}/u.test(verb.exec(rest)?.[0] ?? '')) {
    const labelled = byContent(pool, rest.replace(/\b(?:tap\w*|click\w*)\b/, ' '), flow, catalog);
    if (labelled.length > 0) found = labelled;
  }

  if (picks) found = found.slice(index, index + 1 || undefined);
  if (found.length === 0) return missing;
  if (found.length === 1 || every) return found;
  const lines = found.map((command) => lineOf(flow, command)).join(', ');
  return {
    reason: `"${wording.original(phrase)}" matches the commands on lines ${lines}. Say "first", "last", "all" or the line.`,
  };
}

/** The `inputText` that fills the field which `tap` focuses. */
export function typingAfter(flow: Flow, tap: Command): Command | undefined {
  const following = flow.allCommands.slice(flow.allCommands.indexOf(tap) + 1).find(({ name }) => name !== 'eraseText');
  return tap.name === 'tapOn' && following?.name === 'inputText' ? following : undefined;
}
