// Whether Claude's claims account for the words of an expected result that code can recognise in any wording.
import { isNegation, toWords } from '@maestrosmith/language';
import { tokenize } from '@maestrosmith/steps';
import type { WrittenMove } from './schema.ts';

type Test = (claim: WrittenMove) => boolean;

const isPlaced =
  (...places: WrittenMove['place'][]): Test =>
  ({ place, do: kind }) =>
    places.includes(place) || kind === 'error' || kind === 'noError';
const isOrdered: Test = ({ ordinal, place }) => ordinal !== 0 || place === 'header' || place === 'footer';
const isNegative: Test = (claim) => ['absent', 'gone', 'noError', 'state', 'dialogClosed'].includes(claim.do);

/** For each word that relates things, what a claim has to have. */
const RELATIONS = new Map<string, Test>([
  ['above', isPlaced('above', 'below')],
  ['below', isPlaced('above', 'below', 'within')],
  ['under', isPlaced('above', 'below', 'within')],
  ['beside', isPlaced('beside', 'left', 'right', 'within')],
  ['first', isOrdered],
  ['last', isOrdered],
  ['top', isOrdered],
  ['bottom', isOrdered],
  ['only', (claim) => claim.do === 'shows' && claim.text !== ''],
]);

/** The quotations, numbers and relations of an expected result that are in none of its claims. */
export function wordsLeftOut(expected: string, claims: WrittenMove[]): string[] {
  const texts = claims.flatMap(({ name, text, anchor }) => [name, text, anchor]);
  const words = toWords(texts.join(' '));
  return tokenize(expected).flatMap(({ text, quoted }) => {
    if (quoted) return texts.some((each) => each.toLowerCase().includes(text.toLowerCase())) ? [] : text;
    const isLeftOut = (word: string): boolean => {
      const test = isNegation(word) ? isNegative : RELATIONS.get(word);
      return !words.includes(word) && (test ? !claims.some(test) : /^\d/.test(word));
    };
    return toWords(text).some(isLeftOut) ? text : [];
  });
}
