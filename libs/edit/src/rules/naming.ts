import { type Command, COMMAND_TABLE, type Flow } from '@maestrosmith/flow';
import { quotedParts } from './wording.ts';
import {
  compareNames,
  contentWords,
  isFillerWord,
  isReordered,
  isSameName,
  PLAIN_VERBS,
  sameWord,
} from '@maestrosmith/language';
import { fillingOf, isTap, isTyping, plain, stringsOf } from './commands.ts';
import type { Draft } from './draft.ts';

const CHECK_WORDS =
  /\b(?:assert(?:s|ing|ions?)?|check(?:s|ing)?|verif(?:y|ies|ying|ications?)|validations?|expectations?|expected)\b/i;

/** How people name commands, and the names that they mean. */
const COMMAND_WORDS: [RegExp, RegExp][] = [
  [/\b(?:negative|not[- ]visible) (?:assertion|check)s?\b/i, /^assertNotVisible$/],
  [CHECK_WORDS, /^assert/],
  [CHECK_WORDS, /^extendedWaitUntil$/],
  [/ (?:is (?:shown|visible|displayed)|appears|loads|has loaded)$/i, /^assertVisible$|^extendedWaitUntil$/],
  [/\blong[- ]?press(?:es|ing)?\b/i, /^longPressOn$/],
  [/\bdouble[- ]?(?:tap|click)\w*/i, /^doubleTapOn$/],
  [/\b(?:go(?:ing)? back|(?:press(?:ing)? )?back(?: press| navigation| key)?)\b/i, /^back$/],
  [/\b(?:tap(?:s|ping|ped)?|click(?:s|ing|ed)?|select(?:s|ing))\b/i, /apOn$|PressOn$/],
  [/\b(?:press(?:es|ing|ed)?|hitting)\b/i, /apOn$|PressOn$|^pressKey$/],
  [/\b(?:typ(?:e|es|ing|ed)|enter(?:s|ing|ed)?|entry|input(?:s|ting)?|fill(?:s|ing|ed)?(?: in| out)?)\b/i, /^input/],
  [/\b(?:(?:wait(?:ing)? for (?:the )?)?animations?(?: waits?| to (?:end|finish))?)\b/i, /^waitForAnimationToEnd$/],
  [/\b(?:wait(?:s|ing)?|delays?|sleeps?|pauses?)\b/i, /^extendedWaitUntil$|^waitFor/],
  [/\bscroll(?:s|ing)?\b/i, /^scroll/],
  [/\bswip(?:es?|ing)\b/i, /^swipe$/],
  [/\b(?:launch(?:es|ing|ed)?|app (?:starts?|opens)|(?:open|start)(?:ing)? the app)\b/i, /^launchApp$/],
  [/\b(?:tak(?:e|es|ing) (?:an? |the )?)?screen ?shots?\b/i, /^takeScreenshot$/],
  [/\b(?:(?:hid(?:e|es|ing)|dismiss\w*|clos(?:e|es|ing)) (?:the )?)?keyboard\b/i, /^hideKeyboard$/],
  [/\b(?:eras(?:e|es|ing)|clearing)\b/i, /^eraseText$/],
  [/\b(?:deep ?link|link|url)\b/i, /^openLink$/],
  [/\bloop\b/i, /^repeat$/],
  [/\bsub-?flow\b/i, /^runFlow$/],
];

/** Words in which an instruction speaks of a flow, and not of the app. */
const FLOW_WORDS = new Set(
  contentWords(`step command line block box that which where we it its visible selector existing current hardcoded app shown
  displayed appears message is are on for of the to a an in into until user`),
);

function isFiller(word: string): boolean {
  return FLOW_WORDS.has(word) || isFillerWord(word, true);
}

function meaningful(text: string): string[] {
  return contentWords(text).filter((word) => !isFiller(word));
}

/** The texts by which a command may be named: its own strings, and the captions of its ids. */
function namesOf({ flow, catalog }: Draft, command: Command): string[] {
  const settings = ['direction', 'key'].flatMap((key) => command.args.text(key) ?? []);
  const strings = stringsOf(flow, command).flatMap(({ value, spec }) => {
    const widgets = spec.means === 'idPattern' ? (catalog?.withId(plain(value)) ?? []) : [];
    return [plain(value), ...widgets.flatMap(({ label, hint }) => [label ?? [], hint ?? []].flat())];
  });
  return [...strings, ...settings];
}

/** The comment that heads a command's paragraph, such as "Step 2: Enter mobile number". */
function headingOf({ source }: Flow, { node }: Command): string[] {
  const above = source.slice(0, node.start).split(/\r?\n/);
  const paragraph = above.slice(
    above.findLastIndex((line, at) => at < above.length - 1 && /^(?:---|\s*$)/.test(line)) + 1,
  );
  const heading = paragraph.findLast((line) => /^\s*#(?! *Expected:)/.test(line));
  return heading === undefined ? [] : [heading];
}

/**
 * Whether a phrase that has a name's words means something else all the same. "Delete" does not name a tap on
 * "Delete all", where any part of its text may name a check or a comment.
 */
function meansOther(said: string, name: string, command: Command): boolean {
  if (isReordered(said, name)) return true;
  const isWhole = meaningful(name).length === meaningful(said).length;
  if (name.trimStart().startsWith('#') || !(isWhole || isTap(command))) return false;
  // An id starts with its screen's name, which may be a verb: `Login_OTP`.
  const { relation } = compareNames(said, name, { mayOmit: ({ word }) => isFiller(word) || !PLAIN_VERBS.has(word) });
  return relation === 'conflicting';
}

/** The commands with a name that fits: the very text, else the same words, else a name that has them all. */
function bestNamed(pool: Command[], said: string, names: (command: Command) => string[]): Command[] {
  const words = meaningful(said);
  const bare = said.trim().replace(/^(?:(?:on|for|of|that|the) )+| (?:button|field|step)$/gi, '');
  const named = pool.map((command) => ({
    command,
    own: names(command).filter((name) => !meansOther(bare, name, command)),
  }));
  const tests: ((name: string) => boolean)[] = [
    (name) => name === bare,
    (name) => name.toLowerCase() === bare.toLowerCase(),
    (name) => words.length > 0 && meaningful(name).join() === words.join(),
    (name) => isSameName(compareNames(bare, name).relation),
    (name) => words.length > 0 && words.every((word) => contentWords(name).some((own) => sameWord(own, word))),
  ];
  const found = tests.map((test) => named.filter(({ own }) => own.some(test))).find((list) => list.length > 0);
  return found?.map(({ command }) => command) ?? [];
}

/** What a value plainly is, whatever its field is called. */
const VALUE_KINDS: [RegExp, RegExp][] = [
  [/^(?:phone|mobile|cell)(?: phone)?(?: number| no)?$/i, /^\+?(?:\d[ -]?){10,13}$/],
  [/^e-?mail(?: address)?$/i, /^[^\s@]+@[^\s@]+$/],
];
const GENERIC_FIELD = new Set(
  contentWords('login log sign signin signup auth user username input enter your phone mobile number email address'),
);

/**
 * "The phone number", where only the value says so. A field named for something else, such as an account, is not it.
 */
function typingByValue(draft: Draft, said: string, pool: Command[]): Command[] {
  const { flow } = draft;
  const noun = said
    .replace(/\b(?:the|an?|hardcoded|current|field|value)\b/gi, '')
    .replace(/\s+/g, ' ')
    .trim();
  const [, shape] = VALUE_KINDS.find(([words]) => words.test(noun)) ?? [];
  return pool.filter((command) => {
    const typed = command.name === 'inputText' ? (command.args.text('text') ?? '') : '';
    if (!shape?.test(flow.header?.fields('env')?.text(typed.slice(2, -1)) ?? typed)) return false;
    const [tap] = fillingOf(flow, command) ?? [];
    const [name = ''] = tap ? namesOf(draft, tap) : [];
    return meaningful(name).every((word) => GENERIC_FIELD.has(word));
  });
}

interface Reading {
  kinds?: RegExp;
  /** What is left of the phrase without the word for the kind. */
  rest: string;
}

/** The ways to read a phrase, likeliest first. "Verify" and "Back" are labels as well as kinds of command. */
function readingsOf(phrase: string): Reading[] {
  const spelt =
    phrase
      .match(/\w+/g)
      ?.flatMap((word) =>
        [...COMMAND_TABLE.keys()].filter(
          (name) => name === word || (/[A-Z]/.test(name) && name.toLowerCase() === word.toLowerCase()),
        ),
      ) ?? [];
  const byName = spelt.map((name) => ({
    kinds: new RegExp(`^${name}$`),
    rest: phrase.replace(new RegExp(`\\b${name}\\b:?`, 'i'), ' '),
  }));
  const byWord = COMMAND_WORDS.flatMap(([words, kinds]) => {
    const match = words.exec(phrase);
    return match
      ? { kinds, rest: phrase.replace(words, ' '), at: match.index, capital: /^\p{Lu}/u.test(match[0]) }
      : [];
  }).toSorted((a, b) => Number(a.capital) - Number(b.capital) || a.at - b.at);
  const [first] = byWord;
  const mayBeLabel = byName.length === 0 && (first?.capital || /\b(?:button|field|link|icon|tab)$/i.test(phrase));
  const verb = [...byName, ...byWord];
  const label = [{ rest: phrase }];
  return mayBeLabel ? [...label, ...verb] : [...verb, ...label];
}

function read(
  draft: Draft,
  { kinds, rest }: Reading,
  pool: Command[],
  names: (command: Command) => string[],
): Command[] {
  const ofKind = pool.filter(({ name }) => kinds?.test(name) ?? true);
  const [quoted, ...moreQuoted] = quotedParts(rest);
  if (moreQuoted.length > 0 && /,| and /.test(rest)) return [];
  if (quoted === undefined && meaningful(rest).length === 0) {
    if (kinds || /^(?:step|command|action)s?$/i.test(rest.trim())) return ofKind;
  }
  const said = quoted === undefined ? rest : draft.wording.content(quoted);
  const isField = (command: Command): boolean => isTap(command) && fillingOf(draft.flow, command) !== undefined;
  if (kinds?.test('inputText')) {
    // Typing is named after its field, which the tap before it holds.
    const fields = bestNamed(pool.filter(isField), said, names).flatMap(
      (tap) => fillingOf(draft.flow, tap)?.at(-1) ?? [],
    );
    const typed = bestNamed(ofKind.filter(isTyping), said, names);
    return fields.length > 0 && (quoted === undefined || typed.length === 0) ? fields : typed;
  }
  const likely = /\b(?:field|box)\b/i.test(rest)
    ? ofKind.filter(isField)
    : /\bbutton\b/i.test(rest)
      ? ofKind.filter((command) => !isField(command))
      : ofKind;
  const found = bestNamed(likely, said, names);
  return found.length > 0 || /\bbutton\b/i.test(rest) ? found : bestNamed(ofKind, said, names);
}

/** The commands of `pool` that a phrase names by their kind, their text or id, or the comment above them. */
export function commandsNamed(draft: Draft, phrase: string, pool: Command[]): Command[] {
  // "The OTP is typed" names the same command as "typed OTP".
  const readings = readingsOf(
    phrase.replace(/^(.+) (?:is|are|was|has been) (typed|entered|tapped|clicked|pressed)$/i, '$2 $1'),
  );
  for (const reading of readings) {
    const found = read(draft, reading, pool, (command) => namesOf(draft, command));
    if (found.length > 0) return found;
  }
  const typing = readings.find(({ kinds }) => kinds?.test('inputText') ?? true);
  const valued = typing ? typingByValue(draft, typing.rest, pool) : [];
  if (valued.length > 0) return valued;
  // A comment speaks of a whole paragraph, so it picks a command only together with a kind.
  const [reading] = readings;
  return reading?.kinds && !reading.kinds.test('assertVisible')
    ? read(draft, reading, pool, (command) => headingOf(draft.flow, command))
    : [];
}
