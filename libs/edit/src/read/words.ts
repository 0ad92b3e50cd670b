// The parts that orders are made of, in the notation of the pipeline's grammar.
import { anyOf, CARDINALS, keywords, type Parser, rule, single } from '@maestrosmith/steps';
import type { Phrase, Place, Value } from './plan.ts';

export const CHANGE =
  'change~|replace~|update~|set~|rename~|switch|swap|correct|modify|edit|convert|turn|fix|substitute';
export const ADD = 'add~|insert~|append|include|put';
export const REMOVE = 'remove~|delete~|drop|take out|get rid of|strip';
export const FLOW = 'it|this|the flow|this flow|the test|this test|flow|test';
const MAX_SPAN_WORDS = 7;

export const phrase: Parser<Phrase> = (tokens) => [tokens];
export const word = single(({ text }) => text);

/** As it was written. The tokens need not be neighbours. */
export function said(tokens: Phrase): string {
  const gapBefore = (at: number): string => (at === 0 || tokens[at - 1]?.end === tokens[at]?.start ? '' : ' ');
  return tokens.map(({ source, start, end }, at) => gapBefore(at) + source.slice(start, end)).join('');
}

export function isQuoted(tokens: Phrase): boolean {
  return tokens.length === 1 && tokens[0]?.quoted === true;
}

/** The inside of a quotation, or else the words as they were written. */
export function contentOf(tokens: Phrase): string {
  return isQuoted(tokens) ? (tokens[0]?.text ?? '') : said(tokens);
}
export const content: Parser<string> = (tokens) => [contentOf(tokens)];

export interface Cut<Meaning> {
  meaning: Meaning;
  span: Phrase;
  rest: Phrase;
}

/** Each run of words that a parser can read, with the words around it. The earliest first, and of those the longest. */
export function cuts<Meaning>(tokens: Phrase, parser: Parser<Meaning>): Cut<Meaning>[] {
  const found: Cut<Meaning>[] = [];
  for (let start = 0; start < tokens.length; start++)
    for (let end = Math.min(tokens.length, start + MAX_SPAN_WORDS); end > start; end--) {
      const span = tokens.slice(start, end);
      for (const meaning of parser(span)) found.push({ meaning, span, rest: tokens.toSpliced(start, end - start) });
    }
  return found;
}

export function saying(notation: string): Parser<true> {
  return rule`${notation}`(() => true);
}

/** Tells whether a phrase has one of these runs of words outside its quotations. */
export function mentions(runs: string): (tokens: Phrase) => boolean {
  const parser = saying(`(${runs})`);
  return (tokens) => cuts(tokens, parser).length > 0;
}

/** Takes these runs of words off both ends of a phrase. */
export function trimming(leading: string, trailing = leading): (tokens: Phrase) => Phrase {
  const shorter = anyOf(
    rule`(${leading}) ${phrase}`((rest) => rest),
    rule`${phrase} (${trailing})`((rest) => rest),
  );
  const trim = (tokens: Phrase): Phrase => {
    const [rest] = shorter(tokens);
    return rest ? trim(rest) : tokens;
  };
  return trim;
}

/** "A, B and C". */
export function itemsOf(tokens: Phrase): Phrase[] {
  const items: Phrase[] = [[]];
  for (const token of tokens)
    if ([',', 'and', '&'].includes(token.word)) items.push([]);
    else items.at(-1)?.push(token);
  return items.filter(({ length }) => length > 0);
}

const DURATION = /^([\d,]{1,9}(?:\.\d+)?|[a-z]+(?=[- ]))[- ]?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?)?$/;
/** A number with no unit is in milliseconds from here on, and below it in seconds. */
const FEWEST_BARE_MS = 500;

/** In milliseconds. */
export const duration: Parser<number> = (tokens) => {
  const [, amount = '', unit = ''] = DURATION.exec(tokens.map((token) => token.word || '"').join(' ')) ?? [];
  const spelled = /^an?$/.test(amount) ? 1 : amount === 'thirty' ? 30 : CARDINALS.indexOf(amount) + 1;
  const size = /^\d/.test(amount) ? Number(amount.replaceAll(',', '')) : spelled || NaN;
  const isInMs = /^(?:ms|milli)/.test(unit) || (unit === '' && size >= FEWEST_BARE_MS);
  return Number.isNaN(size) ? [] : [Math.round(size * (isInMs ? 1 : unit.startsWith('m') ? 60_000 : 1000))];
};

export const side = keywords({
  'before|prior to': 'before',
  'after|following': 'after',
});
const edge = keywords({ 'start|beginning|top|first': 'start', 'end|bottom|last|final': 'end' });
const RIGHT = '[right|just|immediately|directly]';

export const place = anyOf<Place>(
  rule`(at|to) the [very] ${edge} [of the flow|of the test]`((end) => ({ edge: end })),
  rule`as the ${edge} (step|command) [of the flow|of the test]`((end) => ({ edge: end })),
  rule`${RIGHT} ${side} ${phrase}`((where, anchor) => ({ side: where, anchor })),
  rule`between ${phrase} and ${phrase}`((anchor) => ({ side: 'after', anchor })),
);

export const places = anyOf<Place[]>(
  rule`before and after ${phrase}`((anchor) => [
    { side: 'before', anchor },
    { side: 'after', anchor },
  ]),
  rule`${place} [,] and ${place}`((one, other) => [one, other]),
  rule`${place}`((one) => [one]),
);

const VAGUE = /^(?:(?:an?|the|some|any|another) \p{Ll}+|something|anything|whatever|(?:in)?valid |wrong |make |work)/u;
const runsOn = (tokens: Phrase): boolean =>
  tokens.some(({ text }, at) => at > 0 && /^(?:if|when|unless|before|after|instead|but|then|only|so)$/.test(text));

function valueOf(tokens: Phrase, as?: Value['as']): Value {
  const text = contentOf(tokens);
  const isVague = !isQuoted(tokens) && (VAGUE.test(text) || runsOn(tokens) || tokens.some(({ quoted }) => quoted));
  return { text, phrase: tokens, as, isVague };
}

const values = anyOf<Value>(
  rule`[use|using] [the|a|an] [widget|element|new] (id|identifier|eventname) [selector] [:|of] ${phrase}`((tokens) =>
    valueOf(tokens, 'id'),
  ),
  rule`[use|using|say|read] [the|a] (text|label|value) [selector] [:] ${phrase}`((tokens) => valueOf(tokens, 'text')),
  rule`[a|an] (empty|blank) [string|value]`(() => ({ text: '', phrase: [], isVague: false })),
  // In lower case only, as "Read more" is a label.
  rule`${single(({ text }) => /^(?:use|say|read|be)$/.test(text) || undefined)} ${phrase}`((_verb, tokens) =>
    /^\p{Ll}+$/u.test(said(tokens.slice(0, 1))) ? { ...valueOf(tokens), isVague: true } : valueOf(tokens),
  ),
);

export function readValue(tokens: Phrase): Value {
  return values(tokens)[0] ?? valueOf(tokens);
}
