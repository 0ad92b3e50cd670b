import { controlSafety } from './control-safety.ts';
import type { Name, Term } from './name.ts';
import { effectOf, PLAIN_VERBS } from './verbs.ts';
import { wordSet } from './word-set.ts';

const NEGATIONS = 'no non not never none un without cannot cant couldnt didnt doesnt dont isnt wont';
const EXTENTS = 'all everything only other another more less partial min max minimum maximum forever permanently sub';
const POSITIONS = 'first last next previous back old new current start end left right off out later again repeat';
const ALTERNATIVES = 'as with anyway guest draft copy template default';
const OUTCOMES = 'error failed success empty invalid warning';

/** One of these more or less makes another control: "Delete" and "Delete all", "Password" and "New password". */
const TURNING_WORDS = wordSet([NEGATIONS, EXTENTS, POSITIONS, ALTERNATIVES, OUTCOMES].join(' '));
const NEGATION_WORDS = wordSet(NEGATIONS);

/** These turn a name at either end ("Zoom in", "To date"), and only link its words in the middle ("Add to cart"). */
const PARTICLES = wordSet('in on up down to from');
const CONJUNCTIONS = wordSet('and or then +');

/** Takes a word as `toWords` gives it. */
export function isTurningWord(word: string): boolean {
  return TURNING_WORDS.has(word);
}

export function isNegation(word: string): boolean {
  return NEGATION_WORDS.has(word);
}

/** Whether a word turns a name by itself, whatever the others are. */
export function turnsAlone({ terms }: Name, term: Term): boolean {
  if (PARTICLES.has(term.word)) return term === terms[0] || term === terms.at(-1);
  return isTurningWord(term.word) || isTurningWord(term.written);
}

export function isNumeral({ word }: Term): boolean {
  return /^\p{N}/u.test(word);
}

export function isWord({ word }: Term): boolean {
  return /^\p{L}/u.test(word);
}

export function isVerb({ word, plural }: Term): boolean {
  return !plural && effectOf(word) !== undefined;
}

/** "Lock" and "Unlock", "Send" and "Resend". */
export function hasPrefixedForm(terms: Term[], others: Term[]): boolean {
  const plain = new Set(others.flatMap(({ word, written }) => [word, written]));
  return terms.some(({ word }) => plain.has(/^(?:un|non|dis|de|in|re)(\p{L}{3,})$/u.exec(word)?.[1] ?? '\0'));
}

function verbTurns(name: Name, term: Term, before: Term | undefined): boolean {
  if (before && CONJUNCTIONS.has(before.word)) return true;
  // Any form's button may be called so: `login_submit`.
  if (before && isVerb(before) && term.word === 'submit') return false;
  // After a verb comes its object: "Cancel order".
  if (before) return PLAIN_VERBS.has(term.word) || !(isVerb(before) || before.word === 'my');
  // "View orders" is the way to the orders, and "Select country" is the country's field.
  if (effectOf(term.word) === 'shows') return controlSafety({ kinds: [], names: [name.text] }) !== 'safe';
  return effectOf(term.word) !== 'chooses';
}

/** Whether the terms that only this name has make it mean something else than the other. */
export function turnsMeaning(name: Name, own: ReadonlySet<Term>, other: Name): boolean {
  const { terms } = name;
  const otherHasWords = other.terms.some(isWord);
  const mayGainNumber = otherHasWords && !other.terms.some(isNumeral);
  // "Address 2" is another address, where "Cart (2)" and "Pay $25" only state a count or an amount.
  const isNumbered = /\p{L}[ _.#-]{0,2}\p{N}+$/u.test(name.text);
  const last = terms.length - 1;
  return terms.some((term, at) => {
    if (!own.has(term)) return false;
    const next = terms[at + 1];
    if (isNumeral(term)) return !mayGainNumber || (at === last && isNumbered) || name.isIdentifier;
    if (!isWord(term)) {
      if (!otherHasWords) return true;
      if ([terms[at - 1], next].some((beside) => beside && isNumeral(beside))) return !mayGainNumber;
      // The plus of "+ Add" is an icon, like the arrow of "Next →".
      return /[-+#%]/.test(term.word) && !(at === 0 && !name.isIdentifier);
    }
    return turnsAlone(name, term) || (isVerb(term) && verbTurns(name, term, terms[at - 1]));
  });
}
