// A wording with variables, and whether a sentence is one of its kind.
import { wordSet } from '@maestrosmith/language';
import { FUNCTION_WORDS, sentencesOf, type Token } from '../tokens.ts';

/** A word, a number or a sign. In scripts that are written without spaces, each character is one. */
const PIECE =
  /\$\{[A-Za-z_]\w*\}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}])+|\p{N}+|\S/gu;
const VARIABLE = /^\$\{(\w+)\}$/;
const ARTICLES = wordSet('a an the');
/** Function words that are values when they stand alone. */
const POSITIONS = wordSet('on off up down no');
const CLAUSE_MARKS = wordSet(', ; . & → -> >');
const FINAL_STOP = /^[.!。]$/;

export interface Unit {
  /** As it is compared. Empty for an empty quotation. */
  key: string;
  /** The word or quotation that it is part of, and its place in that one's text. */
  token: Token;
  start: number;
  end: number;
  opensToken: boolean;
  endsToken: boolean;
}

type Slot = { key: string } | { variable: string; isInText: boolean; opensWord: boolean; endsWord: boolean };

export interface Wording {
  slots: Slot[];
  variables: string[];
  /** The keys of its fixed words. */
  words: string[];
  /** The same for wordings that match the same sentences. */
  shape: string;
}

/** Quotation marks and the final stop leave no unit. */
export function unitsOf(tokens: Token[]): Unit[] {
  const units = tokens.flatMap((token): Unit[] => {
    const pieces = [...token.text.matchAll(PIECE)];
    if (pieces.length === 0)
      return token.quoted ? [{ key: '', token, start: 0, end: 0, opensToken: true, endsToken: true }] : [];
    return pieces.map(({ 0: piece, index }, at) => ({
      key: piece.normalize('NFKC').toLowerCase().replace('’', "'"),
      token,
      start: index,
      end: index + piece.length,
      opensToken: at === 0,
      endsToken: at === pieces.length - 1,
    }));
  });
  const last = units.at(-1);
  if (!last || last.token.quoted || !FINAL_STOP.test(last.key)) return units;
  units.pop();
  return units.map((unit, at) => (at === units.length - 1 ? { ...unit, endsToken: true } : unit));
}

/** Sentences as one run of tokens, with a stop between them whatever parted them. */
export function joinSentences(sentences: Token[][]): Token[] {
  return sentences.flatMap((sentence, at) => {
    const [first] = sentence;
    return at > 0 && first ? [{ ...first, text: '.', word: '.', quoted: false }, ...sentence] : sentence;
  });
}

export function readWording(text: string): Wording {
  const slots = unitsOf(joinSentences(sentencesOf(text))).map(({ key, token, start, end, ...edges }): Slot => {
    const variable = VARIABLE.exec(token.text.slice(start, end))?.[1];
    if (variable === undefined) return { key };
    const isInText = token.quoted && !(edges.opensToken && edges.endsToken);
    return { variable, isInText, opensWord: edges.opensToken, endsWord: edges.endsToken };
  });
  return {
    slots,
    variables: slots.flatMap((slot) => ('variable' in slot ? slot.variable : [])),
    words: slots.flatMap((slot) => ('key' in slot ? slot.key : [])),
    shape: JSON.stringify(slots.map((slot) => ('key' in slot ? slot.key : null))),
  };
}

/** One way to match the first slots to the first units. `last` is where its last value lies. */
interface Way {
  last?: { first: Unit; final: Unit; before: Way };
  isAmbiguous: boolean;
}

/** A value that has begun. */
interface Opening {
  first: Unit;
  before: Way;
  isAmbiguous: boolean;
}

function either<Item extends { isAmbiguous: boolean }>(a: Item | undefined, b: Item | undefined): Item | undefined {
  return a && b ? { ...a, isAmbiguous: true } : (a ?? b);
}

/** A word that relates things would be lost in a value: in "ada and open the cart", or in "Milk twice". */
function endsBareValue({ token: { word } }: Unit): boolean {
  return CLAUSE_MARKS.has(word) || (FUNCTION_WORDS.has(word) && !ARTICLES.has(word));
}

/** From the ways that end at each place, those that do so after one more value. One pass, as open values are merged. */
function afterValue(
  ways: (Way | undefined)[],
  units: Unit[],
  slot: Extract<Slot, { variable: string }>,
): (Way | undefined)[] {
  const next: (Way | undefined)[] = [undefined];
  let open: Opening | undefined;
  for (const [at, unit] of units.entries()) {
    const { token, opensToken, endsToken } = unit;
    const before = ways[at];
    const fresh = before && { first: unit, before, isAmbiguous: before.isAmbiguous };
    const [mayOpen, mayEnd] = token.quoted
      ? [opensToken || slot.isInText, endsToken || slot.isInText]
      : [opensToken || !slot.opensWord, endsToken || !slot.endsWord];
    if (opensToken && (token.quoted || units[at - 1]?.token.quoted)) open = undefined;
    let ending: Opening | undefined;
    if (!token.quoted && endsBareValue(unit)) {
      open = undefined;
      ending = POSITIONS.has(token.word) ? fresh : undefined;
    } else {
      // "A valid user" describes a value, and is none.
      const describes = !token.quoted && ARTICLES.has(token.text);
      ending = open = either(open, mayOpen && !describes ? fresh : undefined);
    }
    next.push(ending && mayEnd ? { last: { ...ending, final: unit }, isAmbiguous: ending.isAmbiguous } : undefined);
  }
  return next;
}

function textBetween(first: Unit, final: Unit): string {
  const { token } = first;
  if (!token.quoted) return token.source.slice(token.start + first.start, final.token.start + final.end);
  return token.text.slice(first.opensToken ? 0 : first.start, final.endsToken ? undefined : final.end);
}

/**
 * The values of a wording's variables in a sentence, as they were written. Nothing if it does not fit, or fits in two
 * ways. The time grows with the sentence's length times the wording's.
 */
export function matchWording({ slots, variables }: Wording, units: Unit[]): Map<string, string> | undefined {
  let ways: (Way | undefined)[] = [{ isAmbiguous: false }];
  for (const slot of slots) {
    const earlier = ways;
    ways =
      'key' in slot
        ? [undefined, ...units.map(({ key }, at) => (key === slot.key ? earlier[at] : undefined))]
        : afterValue(earlier, units, slot);
    if (!ways.some(Boolean)) return undefined;
  }
  const way = ways[units.length];
  if (!way || way.isAmbiguous) return undefined;
  const texts: string[] = [];
  for (let { last } = way; last; { last } = last.before) texts.unshift(textBetween(last.first, last.final));
  const values = new Map(variables.map((name, at) => [name, texts[at] ?? '']));
  return variables.every((name, at) => values.get(name) === texts[at]) ? values : undefined;
}
