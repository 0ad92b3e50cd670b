import {
  compareNames,
  effectOf,
  isSameName,
  isTellingWord,
  isTurningWord,
  nameWords,
  PLAIN_VERBS,
  type Role,
  roleOfWord,
  THING_WORDS,
  toWords,
} from '@maestrosmith/language';

/** How two identifiers are alike. Only `different` needs a label to bear it out. */
export type Likeness = 'same-words' | 'respelt' | 'screen-prefix' | 'different';

export interface Name {
  text: string;
  /** Without the words for the sort of widget. */
  words: string[];
  /** What its last word says that it is. */
  role?: Role;
}

export function nameOf(template: string): Name {
  const words = nameWords(template);
  const last = toWords(template).at(-1) ?? '';
  return { text: template, words, role: words.includes(last) ? undefined : roleOfWord(last) };
}

/** Equal for any two lists of words that `likenessOf` can call the same or respelt. */
export function roughKey(words: string[]): string {
  return words
    .map((word) => (/^\d/.test(word) ? word : [...new Set(word)].sort().join('')))
    .sort()
    .join(' ');
}

/** Gives nothing for names that cannot be one widget's, whatever else agrees. `place` is the words of their screen. */
export function likenessOf(a: Name, b: Name, place: ReadonlySet<string>): Likeness | undefined {
  if (a.words.length === 0 || b.words.length === 0 || (a.role && b.role && a.role !== b.role)) return undefined;
  if (isSameName(compareNames(a.text, b.text).relation))
    return a.words.every((word) => b.words.includes(word)) ? 'same-words' : 'respelt';
  const { relation } = compareNames(a.text, b.text, {
    mayOmit: ({ word, leading }) => leading && place.has(word) && !PLAIN_VERBS.has(word),
  });
  const onlyGrows = a.words.every((word) => b.words.includes(word)) || b.words.every((word) => a.words.includes(word));
  return isSameName(relation) && onlyGrows ? 'screen-prefix' : 'different';
}

function isSubject(word: string): boolean {
  return !roleOfWord(word) || THING_WORDS.has(word);
}

/** Whether two names are those of two controls, whatever their label. */
function contradict(a: Name, b: Name, isExplained: (word: string) => boolean): boolean {
  const { relation } = compareNames(a.text, b.text, { mayOmit: ({ word }) => isExplained(word) });
  if (relation === 'conflicting') return true;
  // Names with no word in common are merely unrelated, though "Save" is never "Delete".
  const onlyA = a.words.filter((word) => !b.words.includes(word));
  const onlyB = b.words.filter((word) => !a.words.includes(word));
  const acts = (words: string[]): boolean => words.some((word) => PLAIN_VERBS.has(word));
  const turns = (word: string): boolean => isTurningWord(word) || effectOf(word) === 'removes' || /^\d/.test(word);
  return (acts(onlyA) && acts(onlyB)) || [...onlyA, ...onlyB].some((word) => turns(word) && !isExplained(word));
}

/**
 * Whether a label that both widgets carry shows two different names to mean one thing.
 * It does not when the names tell them apart: each of several loans has a button that reads "Apply".
 */
export function labelBearsOut(a: Name, b: Name, label: string, place: ReadonlySet<string>): boolean {
  const labelWords = nameWords(label);
  const said = (word: string): boolean => labelWords.includes(word);
  if (contradict(a, b, said)) return false;

  const onlyA = a.words.filter((word) => !b.words.includes(word));
  const onlyB = b.words.filter((word) => !a.words.includes(word));
  const sharesWords = onlyA.length < a.words.length;
  // One subject in the place of another is another widget, whose label may simply have been copied.
  if (sharesWords && onlyA.some(isSubject) && onlyB.some(isSubject)) return false;

  const telling = labelWords.filter(isTellingWord);
  const explained = (word: string): boolean => said(word) || place.has(word);
  const isTheLabel = ({ words }: Name): boolean => words.some(said) && words.every(explained);
  // As `VerifyOtp` does for "Confirm OTP".
  const rewordsLabel = ({ words }: Name): boolean =>
    words.some((word) => telling.includes(word)) && words.every((word) => explained(word) || PLAIN_VERBS.has(word));
  return (sharesWords && telling.length > 0) || [a, b].some((name) => isTheLabel(name) || rewordsLabel(name));
}
