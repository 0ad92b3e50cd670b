// Whether Claude's claims account for the words of an expected result that code can recognise in any wording.
import { isNegation, toWords } from '@maestrosmith/language';
import { type Passage, readPassages, tokenize } from '@maestrosmith/steps';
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
  ['above', isPlaced('above')],
  ['below', isPlaced('below', 'within')],
  ['under', isPlaced('below', 'within')],
  ['beside', isPlaced('beside', 'left', 'right', 'within')],
  ['first', isOrdered],
  ['last', isOrdered],
  ['top', isOrdered],
  ['bottom', isOrdered],
  ['only', (claim) => claim.do === 'shows' && claim.text !== ''],
]);

/** What the rules read a passage to claim of a text, where they can read it. */
function claimsAbout(text: string, passage: Passage | undefined): string[] {
  const [reading] =
    passage?.readings.filter(({ moves }) =>
      moves.every((move) => move.kind === 'check' && ['shows', 'absent'].includes(move.claim.kind)),
    ) ?? [];
  const own = (reading?.moves ?? []).flatMap((move) =>
    move.kind === 'check' && 'target' in move.claim && move.claim.target.name === text ? move.claim.kind : [],
  );
  return reading ? [...own, ...claimsAbout(text, reading.rest)] : [];
}

/** Whether Claude has a quotation show where the case plainly has it absent, or the other way round. */
function isTurnedRound(text: string, expected: string, claims: WrittenMove[]): boolean {
  const meant = readPassages(expected, 'expected').flatMap((passage) => claimsAbout(text, passage));
  const made = claims
    .filter(({ name }) => name.toLowerCase() === text.toLowerCase())
    .map((claim) => (['absent', 'gone'].includes(claim.do) ? 'absent' : 'shows'));
  return meant.some((kind) => !made.some((each) => each === kind));
}

/** The quotations, numbers and relations of an expected result that are in none of its claims. */
export function wordsLeftOut(expected: string, claims: WrittenMove[]): string[] {
  const texts = claims.flatMap(({ name, text, anchor }) => [name, text, anchor]);
  const words = toWords(texts.join(' '));
  return tokenize(expected).flatMap(({ text, quoted }) => {
    if (quoted)
      return texts.some((each) => each.toLowerCase() === text.toLowerCase()) && !isTurnedRound(text, expected, claims)
        ? []
        : text;
    const isLeftOut = (word: string): boolean => {
      const test = isNegation(word) ? isNegative : RELATIONS.get(word);
      return !words.includes(word) && (test ? !claims.some(test) : /^\d/.test(word));
    };
    return toWords(text).some(isLeftOut) ? text : [];
  });
}
