import { PLAIN_VERBS } from './verbs.ts';
import { isCodeWord, type Role, roleOfWord, THING_WORDS } from './widget-words.ts';
import { wordSet } from './word-set.ts';

/** Verbs that also describe a piece of data: "confirm password", "start date". */
const DESCRIBING_VERBS = wordSet('confirm start book pay report request');
const DATA_WORDS = wordSet('password pin email number amount date time name reason holder expiry cvv');

/** "Card" is the thing in `BlockCard` and `CardNumber`, and the sort of widget in `offer_card`. */
function namesAThing(words: string[], at: number): boolean {
  const [before = '', word = '', after = ''] = [words[at - 1], words[at], words[at + 1]];
  return THING_WORDS.has(word) && (PLAIN_VERBS.has(before) || DATA_WORDS.has(after) || roleOfWord(after) === 'field');
}

/** The role that the words of an identifier suggest. */
export function roleFromName(words: string[]): Role | undefined {
  const roles = words.map((word, at) => (namesAThing(words, at) ? undefined : roleOfWord(word)));
  const named = roles.at(-1) ?? roles.find((role) => role && role !== 'display');
  if (named) return named;
  const holdsData = DATA_WORDS.has(words.at(-1) ?? '');
  const acts = words.some((word) => PLAIN_VERBS.has(word) && !(holdsData && DESCRIBING_VERBS.has(word)));
  return acts || words[0] === 'view' ? 'button' : undefined;
}

/** The words of an identifier without those that only name a sort of widget. */
export function specificWords(words: string[]): string[] {
  return words.filter((word, at) => namesAThing(words, at) || (!roleOfWord(word) && !isCodeWord(word)));
}
