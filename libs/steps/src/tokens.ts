import { baseForm, isActionWord, wordSet } from '@maestrosmith/language';
import { findQuotations } from './quotations.ts';

/** A word, a quotation or a mark of punctuation. */
export interface Token {
  /** As written. For a quotation, what is inside it. */
  text: string;
  /** In lower case, for the grammar. It is empty for a quotation, so that no rule looks inside one. */
  word: string;
  base: string;
  quoted: boolean;
  /** Its place in `source`. */
  start: number;
  end: number;
  source: string;
}

/** The closed classes of English. They relate things, so none may vanish into a value or a guessed label. */
export const FUNCTION_WORDS = wordSet(`a an the this that these those it its them their his her my your our
  all any some each every both either neither other another such same only just also even more less most than
  no not never none nothing without except instead unless if when while whether until before after once twice
  and or but then so because as like which who whose whom where what how
  in into inside within on onto at to from of for with by via using through between about over under beneath below above
  among underneath across along around towards toward upon per till ahead besides nor although though however
  near outside anymore anywhere somewhere elsewhere there next beside behind against out off up down is are was were be been has have had do does should will must can`);

const ABBREVIATIONS = wordSet('no ref e.g i.e mr mrs ms dr st approx incl');
const PIECE = /\n|→|[^\s→]+/g;
const LIST_NUMBER = /^(\d{1,3})[.)]$/;
const BULLET = /^[-*•]$/;

function tokenAt(source: string, start: number, end: number, inner?: string): Token {
  const text = inner ?? source.slice(start, end);
  const bare = text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/(?<=\p{L})[!?]{1,3}$/u, '');
  const word = inner === undefined ? bare : '';
  return { text, word, base: baseForm(word), quoted: inner !== undefined, start, end, source };
}

function wordsBetween(source: string, from: number, to: number): Token[] {
  return [...source.slice(from, to).matchAll(PIECE)].flatMap(({ 0: piece, index }) => {
    const start = from + index;
    const end = start + piece.length;
    const stem = piece.slice(0, -1);
    const keepsItsStop = stem.endsWith('.') || ABBREVIATIONS.has(stem.toLowerCase().replace(/^\(/, ''));
    const endsInMark = stem !== '' && (/[,;:]$/.test(piece) || (piece.endsWith('.') && !keepsItsStop));
    if (!endsInMark) return tokenAt(source, start, end);
    return [tokenAt(source, start, end - 1), tokenAt(source, end - 1, end)];
  });
}

export function tokenize(source: string): Token[] {
  const parts: Token[][] = [];
  let from = 0;
  for (const { start, end, inner } of findQuotations(source)) {
    parts.push(wordsBetween(source, from, start), [tokenAt(source, start, end, inner)]);
    from = end;
  }
  return [...parts.flat(), ...wordsBetween(source, from, source.length)];
}

/** Neighbouring tokens as the tester wrote them. */
export function textOf(tokens: Token[]): string {
  const [first] = tokens;
  return first?.source.slice(first.start, tokens.at(-1)?.end) ?? '';
}

/** Tokens as one name or value. They need not be neighbours, and runs of spaces survive only within quotes. */
export function phraseOf(tokens: Token[]): string {
  return tokens.map(({ text, start }, at) => (at === 0 || tokens[at - 1]?.end === start ? text : ` ${text}`)).join('');
}

function endsSentence(token: Token, next: Token | undefined): boolean {
  return !token.quoted && /\p{L}[!?]$/u.test(token.text) && next?.quoted === false && /^\p{Lu}/u.test(next.text);
}

/** How many tokens from here are the next number of a list, which counts from the start of the text or of a line. */
function listNumberAt(tokens: Token[], at: number, expected: number | undefined): { size: number; number: number } {
  const word = tokens[at]?.word ?? '';
  const size = tokens[at + 1]?.word === '.' ? 2 : 1;
  const number = Number(LIST_NUMBER.exec(size === 2 ? `${word}.` : word)?.[1]);
  const opensLine = at === 0 || tokens[at - 1]?.word === '\n';
  const isMarker = (opensLine ? number >= 0 : number === expected) && at + size < tokens.length;
  return { size: isMarker ? size : 0, number };
}

/** The sentences of a text, without their stops, bullets and list numbers. */
export function sentencesOf(source: string): Token[][] {
  const tokens = tokenize(source);
  const sentences: Token[][] = [[]];
  let nextNumber: number | undefined;
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    const marker = listNumberAt(tokens, at, nextNumber);
    const isBullet = BULLET.test(token.word) && (at === 0 || tokens[at - 1]?.word === '\n');
    if (marker.size > 0) {
      nextNumber = marker.number + 1;
      at += marker.size - 1;
    }
    const isStop = marker.size > 0 || isBullet || ['.', ';', '\n'].includes(token.word);
    if (!isStop) sentences.at(-1)?.push(token);
    if (isStop || endsSentence(token, tokens[at + 1])) sentences.push([]);
  }
  return sentences.filter(({ length }) => length > 0);
}

/** Code can weigh a model's reading of a step only in English. */
export function isEnglish(text: string): boolean {
  return tokenize(text).some(
    ({ word }) => /^(?:the|is|are|and|with|of|should|it|for|from|on)$/.test(word) || isActionWord(word),
  );
}
