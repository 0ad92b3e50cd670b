// Cuts a sentence into orders, each at its verb.
import { isActionWord, PLAIN_VERBS } from '@maestrosmith/language';
import { keywords } from '../grammar.ts';
import { FUNCTION_WORDS, textOf, type Token } from '../tokens.ts';
import { claimClauses, isStatement } from './claim-clauses.ts';
import { orderVerb } from './complements.ts';
import { Cursor } from './cursor.ts';
import type { Clause } from './forms.ts';
import { type AppWords, markTexts } from './marks.ts';
import { readPositions } from './noun-phrases.ts';
import { isKeyword } from './noun-words.ts';
import { readOrder } from './orders.ts';
import { partsOf } from './sentences.ts';
import type { Position } from './things.ts';

const opening = keywords({
  [`go ahead and|and|then|now|please|finally|also|next|first|just|simply|after that|afterwards|try to
    |user|the user|tester|the tester|i|you|we|should|will|has|have|has already`]: true,
});
const refraining = keywords({ "do not|don't": true });
const separator = keywords({ ',|and|then|, and|, then|and then|, and then|but|→|->|>': true });

function isVerbAt(tokens: Token[], at: number): boolean {
  const token = tokens[at];
  return (
    token !== undefined && (new Cursor(tokens).sees(orderVerb, at) || isActionWord(token.base) || token.word === 'turn')
  );
}

/** Where the next order starts, with the separator before it. */
function nextOrder(tokens: Token[], from: number): { end: number; start: number } | undefined {
  for (let end = from + 1, depth = 0; end < tokens.length; end++) {
    depth += Number(tokens[end]?.word === '(') - Number(tokens[end]?.word === ')');
    const cursor = new Cursor(tokens);
    cursor.at = end;
    if (depth > 0 || !cursor.take(separator)) continue;
    const start = cursor.at;
    while (cursor.take(opening));
    // In "quantity 2, rate 15" it is a field.
    const isField =
      !PLAIN_VERBS.has(cursor.peek()?.word ?? '') &&
      !cursor.sees(orderVerb) &&
      /^[\d"“':=]/.test(textOf(tokens.slice(cursor.at + 1)));
    if (!isField && isVerbAt(tokens, cursor.at) && /^\p{Ll}/u.test(cursor.peek()?.text ?? '')) return { end, start };
  }
  return undefined;
}

/** The things of "A > B" and "A, then B" each get the verb. So do those of "A and B", where it is in no label. */
function stopsOf(rest: Token[], isList: boolean, app: AppWords): Token[][] {
  const words = markTexts(rest, app, isKeyword).map(({ word }) => word);
  const namesSeveral =
    isList &&
    words.includes('and') &&
    words.every((word) => /^(?:and|the|on|then)$/.test(word) || (!FUNCTION_WORDS.has(word) && word !== '(')) &&
    words.lastIndexOf('on') <= 0;
  const separates = namesSeveral ? /^(?:,|and|then)$/ : /^(?:>|->|→|then)$/;
  const stops: Token[][] = [[]];
  for (const [at, token] of rest.entries())
    if (separates.test(token.word) && at > 0 && at < rest.length - 1) stops.push([]);
    else stops.at(-1)?.push(token);
  const trimmed = stops.map((stop) =>
    stop.slice(0, stop.findLastIndex(({ word }) => word !== ',' && word !== 'and') + 1),
  );
  return trimmed.filter(({ length }, at) => length > 0 || at === 0);
}

/** "In the dialog, the user": nothing where these words are no places. */
function frontedIn(tokens: Token[], app: AppWords): Position[] | undefined {
  const comma = tokens.findIndex(({ word }) => word === ',');
  const front = new Cursor(markTexts(comma < 0 ? tokens : tokens.slice(0, comma), app, isKeyword));
  const positions = readPositions(front);
  const subject = new Cursor(comma < 0 ? [] : tokens.slice(comma + 1));
  for (const each of [front, subject]) while (each.take(opening));
  return front.isDone && subject.isDone ? positions : undefined;
}

/** What is not typed or chosen needs no command. Not to tap is for the grammar, which checks that the control is there. */
function refrainingClauses(tokens: Token[], cursor: Cursor, app: AppWords): Clause[] | undefined {
  const undone = cursor.take(orderVerb);
  const after = nextOrder(tokens, cursor.at);
  const isOfOthers = tokens.some(({ word }) => /^(?:other|else|remaining)$/.test(word));
  if (!isOfOthers && undone !== 'type' && undone !== 'set' && undone !== 'choose') return undefined;
  if (!after)
    return tokens.some(({ word }) => /^(?:,|but|just|instead)$/.test(word)) ? undefined : [{ tokens, ways: [[]] }];
  // "Do not change it and save" may forbid both, so only a comma or a look goes on.
  const [next] = orderVerb(tokens.slice(after.start, after.start + 1));
  const goesOn = tokens[after.end]?.word === ',' || next === 'look' || next === 'check';
  return goesOn ? orderClauses(tokens.slice(after.start), app) : undefined;
}

/** What follows "verify". Nothing where it is only a thing to look at. */
function checkClauses(before: Token[], verb: Token, after: Token[], app: AppWords): Clause[] | undefined {
  const hasThat = /^(?:that|if|whether)$/.test(after[0]?.word ?? '');
  const said = after.slice(Number(hasThat || after[0]?.word === ':'));
  const [part, other] = partsOf(said, app);
  const only = part && !other && 'predicate' in part ? part : undefined;
  // "Verify that the prices are correct" leaves it to the expected result to say what they are.
  const isVague =
    only?.predicate.verb === 'correct' && !only.predicate.denied && only.objects.length + only.members.length === 0;
  if (isVague && only.subjects.every(({ label }) => !label))
    return [{ tokens: [verb, ...after], ways: [[{ kind: 'lookAt', target: {} }]] }];
  // 'Check "Tea"' and 'Confirm "Tea"' may tick or press it.
  const isOfText = verb.base !== 'check' && verb.base !== 'confirm' && only?.subjects[0]?.label?.quoted;
  return hasThat || isOfText || isStatement(said, app) ? claimClauses([...before, ...said], app) : undefined;
}

/** Nothing where the sentence does not start as an order does. */
export function orderClauses(tokens: Token[], app: AppWords): Clause[] | undefined {
  const cursor = new Cursor(tokens);
  // "Have a look" is the verb itself.
  while (cursor.peek(1)?.word !== 'a' && cursor.take(opening));
  const start = cursor.at;
  // "Without a date, tap Save" says what "Tap Save without a date" does.
  const comma = tokens.findIndex(({ word }) => word === ',');
  const tap = tokens.findIndex(
    (token, at) => at > start + 2 && orderVerb([token])[0] === 'tap' && !token.word.endsWith('ing'),
  );
  const pause = comma > 0 ? comma : tap;
  if (pause > 0 && cursor.takeWord('with', 'without', 'leaving')) {
    const main = tokens.slice(pause + Number(comma > 0));
    return main.some(({ word }) => word === ',')
      ? undefined
      : orderClauses([...main, ...tokens.slice(start, pause)], app);
  }
  if (cursor.take(refraining)) return refrainingClauses(tokens, cursor, app) ?? [{ tokens, ways: [] }];

  const followsPlace = ({ text }: Token, at: number): boolean =>
    at > start + 1 && /^\p{Ll}/u.test(text) && !/^(?:the|an?)$/.test(tokens[at - 1]?.word ?? '');
  const verbAt = tokens.findIndex((token, at) => (at === start || followsPlace(token, at)) && isVerbAt(tokens, at));
  const before = tokens.slice(start, verbAt);
  const fronted = verbAt < 0 ? undefined : frontedIn(before, app);
  const first = tokens[verbAt];
  if (!fronted || !first) return undefined;
  cursor.at = verbAt;
  const sort = cursor.take(orderVerb);
  const from = Math.max(cursor.at, verbAt + 1);
  const checks =
    sort === 'check' || first.base === 'confirm' ? checkClauses(before, first, tokens.slice(from), app) : undefined;
  if (checks) return checks;

  const next = nextOrder(tokens, from - 1);
  const rest = tokens.slice(from, next?.end);
  const hasStops = sort === 'go' || sort === 'tap' || sort === 'choose' || sort === 'on';
  const stops = hasStops ? stopsOf(rest, (sort === 'tap' || sort === 'on') && fronted.length === 0, app) : [rest];
  const verb = tokens.slice(verbAt, from);
  const own = stops.flatMap((stop, at) => readOrder({ verb, rest: stop, fronted: at === 0 ? fronted : [] }, app));
  const later = next ? tokens.slice(next.start) : [];
  return [...own, ...(next ? (orderClauses(later, app) ?? [{ tokens: later, ways: [] }]) : [])];
}
