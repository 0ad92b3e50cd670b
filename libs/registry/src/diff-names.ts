import { PLAIN_VERBS, roleOfWord, STOP_WORDS, THING_WORDS, toWords, wordSet } from '@maestrosmith/language';

/** How two identifiers are alike. Only `different` needs a label to bear it out. */
export type Likeness = 'same-words' | 'respelt' | 'screen-prefix' | 'different';

/** At the end of a name these say what sort of widget it is, and nothing of its purpose. */
const SORT_WORDS = wordSet('button cta fab field input textfield textbox tf toggle switch checkbox widget');

/** One of these more or less makes another control: `Delete` and `DeleteAll`, `Password` and `NewPassword`. */
const TURNING_WORDS = wordSet(`all not no non un on off in out up down from to new old current first last next previous
  back min max left right start end confirm cancel delete remove clear reset discard undo reject decline deny disable
  again more other`);

/** A label of only these and verbs fits many controls. */
const PLAIN_WORDS = wordSet('ok yes no now here more go view see learn detail all it started');

export interface Name {
  /** Without the words for the sort of widget. */
  words: string[];
  sort?: string;
  /** What splitting into words loses, though it tells `zoom+` from `zoom-`. */
  signs: string;
  /** Also lost, though `DeleteItem` is not `DeleteItems`. */
  plurals: number;
}

export function nameOf(template: string): Name {
  const words = toWords(template);
  let sort: string | undefined;
  while (words.length > 1 && SORT_WORDS.has(words.at(-1) ?? '')) sort = roleOfWord(words.pop()) ?? sort;
  if (words.length > 1 && words[0] === 'button') sort = roleOfWord(words.shift());
  const signs = template.replace(/(?<=[\p{L}\p{N}$])-(?=[\p{L}\p{N}$])|[\p{L}\p{M}\p{N}_.:/\s]/gu, '');
  return {
    words,
    sort,
    signs,
    plurals: template.match(/(?<![su])s(?!\p{Ll})|(?<=\p{Lu}{2})(?<![SU])S(?!\p{L})/gu)?.length ?? 0,
  };
}

/** Equal for any two lists of words that `likenessOf` can call the same or respelt. */
export function roughKey(words: string[]): string {
  return words
    .map((word) => (/^\d/.test(word) ? word : [...new Set(word)].sort().join('')))
    .sort()
    .join(' ');
}

/** `SaveAccount` is `account_save`. No other order is free: `UsdToInr` is not `InrToUsd`. */
function verbFirst(words: string[]): string[] {
  const last = words.at(-1) ?? '';
  const onlyVerb = PLAIN_VERBS.has(last) && words.filter((word) => PLAIN_VERBS.has(word)).length === 1;
  return onlyVerb ? [last, ...words.slice(0, -1)] : words;
}

/** A doubled letter or two swapped ones. Any other single letter can make another word: contact, contract. */
function isRespelling(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 6 || /^\d/.test(a)) return false;
  if (a.replace(/(.)\1/g, '$1') === b.replace(/(.)\1/g, '$1')) return true;
  const at = a.split('').findIndex((letter, index) => letter !== b[index]);
  return at > 0 && b === a.slice(0, at) + a.charAt(at + 1) + a.charAt(at) + a.slice(at + 2);
}

function addsPlace(short: string[], long: string[], place: ReadonlySet<string>): boolean {
  const prefix = long.slice(0, long.length - short.length);
  return (
    prefix.every((word) => place.has(word) && !PLAIN_VERBS.has(word) && !TURNING_WORDS.has(word)) &&
    long.slice(prefix.length).join(' ') === short.join(' ')
  );
}

/** Gives nothing for names that cannot be one widget's, whatever else agrees. `place` is the words of their screen. */
export function likenessOf(a: Name, b: Name, place: ReadonlySet<string>): Likeness | undefined {
  if (a.signs !== b.signs || (a.sort && b.sort && a.sort !== b.sort)) return undefined;
  if (a.words.length === 0 || b.words.length === 0) return undefined;
  if (a.words.length !== b.words.length) {
    const [short, long] = a.words.length < b.words.length ? [a, b] : [b, a];
    return addsPlace(short.words, long.words, place) ? 'screen-prefix' : 'different';
  }
  const [first, second] = [verbFirst(a.words), verbFirst(b.words)];
  const changed = first.flatMap((word, at) => (word === second[at] ? [] : [[word, second[at] ?? ''] as const]));
  if (changed.length <= 1 && changed.every(([was, is]) => isRespelling(was, is)))
    return a.plurals !== b.plurals ? undefined : changed.length === 0 ? 'same-words' : 'respelt';
  return [...first].sort().join(' ') === [...second].sort().join(' ') ? undefined : 'different';
}

function isSubject(word: string): boolean {
  return !roleOfWord(word) || THING_WORDS.has(word);
}

/** Whether the words that only one name or the other has make them two controls, whatever their label. */
function contradict(onlyA: string[], onlyB: string[], label: ReadonlySet<string>): boolean {
  const unsaid = [...onlyA, ...onlyB].filter((word) => !label.has(word));
  const acts = (words: string[]): boolean => words.some((word) => PLAIN_VERBS.has(word));
  if (unsaid.some((word) => TURNING_WORDS.has(word) || /^\d/.test(word))) return true;
  if (onlyA.length === 0 || onlyB.length === 0) return acts(unsaid);
  const [roleA, roleB] = [onlyA, onlyB].map((words) => roleOfWord(words.at(-1)));
  return (acts(onlyA) && acts(onlyB)) || (!!roleA && !!roleB && roleA !== roleB);
}

/**
 * Whether a label that both widgets carry shows two different names to mean one thing.
 * It does not when the names tell them apart: each of several loans has a button that reads "Apply".
 */
export function labelBearsOut(a: Name, b: Name, labelWords: string[], place: ReadonlySet<string>): boolean {
  const label = new Set(labelWords);
  const said = (word: string): boolean => label.has(word);
  const onlyA = a.words.filter((word) => !b.words.includes(word));
  const onlyB = b.words.filter((word) => !a.words.includes(word));
  if (contradict(onlyA, onlyB, label)) return false;

  const sharesWords = onlyA.length < a.words.length;
  // One subject in the place of another is another widget, whose label may simply have been copied.
  if (sharesWords && onlyA.some(isSubject) && onlyB.some(isSubject)) return false;

  const telling = labelWords.filter((word) => ![PLAIN_VERBS, PLAIN_WORDS, STOP_WORDS].some((set) => set.has(word)));
  const explained = (word: string): boolean => said(word) || place.has(word);
  const isTheLabel = ({ words }: Name): boolean => words.some(said) && words.every(explained);
  // As `RequestOtp` does for "Get OTP".
  const rewordsLabel = ({ words }: Name): boolean =>
    words.some((word) => telling.includes(word)) && words.every((word) => explained(word) || PLAIN_VERBS.has(word));
  return (sharesWords && telling.length > 0) || [a, b].some((name) => isTheLabel(name) || rewordsLabel(name));
}
