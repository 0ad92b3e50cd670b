// The closed classes of words that noun phrases are made with.
import { state } from '../claim-words.ts';
import { anyOf, keywords, type Parser, rule } from '../grammar.ts';
import { anyArea, count, kindNoun, ordinal, side } from '../targets.ts';
import { FUNCTION_WORDS, type Token } from '../tokens.ts';
import { adverb, auxiliary, verb } from './predicates.ts';
import { it, type Relation, type Thing } from './things.ts';

export const standIn = keywords<Thing['stands']>({
  'it|he|she|they|them': 'it',
  'this|that': 'app',
  "there|i|you|you're|we|user|the user|tester|the tester|a user": 'user',
  'app|the app|application|the application|system|the system': 'app',
});
export const determiner = keywords<Partial<Thing>>({
  'a|an|any|another|one more|some': { article: 'a' },
  'the|this|that|these|those|my|your|their': { article: 'the' },
  'all|all of|each|each of|every|every one of|each one of': { article: 'all' },
  'both|both of': { article: 'all', count: 2 },
  'no|none of|neither': { article: 'no' },
  'only|just|exactly': { only: true },
  'its|his|her': { article: 'the', positions: [{ relation: 'within', thing: it() }] },
  'new|newly added|newly created|just added': { isNew: true },
  same: { isSame: true },
  // These only point back to something that the case has met.
  [`added|created|saved|entered|typed|submitted|deleted|removed|chosen|picked|listed|displayed|shown|following
    |updated|edited|previously added|previously created|previously entered|previously saved
    |default|suggested|proposed|existing|current|respective|corresponding`]: {},
});
export const rank = anyOf<number>(ordinal, keywords({ 'top|topmost': 1, 'bottom|final': -1 }));
export const todaysDate = keywords({ "today 's date|the current date|current date|the date of today": true });
/** These open a clause about the thing before them, with no comma. */
export const goesOnWith = keywords({
  'starting with|starting at|starting from|beginning with|beginning at|asking|warning that|telling|prompting|showing|listing|displaying': true,
});
export const instead = keywords({ 'instead of|in place of|rather than': true });
export const naming = keywords({
  'titled|called|named|labelled|labeled|saying|reading|stating|that says|that reads|which says|with the text': true,
});
export const adjacent = keywords({ 'directly|right|immediately|just|straight': true });
export const nearness = anyOf<Relation>(
  side,
  keywords({
    'at|from|among|into': 'within',
    'against|alongside': 'beside',
    'ahead of|precede~|followed by': 'before',
    'follows|follow|preceded by': 'after',
  }),
);
export const listEnd = anyOf<1 | -1>(
  rule`(at|on) [the] ${keywords({ 'top|start|beginning': 1, 'bottom|end': -1 })} of`((end) => end),
);

/** A noun of the tables, in the singular or the plural. */
function inAnyNumber<Meaning>(parser: Parser<Meaning>): Parser<Meaning> {
  return (tokens) => {
    const last = tokens.at(-1);
    const isPlural = last !== undefined && last.word.endsWith('s') && last.base !== last.word;
    return [...parser(tokens), ...(isPlural ? parser([...tokens.slice(0, -1), { ...last, word: last.base }]) : [])];
  };
}

export const sortNoun = anyOf<Pick<Thing, 'kind' | 'area'>>(
  rule`${inAnyNumber(kindNoun)}`((kind) => ({ kind })),
  rule`${anyArea}`((area) => ({ area })),
);

/** Whether the reader has a meaning for a word. */
export function isKeyword(token: Token): boolean {
  const parsers = [standIn, determiner, sortNoun, auxiliary, adverb, verb, count, ordinal, state];
  return FUNCTION_WORDS.has(token.word) || parsers.some((parser) => parser([token]).length > 0);
}
