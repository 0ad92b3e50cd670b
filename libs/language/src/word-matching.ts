// Which words of an element's old wording are in its new one.
import { deedOf, isSameDeed } from './deeds.ts';
import { areKindred, isKnownWording, LONGEST_KINDRED } from './kindred.ts';
import { verbOfParticiple } from './message-kinds.ts';
import { type Name, readName, type Term } from './name.ts';
import { PLAIN_VERBS } from './verbs.ts';
import { baseForm } from './word-forms.ts';
import { wordSet } from './word-set.ts';

/** One wording of a comparison. */
export interface Side {
  name: Name;
  /** The terms that nothing in the other stands for. */
  own: Term[];
}

export interface Matching {
  was: Side;
  now: Side;
  /** The last term of each pair of wordings that stand for each other. */
  pairs: [Term, Term][];
}

const BEFORE_A_VERB = wordSet('and please lets');

/** What a term says is done, or has been. The "order" of "Cancel order" is a thing. */
export function verbAt({ terms }: Name, term: Term): string | undefined {
  const { written, word, plural } = term;
  const before = terms[terms.indexOf(term) - 1];
  const acts = !plural && (!before || BEFORE_A_VERB.has(before.written) || PLAIN_VERBS.has(written));
  return verbOfParticiple(written) ?? (acts ? [written, word].find(deedOf) : undefined);
}

function sideOf(text: string): Side {
  const read = readName(text);
  const name = read.literal ?? read;
  return { name, own: name.terms };
}

const wordingOf = (span: Term[]): string => span.map(({ written }) => written).join(' ');

function spansOf({ name, own }: Side, length: number): Term[][] {
  return name.terms
    .map((_term, at) => name.terms.slice(at, at + length))
    .filter((span) => span.length === length && span.every((term) => own.includes(term)))
    .filter((span) => length === 1 || isKnownWording(wordingOf(span)));
}

/** "Predict" and "Prediction", and not "Save" and "Saved". */
function shareStem(a: string, b: string): boolean {
  const stemOf = (word: string): string => word.replace(/(?<=\p{L}{4})(?:at)?(?:ions?|ional|ments?|e)$/u, '');
  return stemOf(a) === stemOf(b);
}

/** Phrases first. Then equal words, so that no kindred one takes their place. */
export function matchWords(oldText: string, newText: string, isLabel: boolean): Matching {
  const matching: Matching = { was: sideOf(oldText), now: sideOf(newText), pairs: [] };
  const { was, now, pairs } = matching;
  const take = (oldLength: number, newLength: number, fits: (a: Term[], b: Term[]) => boolean): void => {
    const others = spansOf(now, newLength);
    for (const span of others.length > 0 ? spansOf(was, oldLength) : []) {
      if (!span.every((term) => was.own.includes(term))) continue;
      const other = others.find((each) => each.every((term) => now.own.includes(term)) && fits(span, each));
      if (!other) continue;
      was.own = was.own.filter((term) => !span.includes(term));
      now.own = now.own.filter((term) => !other.includes(term));
      pairs.push([span.at(-1), other.at(-1)] as [Term, Term]);
    }
  };
  const takeWords = (fits: (a: Term, b: Term) => boolean): void =>
    take(1, 1, ([a], [b]) => a !== undefined && b !== undefined && fits(a, b));
  const isNewPhrase = (a: string, b: string): boolean =>
    areKindred(a, b) && !(wordingOf(was.name.terms).includes(b) && wordingOf(now.name.terms).includes(a));
  for (let oldLength = LONGEST_KINDRED; oldLength > 0; oldLength--)
    for (let newLength = LONGEST_KINDRED; newLength > (oldLength === 1 ? 1 : 0); newLength--)
      take(oldLength, newLength, (a, b) => isNewPhrase(wordingOf(a), wordingOf(b)));
  takeWords((a, b) => a.written === b.written);
  takeWords((a, b) => {
    const [verb, other] = [verbAt(was.name, a), verbAt(now.name, b)];
    const isSameTense = a.written.endsWith('ed') === b.written.endsWith('ed');
    return verb !== undefined && other !== undefined && isSameTense && isSameDeed(verb, other);
  });
  takeWords((a, b) => areKindred(a.written, b.written) || shareStem(a.written, b.written));
  // In a sentence "matching" is "match". A button's "Following" is a state.
  if (!isLabel)
    takeWords((a, b) => baseForm(a.written) === baseForm(b.written) && deedOf(baseForm(a.written)) === undefined);
  return matching;
}
