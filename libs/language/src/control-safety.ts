import { effectOf, isCommittingWord } from './verbs.ts';
import { wordSet } from './word-set.ts';
import { STOP_WORDS, toWords } from './words.ts';

/** Whether a tap that nobody asked for, such as a second one, can do harm. Callers treat `unknown` as unsafe. */
export type ControlSafety = 'safe' | 'unsafe' | 'unknown';

/** What is known of a control, from the screen, the registry or a selector. */
export interface ControlFacts {
  /** Roles and kinds. */
  kinds: string[];
  /** Its identifiers and captions. */
  names: string[];
}

const UNSAFE_KINDS = wordSet('toggle switch checkbox radio slider submit stepper chip');
const SAFE_KINDS = wordSet('tab field textfield input');

/** "Open" and "show" do more than display these. */
const NOT_MERELY_SHOWN = wordSet(`account deposit fd ticket position trade dispute case claim issue request loan
  door gate lock locker barrier valve trunk shift till drawer box pack chest gift reward new now more less password pin
  balance live online offline premium pro ad`);
const PLACES = wordSet(`setting detail history profile help about home dashboard menu info information overview summary
  faq support preference term privacy policy license licence inbox notification statement activity library feed
  search explore page screen tab nav navigation us condition`);
/** Words that may stand before a place, as in "Order history", without making it an action. */
const QUALIFIERS = wordSet(`account order payment transaction transfer purchase app user card loan product item trip
  security general advanced main more center centre contact bottom top bar side drawer`);
/** Words that may stand beside "back" in the name of a way back, unlike those of "Back up" and "Call me back". */
const BACK_WORDS = wordSet('back go navigate arrow chevron left header toolbar appbar');
/** Only those sorts of widget that say nothing of safety, unlike "tab" and "switch". */
const WIDGET_WORDS = wordSet('button icon link tile row item label text attempt tap click');

function judgeName(name: string): ControlSafety {
  // Flutter adds a tab's position to its label.
  if (/\btab \d+ of \d+$/i.test(name.trim())) return 'safe';
  const all = toWords(name);
  const words = all.filter((word) => !WIDGET_WORDS.has(word) && !STOP_WORDS.has(word));
  const [first, ...rest] = words;
  if (first === undefined || words.every((word) => /^\d/.test(word)))
    return /^\s*[\d+*#.−-]\s*$/.test(name) ? 'unsafe' : 'unknown';
  if (words.some((word) => UNSAFE_KINDS.has(word) || word === 'keypad' || word === 'digit')) return 'unsafe';
  if (words.every((word) => PLACES.has(word) || QUALIFIERS.has(word)) && PLACES.has(words.at(-1) ?? '')) return 'safe';
  const isPlace = (word: string): boolean => PLACES.has(word) || QUALIFIERS.has(word);
  if (words.includes('back') && words.every((word) => BACK_WORDS.has(word) || isPlace(word)))
    return all.includes('up') || all.includes('this') ? 'unknown' : 'safe';
  if (first === 'back' && all[1] !== 'to') return 'unknown';
  // What is opened with an article is made, as in "Open an ISA".
  if (first === 'open' && ['a', 'an', 'another'].includes(all[1] ?? '')) return 'unsafe';
  if (effectOf(first) === 'shows') {
    const joined = all.includes('and') || /[&/+]/.test(name);
    // After the verb, "order" and "transfer" are things to look at.
    if (rest.some((word) => isCommittingWord(word) && (joined || !QUALIFIERS.has(word)))) return 'unsafe';
    if (PLACES.has(rest.at(-1) ?? '')) return 'safe';
    const opens = first === 'open' || first === 'show' || (first === 'go' && !all.includes('to'));
    if (opens && rest.some((word) => NOT_MERELY_SHOWN.has(word))) return 'unsafe';
    // "Go" alone submits.
    return first === 'go' && !all.includes('to') && rest[0] !== 'back' ? 'unknown' : 'safe';
  }
  if (words.some(isCommittingWord)) return 'unsafe';
  // An identifier names its screen first, as in "cart_back", where a caption is a phrase.
  const endsAsWay = words.at(-1) === 'back' ? !/\s/.test(name.trim()) : words.at(-1) === 'tab' && first !== 'new';
  return ['nav', 'tab'].includes(first) || endsAsWay ? 'safe' : 'unknown';
}

/** A control is safe only if all that it does is open, show, go back, switch tab or take focus. */
export function controlSafety({ kinds, names }: ControlFacts): ControlSafety {
  const kindWords = kinds.flatMap(toWords);
  if (kindWords.some((word) => UNSAFE_KINDS.has(word))) return 'unsafe';
  if (kindWords.some((word) => SAFE_KINDS.has(word))) return 'safe';
  const verdicts = names.map(judgeName);
  if (verdicts.includes('unsafe')) return 'unsafe';
  return verdicts.includes('safe') ? 'safe' : 'unknown';
}
