import { LONGEST_WORDING, usualWord, usualWording } from './synonyms.ts';
import { isActionWord } from './verbs.ts';
import { certaintyOf, roleOfWord, type Sort, sortOfWord } from './widget-words.ts';
import { singular, spellingKey } from './word-forms.ts';
import { wordSet } from './word-set.ts';
import { captionKey, joinCompounds, plainLetters, WORD_OR_NUMBER } from './words.ts';

/** A word, a numeral or a sign of a name. */
export interface Term {
  /** As the name has it, in lower case. */
  written: string;
  /** In the singular, and the usual one of its synonyms. */
  word: string;
  /** Equal for terms that mean the same. */
  key: string;
  plural: boolean;
}

/** A label or an identifier, read for comparison. */
export interface Name {
  text: string;
  caption: string;
  isIdentifier: boolean;
  /** Without articles, and without the words for the sort of widget. */
  terms: Term[];
  sort?: Sort;
  /** The word that gave `sort`, where it may also be meant as a thing: the "link" of `copy_link`. */
  doubtfulSort?: { term: Term; leading: boolean };
  /** The same name word by word, where `terms` reads several as one wording: "Send code" as "get otp". */
  literal?: Name;
}

const ARTICLES = wordSet('a an the');

/** A dash is a minus before a number and at the end. Elsewhere it only joins or parts words. */
const MINUS = /(?<![\p{L}\p{N}])-(?=\p{Sc}?\p{N})|-(?=\)?$)/u;
const PART_OF_NUMBER = /(?<=\p{N})[/:](?=\p{N})|(?<![\p{L}\p{N}.])\.(?=\p{N})/u;
const TOKEN = new RegExp(`${WORD_OR_NUMBER.source}|${MINUS.source}|${PART_OF_NUMBER.source}|[\\p{S}%#&]`, 'gu');

/** One step compares a few hundred names with each other, so most have been read before. */
const CACHE_SIZE = 5000;
const LONGEST_CACHED = 200;
const cache = new Map<string, Name>();

function tokensOf(text: string): string[] {
  const plain = plainLetters(text)
    .replace(/(?<!\p{L})e2e(?!\p{L})/gu, 'test')
    .replace(/[−–]/g, '-')
    .replace(/(?<=\d),(?=\d{3}(?!\d))|\ufe0f/g, '')
    .trim();
  const tokens = /[\p{L}\p{N}]/u.test(plain) ? plain.match(TOKEN) : plain.match(/\S/gu);
  const words = joinCompounds(tokens ?? []).map((token) => (token === '&' ? 'and' : token));
  // The "A" of "Plan A" is no article.
  return words.filter((word, at) => !ARTICLES.has(word) || at === words.length - 1);
}

function termOf(written: string): Term {
  const one = singular(written);
  const word = usualWord(one);
  return { written, word, key: spellingKey(word), plural: one !== written };
}

/** The usual wording of the terms from `start` on, and how many of them it stands for. */
function wordingAt(terms: Term[], start: number, longest: number): { usual: Term[]; length: number } {
  for (let length = Math.min(longest, terms.length - start); length > 0; length--) {
    const said = terms.slice(start, start + length);
    const usual = usualWording(said.map(({ word }) => word).join(' '))?.split(' ');
    if (!usual) continue;
    // "Save changes" stands for a verb, which has no plural.
    const plural = said.at(-1)?.plural === true && (length === 1 || usual.length > 1 || !isActionWord(usual[0] ?? ''));
    const written = said.map((term) => term.written);
    return {
      length,
      usual: usual.map((word, at) => ({
        written: usual.length === length ? (written[at] ?? word) : written.join(' '),
        word,
        key: spellingKey(word),
        plural: plural && at === usual.length - 1,
      })),
    };
  }
  return { usual: terms.slice(start, start + 1), length: 1 };
}

function withUsualWordings(terms: Term[], longest: number): Term[] {
  const reworded: Term[] = [];
  for (let at = 0; at < terms.length;) {
    const { usual, length } = wordingAt(terms, at, longest);
    reworded.push(...usual);
    at += length;
  }
  return reworded;
}

/** Takes the words for the sort of widget off the end of a name, and off the start of an identifier. */
function splitOffSort(all: Term[], isIdentifier: boolean): Pick<Name, 'terms' | 'sort' | 'doubtfulSort'> {
  const terms = [...all];
  const isSure = (term: Term | undefined): boolean => certaintyOf(term?.word) === 'always' && !term?.plural;
  let sort: Sort | undefined;
  while (terms.length > 1 && isSure(terms.at(-1))) sort = sortOfWord(terms.pop()?.word);
  if (isIdentifier && terms.length > 1 && isSure(terms[0])) sort = sortOfWord(terms.shift()?.word);
  const first = terms[0];
  const last = terms.at(-1);
  if (sort || !first || !last || terms.length === 1) return { terms, sort };

  const isLikely = (term: Term): boolean => certaintyOf(term.word) === 'often' && !term.plural;
  const before = terms.at(-2)?.word ?? '';
  const isObject = isActionWord(usualWording(before) ?? before) || roleOfWord(last.word) === 'display';
  if (isLikely(last) && (isIdentifier || !isObject))
    return { terms: terms.slice(0, -1), sort: sortOfWord(last.word), doubtfulSort: { term: last, leading: false } };
  // At the start, "link" and "switch" are verbs.
  if (isIdentifier && isLikely(first) && ['tab', 'display'].includes(roleOfWord(first.word) ?? ''))
    return { terms: terms.slice(1), sort: sortOfWord(first.word), doubtfulSort: { term: first, leading: true } };
  return { terms };
}

export function readName(text: string): Name {
  const known = cache.get(text);
  if (known) return known;
  const isIdentifier = !/[\s(]/.test(text.trim());
  const { terms, sort, doubtfulSort } = splitOffSort(tokensOf(text).map(termOf), isIdentifier);
  const caption = captionKey(text.normalize('NFC'));
  const literal = { text, caption, isIdentifier, terms: withUsualWordings(terms, 1), sort, doubtfulSort };
  const reworded = withUsualWordings(terms, LONGEST_WORDING);
  const isLiteral =
    reworded.length === literal.terms.length && reworded.every(({ key }, at) => key === literal.terms[at]?.key);
  const name = isLiteral ? literal : { ...literal, terms: reworded, literal };
  if (cache.size >= CACHE_SIZE) cache.clear();
  if (text.length <= LONGEST_CACHED) cache.set(text, name);
  return name;
}
