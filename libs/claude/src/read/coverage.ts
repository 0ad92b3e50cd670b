// Whether Claude's claims account for the words of an expected result that code can recognise in any wording.
import { captionKey, isNegation, toWords } from '@maestrosmith/language';
import { CARDINALS, findQuotations, type Passage, readPassages, tokenize } from '@maestrosmith/steps';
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
  ['only', (claim) => ['only', 'state', 'noError'].includes(claim.do) || (claim.do === 'shows' && claim.text !== '')],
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

/** The captions of values that are claimed in another order than their numbers have in the case. */
function swappedCaptions(expected: string, claims: WrittenMove[]): string[] {
  const said = ` ${toWords(expected).join(' ')} `;
  const placeOf = (text: string): number => {
    const words = ` ${toWords(text).join(' ')} `;
    return said.indexOf(words) === said.lastIndexOf(words) ? said.indexOf(words) : -1;
  };
  const pairs = claims
    .filter(
      (claim) => claim.do === 'value' && claim.anchor === '' && placeOf(claim.name) >= 0 && placeOf(claim.text) >= 0,
    )
    .toSorted((a, b) => placeOf(a.name) - placeOf(b.name));
  return pairs.flatMap(({ name, text }, at) =>
    at > 0 && placeOf(text) < placeOf(pairs[at - 1]?.text ?? '') ? `which value ${name} has` : [],
  );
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
  const isNamed = (at: number): boolean =>
    /^\p{Lu}/u.test(tokens[at]?.text ?? '') && toWords(tokens[at]?.text ?? '').every((word) => words.includes(word));
  const leftOut = tokens.flatMap(({ text, word: own, quoted }, at) => {
    const isNextInList = /^\p{Lu}/u.test(text) && /^(?:,|and)$/.test(tokens[at - 1]?.word ?? '') && isNamed(at - 2);
    if (!quoted && isNextInList && !isNamed(at) && claims.every(({ element }) => element <= 0)) return text;
    // "Player 1" may be meant by the number of its element.
    const isOfLabel = /^\d+$/.test(own) && /^\p{Lu}/u.test(tokens[at - 1]?.text ?? '') && !tokens[at - 1]?.quoted;
    if (isOfLabel && claims.some(({ element }) => element > 0) && own.length < 3) return [];
    const spelt = CARDINALS.indexOf(own) + 1;
    if (spelt > 1 && claims.length < spelt && !words.includes(own) && !words.includes(String(spelt))) return text;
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
  return [...leftOut, ...swappedCaptions(expected, claims)];
}
