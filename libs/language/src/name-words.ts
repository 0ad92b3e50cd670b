import { readName } from './name.ts';
import { isVerb } from './turning.ts';
import { effectOf, PLAIN_VERBS } from './verbs.ts';
import { isCodeWord, isWidgetWord } from './widget-words.ts';
import { wordSet } from './word-set.ts';
import { STOP_WORDS } from './words.ts';

/** A label may have these or not: "Pay now", "Go to my orders". */
const PADDING = wordSet('to my our please now here go view see');

/** Labels of only these and verbs stand on many controls of one app: "Learn more", "Got it". */
const STOCK_WORDS = wordSet('ok yes no more detail all it started');

/** Whether a word says nothing of what a control is for. In a label, "link" and "key" may well do so. */
export function isFillerWord(word: string, inIdentifier: boolean): boolean {
  return PADDING.has(word) || (inIdentifier && (isWidgetWord(word) || isCodeWord(word)));
}

/** Whether a word of a label helps to tell its control from others, as "loan" does and "apply" does not. */
export function isTellingWord(word: string): boolean {
  return (
    !PLAIN_VERBS.has(word) &&
    effectOf(word) !== 'shows' &&
    ![PADDING, STOCK_WORDS, STOP_WORDS].some((set) => set.has(word))
  );
}

/** The words and numerals of a name as `compareNames` reads them: each as the usual one of its synonyms. */
export function nameWords(name: string): string[] {
  return readName(name).terms.flatMap(({ word }) => (/^[\p{L}\p{N}]/u.test(word) ? word : []));
}

/** Those of `nameWords` that are no filler, if there are any. */
export function meaningWords(name: string): string[] {
  const words = nameWords(name);
  const meant = words.filter((word) => !isFillerWord(word, true));
  return meant.length > 0 ? meant : words;
}

/** What a name says that its control does. The "order" of "Cancel order" is not among it. */
export function verbsOf(name: string): string[] {
  const verbs = readName(name).terms.filter((term) => isVerb(term) && !PADDING.has(term.word));
  return verbs.map(({ word }) => word).filter((word, at) => at === 0 || PLAIN_VERBS.has(word));
}
