// Whether Claude's claims account for the words of an expected result that code can recognise in any wording.
import { captionKey, isNegation, toWords } from '@maestrosmith/language';
import { findQuotations, type Passage, readPassages, tokenize } from '@maestrosmith/steps';
import type { WrittenMove } from './schema.ts';

type Test = (claim: WrittenMove) => boolean;

const isPlaced =
  (...places: WrittenMove['place'][]): Test =>
  ({ place, do: kind }) =>
    places.includes(place) || ['error', 'noError', 'value'].includes(kind);
const isOrdered: Test = ({ ordinal, place }) =>
  ordinal !== 0 || ['header', 'footer', 'above', 'below', 'before', 'after'].includes(place);
const isNegative: Test = (claim) =>
  ['absent', 'gone', 'noError', 'state', 'dialogClosed', 'only'].includes(claim.do) ||
  claim.change === 'stays' ||
  /\b(?:no|not|nothing|empty|0)\b/i.test(`${claim.name} ${claim.text}`);

/** For each word that relates things, what a claim has to have. */
const RELATIONS = new Map<string, Test>([
  ['above', isPlaced('above', 'before')],
  ['below', isPlaced('below', 'after', 'within')],
  ['under', isPlaced('below', 'after', 'within')],
  ['beside', isPlaced('beside', 'left', 'right', 'within')],
  ['first', isOrdered],
  ['last', isOrdered],
  ['top', isOrdered],
  ['bottom', isOrdered],
  ['only', (claim) => ['only', 'absent', 'gone'].includes(claim.do) || (claim.do === 'shows' && claim.text !== '')],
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
    .filter((claim) => [claim.name, claim.text, claim.anchor].some((each) => captionKey(each) === captionKey(text)))
    .map((claim) =>
      ['absent', 'gone'].includes(claim.do) && captionKey(claim.name) === captionKey(text) ? 'absent' : 'shows',
    );
  return meant.some((kind) => !made.some((each) => each === kind));
}

/** The quotations, numbers and relations of an expected result that are in none of its claims. */
export function wordsLeftOut(expected: string, claims: WrittenMove[], caseText: string): string[] {
  const texts = claims.flatMap(({ name, text, anchor }) => [name, text, anchor]);
  // A list of three claims three.
  const counts = [claims.filter((claim) => claim.do === 'only').length, ...claims.map(({ ordinal }) => ordinal)];
  const words = [...toWords(texts.join(' ')), ...counts.filter((count) => count > 0).map(String)];
  const isClaimed = (quotation: string): boolean =>
    texts.some((text) => captionKey(text) === captionKey(quotation)) && !isTurnedRound(quotation, expected, claims);
  const tokens = tokenize(expected);
  return tokens.flatMap(({ text, quoted }, at) => {
    // What an action has named may only say whose value is meant, or which field's error.
    const isNeighbour =
      claims.some(({ element, anchor }) => element > 0 || anchor.startsWith('#')) &&
      findQuotations(caseText).some(({ inner }) => inner === text);
    if (quoted) return isClaimed(text) || (isNeighbour && claims.every((claim) => claim.name === '')) ? [] : text;
    // "The last 4 digits" are no position in a list, and are not shown as a 4.
    const isStretch = (from: number): boolean =>
      /^(?:first|last) \d+$/.test(`${tokens[from]?.word} ${tokens[from + 1]?.word}`);
    const isLeftOut = (word: string): boolean => {
      const test = isNegation(word) ? isNegative : RELATIONS.get(word);
      return !words.includes(word) && (test ? !claims.some(test) : /^\d/.test(word));
    };
    const isOfStretch =
      isStretch(at) || isStretch(at - 1) || (text.toLowerCase() === 'only' && (isStretch(at + 1) || isStretch(at + 2)));
    return !isOfStretch && toWords(text).some(isLeftOut) ? text : [];
  });
}
