// Finds the app's own texts in a sentence, so that only the words around them are left to explain.
import { baseForm } from '@maestrosmith/language';
import { textOf, type Token } from '../tokens.ts';

/** The words of the screens that a case has seen, and what it has typed. */
export interface AppWords {
  /** Whether it is a whole text or name of one of those screens. */
  shows(text: string): boolean;
  wasTyped(text: string): boolean;
  /** Whether the word is in any of them. One that is not can only be the tester's own. */
  uses(word: string): boolean;
  /** Whether it is the app's word for a sort of item, as "recipe" is where a button adds one. */
  hasSort(word: string): boolean;
  /** The one item of the present screen whose name ends in these words: "Herbal hair oil" for "hair oil". */
  itemEndingIn(words: string[]): string | undefined;
  /** The one message that has all these words. With none, the one that says that a list is empty. */
  messageWith(words: string[]): string | undefined;
}

/** A word, or a run of words that is a text. `name` is one that only its capitals mark as a text. */
export interface Mark extends Token {
  literal?: 'quoted' | 'known' | 'name' | 'number';
}

const MAX_TEXT_TOKENS = 14;
const PARTS = /^\(|\)$|['’]s$/u;
const NUMBER = /^[^\p{L}\d(]{0,3}\d/u;
const SIGN = /^[\p{Sc}%°]$/u;

function slice(token: Token, from: number, to: number): Token {
  const text = token.text.slice(from, to);
  const word = text.toLowerCase().replaceAll('’', "'");
  return { ...token, text, word, base: baseForm(word), start: token.start + from, end: token.start + to };
}

/** Brackets and the "'s" of a possessive are words of their own. */
export function withBracketsApart(tokens: Token[]): Token[] {
  return tokens.flatMap((token): Token[] => {
    const found = token.quoted || token.text.length < 2 ? null : PARTS.exec(token.text);
    const cut = found ? found.index || 1 : 0;
    if (!found || found[0] === token.text) return [token];
    return withBracketsApart([slice(token, 0, cut), slice(token, cut, token.text.length)]);
  });
}

function joined(run: Token[], literal: Mark['literal']): Mark[] {
  const end = run.at(-1)?.end ?? 0;
  return run.slice(0, 1).map((first) => ({ ...first, text: textOf(run), word: '', base: '', end, literal }));
}

const isEdge = (token: Token | undefined): boolean => /^[,:()>]$/.test(token?.word ?? ',');

/** How many tokens from here are a text of the app. Lower-case words may be one only by chance. */
function knownAt(tokens: Token[], at: number, app: AppWords, isKeyword: (token: Token) => boolean): number {
  const first = tokens[at];
  if (!first || isEdge(first)) return 0;
  const isMarked = !/^[\p{Ll}'’-]+$/u.test(first.text);
  for (let size = Math.min(MAX_TEXT_TOKENS, tokens.length - at); size > 0; size--) {
    const run = tokens.slice(at, at + size);
    const text = textOf(run);
    const isBalanced = text.includes('(') === text.includes(')');
    if (run.some(({ quoted }) => quoted) || /[,:>]$/.test(text) || !isBalanced) continue;
    if (app.wasTyped(text) && !run.every(isKeyword)) return size;
    const mayBeChance = isMarked ? at === 0 && run.every(isKeyword) : size === 1 || run.some(isKeyword);
    if (!mayBeChance && app.shows(text)) return size;
  }
  return 0;
}

/** `isKeyword` tells the words that the reader has a meaning for. */
export function markTexts(given: Token[], app: AppWords, isKeyword: (token: Token) => boolean): Mark[] {
  const tokens = withBracketsApart(given);
  const known = (at: number): number => knownAt(tokens, at, app, isKeyword);
  const isName = (token?: Token): boolean =>
    token?.quoted === false && /^\p{Lu}/u.test(token.text) && token.text !== 'I';
  const marks: Mark[] = [];
  for (let at = 0, token = tokens[0]; token; token = tokens[at]) {
    let size = known(at);
    let literal: Mark['literal'] = size > 0 ? 'known' : undefined;
    if (!literal && NUMBER.test(token.word) && !/^\d+(?:st|nd|rd|th)$/.test(token.word)) {
      literal = 'number';
      size = SIGN.test(tokens[at + 1]?.word ?? '') ? 2 : 1;
    } else if (!literal && isName(token) && (at > 0 || (isName(tokens[1]) && !isKeyword(token)))) {
      literal = 'name';
      for (size = 1; isName(tokens[at + size]) && known(at + size) === 0;) size++;
    } else if (!literal && /^[+\-−×÷=*/<✓✕]$/u.test(token.word) && token.word !== '=') [literal, size] = ['name', 1];
    if (token.quoted) marks.push({ ...token, literal: 'quoted' });
    else marks.push(...(literal ? joined(tokens.slice(at, at + size), literal) : [token]));
    at += token.quoted ? 1 : size || 1;
  }
  return marks;
}
