// The commands that a phrase names by their sort, their text or id, or the step that they stand in.
import { type Command, type Flow, markedText, quotedSteps } from '@maestrosmith/flow';
import {
  compareNames,
  contentWords,
  isFillerWord,
  isReordered,
  isSameName,
  PLAIN_VERBS,
  sameWord,
} from '@maestrosmith/language';
import type { Draft } from '../draft.ts';
import { fillingOf, isTap, isTyping, lineOf, plain, stringsOf } from '../flow-index.ts';
import type { Phrase } from '../read/plan.ts';
import { sortsIn } from '../read/references.ts';
import { mentions, said, trimming } from '../read/words.ts';

/** Words in which an instruction speaks of a flow, and not of the app. */
const FLOW_WORDS = new Set(
  contentWords(`step command line block box that which where we it its visible selector existing current hardcoded app shown
  displayed appears message is are on for of the to a an in into until user one action direction`),
);
const bare = trimming('on|for|of|that|the', 'button|field|step');
const saysField = mentions('field|box');
const saysButton = mentions('button');

type Names = (command: Command) => string[];

function isFiller(word: string): boolean {
  return FLOW_WORDS.has(word) || isFillerWord(word, true);
}

function meaningful(text: string): string[] {
  return contentWords(text).filter((word) => !isFiller(word));
}

/** The texts by which a command may be named: its own strings, and the captions of its ids. */
function namesOf({ flow, catalog }: Draft, command: Command): string[] {
  const marked = markedText(command);
  if (marked !== undefined) return [marked];
  const settings = ['direction', 'key'].flatMap((key) => command.args.text(key) ?? []);
  const strings = stringsOf(flow, command).flatMap(({ value, spec }) => {
    const widgets = spec.means === 'idPattern' ? (catalog?.withId(plain(value)) ?? []) : [];
    return [plain(value), ...widgets.flatMap(({ label, hint }) => [label ?? [], hint ?? []].flat())];
  });
  return [...strings, ...settings];
}

/** The comment that heads each command's paragraph, such as "Step 2: Enter mobile number". */
function headingsOf(flow: Flow): Names {
  const actions = new Map(quotedSteps(flow.source).map(({ line, action }) => [line, `# ${action}`]));
  const headings: (string | undefined)[] = [undefined];
  for (const line of flow.source.split(/\r\n?|\n/)) {
    const own = actions.get(headings.length) ?? (/^\s*#(?! *Expected:)/.test(line) ? line : undefined);
    headings.push(/^(?:---|\s*$)/.test(line) ? undefined : (own ?? headings.at(-1)));
  }
  return (command) => [headings[lineOf(flow, command)] ?? []].flat();
}

/**
 * Whether a phrase that has a name's words means something else all the same. "Delete" does not name a tap on
 * "Delete all", where any part of its text may name a check or a comment.
 */
function meansOther(words: string, name: string, command: Command): boolean {
  if (isReordered(words, name)) return true;
  const isWhole = meaningful(name).length === meaningful(words).length;
  if (name.trimStart().startsWith('#') || !(isWhole || isTap(command))) return false;
  // An id starts with its screen's name, which may be a verb: `Login_OTP`.
  const { relation } = compareNames(words, name, { mayOmit: ({ word }) => isFiller(word) || !PLAIN_VERBS.has(word) });
  return relation === 'conflicting';
}

/** The commands with a name that fits: the very text, else the same words, else a name that has them all. */
function bestNamed(pool: Command[], text: string, names: Names): Command[] {
  const words = meaningful(text);
  const tests: ((name: string) => boolean)[] = [
    (name) => name === text,
    (name) => name.toLowerCase() === text.toLowerCase(),
    (name) => words.length > 0 && meaningful(name).join() === words.join(),
    (name) => isSameName(compareNames(text, name).relation),
    (name) => words.length > 0 && words.every((word) => contentWords(name).some((own) => sameWord(own, word))),
  ];
  for (const test of tests) {
    const found = pool.filter((command) =>
      names(command).some((name) => test(name) && !meansOther(text, name, command)),
    );
    if (found.length > 0) return found;
  }
  return [];
}

/** What a value plainly is, whatever its field is called. */
const VALUE_KINDS: [RegExp, RegExp][] = [
  [/^(?:phone|mobile|cell)(?: phone)?(?: number| no)?$/i, /^\+?(?:\d[ -]?){10,13}$/],
  [/^e-?mail(?: address)?$/i, /^[^\s@]+@[^\s@]+$/],
];
const GENERIC_FIELD = new Set(
  contentWords('login log sign signin signup auth user username input enter your phone mobile number email address'),
);

/** "The phone number", where only the value says so. A field named for something else, such as an account, is not it. */
function typingByValue(draft: Draft, noun: string, pool: Command[]): Command[] {
  const { flow } = draft;
  const [, shape] = VALUE_KINDS.find(([words]) => words.test(noun.replace(/^(?:hard-?coded|current) /, ''))) ?? [];
  return pool.filter((command) => {
    const typed = command.name === 'inputText' ? (command.args.text('text') ?? '') : '';
    if (!shape?.test(flow.header?.fields('env')?.text(typed.slice(2, -1)) ?? typed)) return false;
    const [tap] = fillingOf(flow, command) ?? [];
    const [name = ''] = tap ? namesOf(draft, tap) : [];
    return meaningful(name).every((word) => GENERIC_FIELD.has(word));
  });
}

interface Reading {
  sort?: RegExp;
  /** What is left of the phrase without the words for the sort. */
  rest: Phrase;
}

function read(draft: Draft, { sort, rest }: Reading, pool: Command[], names: Names): Command[] {
  const ofSort = pool.filter(({ name }) => sort?.test(name) ?? true);
  const [quoted, otherQuoted] = rest.filter((token) => token.quoted);
  if (otherQuoted && rest.some(({ word }) => word === ',' || word === 'and')) return [];
  const isAnyStep = /^(?:(?:step|command|action|line|one)s?)?$/i.test(said(rest));
  if (!quoted && (sort ? meaningful(said(rest)).length === 0 : isAnyStep)) return ofSort;
  const text = quoted?.text ?? said(bare(rest));
  const isField = (command: Command): boolean => isTap(command) && fillingOf(draft.flow, command) !== undefined;
  if (sort?.test('inputText')) {
    // Typing is named after its field, which the tap before it holds.
    const fields = bestNamed(pool.filter(isField), text, names).flatMap(
      (tap) => fillingOf(draft.flow, tap)?.at(-1) ?? [],
    );
    const typed = bestNamed(ofSort.filter(isTyping), text, names);
    const found = fields.length > 0 && (!quoted || typed.length === 0) ? fields : typed;
    return found.length > 0 ? found : typingByValue(draft, text, pool);
  }
  if (saysButton(rest))
    return bestNamed(
      ofSort.filter((command) => !isField(command)),
      text,
      names,
    );
  const fields = saysField(rest) ? bestNamed(ofSort.filter(isField), text, names) : [];
  const found = fields.length > 0 ? fields : bestNamed(ofSort, text, names);
  return found.length > 0 || sort ? found : typingByValue(draft, text, pool);
}

export function typingNamed(draft: Draft, rest: Phrase, pool: Command[]): Command[] {
  return read(draft, { sort: /^input/, rest }, pool, (command) => namesOf(draft, command));
}

export function commandsNamed(draft: Draft, phrase: Phrase, pool: Command[]): Command[] {
  const sorts = sortsIn(phrase).map(({ meaning, rest, mayBeLabel }) => ({ sort: meaning, rest, mayBeLabel }));
  // "Verify" and "Back" are labels as well as sorts of command.
  const readings: Reading[] = sorts[0]?.mayBeLabel ? [{ rest: phrase }, ...sorts] : [...sorts, { rest: phrase }];
  for (const reading of readings) {
    const found = read(draft, reading, pool, (command) => namesOf(draft, command));
    if (found.length > 0) return found;
  }
  // A comment speaks of a whole paragraph, so it picks a command only together with a sort.
  const [reading] = readings;
  return reading?.sort && !reading.sort.test('assertVisible') ? read(draft, reading, pool, headingsOf(draft.flow)) : [];
}
