// The second reader, for a live app. It starts from the app's texts in the sentence, and then explains each other word.
import { isActionWord } from '@maestrosmith/language';
import { claims, isOfChange, statement } from '../claims.ts';
import { keywords } from '../grammar.ts';
import type { Voice } from '../passage.ts';
import type { Claim, Move, Passage } from '../plan.ts';
import { sentencesOf, textOf, type Token } from '../tokens.ts';
import { withAllAccountedFor } from './accounting.ts';
import { factsOf } from './facts.ts';
import type { Clause } from './forms.ts';
import { type AppWords, Cursor, markTexts, withBracketsApart } from './marks.ts';
import { orderVerb, readOrder } from './orders.ts';
import { auxiliary, verb } from './predicates.ts';
import { setUpClauses } from './set-up.ts';
import { readStatements } from './statements.ts';
import { isKeyword, readPositions } from './things.ts';

const MAX_TOKENS = 80;

const opening = keywords({
  'go ahead and|and|then|now|please|finally|also|next|first|just|simply|after that|afterwards|user|the user|tester|the tester|i|you|we|should|will|has|have|has already|try to': true,
});
const refraining = keywords({ "do not|don't": true });
const separator = keywords({ ',|and|then|, and|, then|and then|, and then|but|→|->|>': true });

const checksOf = (found: Claim[]): Move[] => found.map((claim) => ({ kind: 'check', claim }));

/** A clause with no ways ends the chain, as what follows it cannot be done. A claim with none is only left unproven. */
function chain(clauses: Clause[], text: string): Passage {
  const [first, ...later] = clauses;
  if (!first) return { text, readings: [] };
  const words = textOf(first.tokens) || text;
  const rest = later.length > 0 ? chain(later, textOf(later.flatMap(({ tokens }) => tokens))) : undefined;
  const readings = first.ways.map((moves) => ({ text: words, moves, rest }));
  return { text, readings };
}

function claimClauses(tokens: Token[], app: AppWords): Clause[] {
  const parts = readStatements(markTexts(tokens, app, isKeyword));
  const clauses = parts.flatMap((part): Clause[] => {
    const own = tokens.filter(
      ({ start, end }) => end > (part.marks[0]?.start ?? 0) && start < (part.marks.at(-1)?.end ?? 0),
    );
    const facts = 'predicate' in part ? withAllAccountedFor(part, factsOf(part, app)) : [claims(own)];
    const mayBeOld = !isOfChange(own);
    const said = facts.length === 1 ? statement(own) : [];
    return facts.map((fact, at) => ({
      tokens: own,
      ways: [
        ...fact.map((found) =>
          found.map((claim) => ({ ...claim, mayBeOld: (mayBeOld || at > 0) && claim.kind !== 'screen' })),
        ),
        ...said,
      ].map(checksOf),
    }));
  });
  // What is understood comes first, so that it is asserted.
  return [...clauses.filter(({ ways }) => ways.length > 0), ...clauses.filter(({ ways }) => ways.length === 0)];
}

function isStatement(tokens: Token[], app: AppWords): boolean {
  const [part] = readStatements(markTexts(tokens, app, isKeyword));
  return (
    part !== undefined &&
    'predicate' in part &&
    auxiliary(part.marks.slice(0, 1)).length === 0 &&
    (part.predicate.finite === true || part.marks.some((mark) => mark.word.endsWith('s') && verb([mark]).length > 0))
  );
}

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
    if (isVerbAt(tokens, cursor.at) && /^\p{Ll}/u.test(cursor.peek()?.text ?? '')) return { end, start };
  }
  return undefined;
}

/** The things of "A > B" and "A, then B" each get the verb. */
function stopsOf(rest: Token[], separates = /^(?:>|->|→|then)$/): Token[][] {
  const stops: Token[][] = [[]];
  for (const [at, token] of rest.entries())
    if (separates.test(token.word) && at > 0 && at < rest.length - 1) stops.push([]);
    else stops.at(-1)?.push(token);
  return stops
    .map((stop) => stop.slice(0, stop.findLastIndex(({ word }) => word !== ',' && word !== 'and') + 1))
    .filter(({ length }) => length > 0);
}

/** "The keys 9 and 5", where "and" is in no label and no bracket. */
function namesSeveral(tokens: Token[], app: AppWords): boolean {
  const words = markTexts(tokens, app, isKeyword).map(({ word }) => word);
  return words.includes('and') && !words.includes('between') && !words.includes('(');
}

function orderClauses(tokens: Token[], app: AppWords): Clause[] | undefined {
  const cursor = new Cursor(tokens);
  while (!cursor.sees(orderVerb) && cursor.take(opening));
  // "Without a date, tap Save" says what "Tap Save without a date" does.
  const pause = tokens.findIndex(({ word }) => word === ',');
  if (/^(?:with|without|leaving)$/.test(cursor.peek()?.word ?? '') && pause > 0)
    return orderClauses([...tokens.slice(pause + 1), ...tokens.slice(cursor.at, pause)], app);
  // What is left undone needs no command. Not to tap something is for the grammar, which checks that it is there.
  const undone = cursor.attempt(() => cursor.take(refraining) && cursor.take(orderVerb));
  if (undone) {
    const after = nextOrder(tokens, cursor.at);
    const isOfInput = undone === 'type' || undone === 'set' || undone === 'choose';
    // "Do not change it and save" may forbid both, so only a look or a comma goes on.
    const goesOn =
      after &&
      (tokens[after.end]?.word === ',' ||
        /^(?:look|check)$/.test(orderVerb(tokens.slice(after.start, after.start + 1))[0] ?? ''));
    return isOfInput && goesOn
      ? orderClauses(tokens.slice(after.start), app)
      : [{ tokens, ways: isOfInput && !after ? [[]] : [] }];
  }
  // A place may stand before the verb.
  const verbAt = isVerbAt(tokens, cursor.at)
    ? cursor.at
    : tokens.findIndex(
        (token, at) =>
          at > cursor.at + 1 &&
          isVerbAt(tokens, at) &&
          /^\p{Ll}/u.test(token.text) &&
          !/^(?:the|an?)$/.test(tokens[at - 1]?.word ?? ''),
      );
  if (verbAt < 0) return undefined;
  const before = tokens.slice(cursor.at, verbAt);
  const comma = before.findIndex(({ word }) => word === ',');
  const front = new Cursor(markTexts(comma < 0 ? before : before.slice(0, comma), app, isKeyword));
  const fronted = readPositions(front);
  const between = new Cursor(comma < 0 ? [] : before.slice(comma + 1));
  for (const each of [front, between]) while (each.take(opening));
  if (!front.isDone || !between.isDone) return undefined;

  cursor.at = verbAt;
  const order = cursor.take(orderVerb);
  const verbTokens = tokens.slice(verbAt, Math.max(cursor.at, verbAt + 1));
  const from = verbAt + verbTokens.length;
  const isCheck = order === 'check' || verbTokens[0]?.base === 'confirm';
  if (isCheck) {
    const hasThat = /^(?:that|if|whether)$/.test(tokens[from]?.word ?? '');
    const said = tokens.slice(from + Number(hasThat || tokens[from]?.word === ':'));
    // "Verify that the prices are correct" leaves it to the expected result to say what they are.
    const [part, other] = readStatements(markTexts(said, app, isKeyword));
    const only = part && !other && 'predicate' in part ? part : undefined;
    const isVague = only && only.predicate.verb === 'correct' && !only.predicate.denied;
    if (isVague && only.objects.length + only.members.length === 0 && only.subjects.every(({ label }) => !label))
      return [{ tokens, ways: [[{ kind: 'lookAt', target: {} }]] }];
    if (
      hasThat ||
      isStatement(said, app) ||
      (verbTokens[0]?.base !== 'check' && order === 'check' && only?.subjects[0]?.label?.quoted)
    )
      return claimClauses([...before, ...said], app);
  }
  const next = nextOrder(tokens, from - 1);
  const rest = tokens.slice(from, next?.end);
  const stops = order === 'go' || order === 'tap' || order === 'choose' ? stopsOf(rest) : [rest];
  if (stops.length === 0) stops.push([]);
  const readEach = (parts: Token[][]): Clause[] =>
    parts.flatMap((part, at) => readOrder(verbTokens, part, at === 0 ? fronted : [], app));
  const whole = readEach(stops);
  const isList = (order === 'tap' || order === 'on') && fronted.length === 0 && namesSeveral(rest, app);
  const own = isList ? readEach(stopsOf(rest, /^(?:,|and|then)$/)) : whole;
  const later = next ? tokens.slice(next.start) : [];
  return [...own, ...(next ? (orderClauses(later, app) ?? [{ tokens: later, ways: [] }]) : [])];
}

/** Reads one sentence. With no readings it is not understood. */
export function reread(text: string, voice: Voice, app: AppWords): Passage {
  const [sentence = []] = sentencesOf(text);
  const tokens = withBracketsApart(sentence);
  if (tokens.length > MAX_TOKENS) return { text, readings: [] };
  const isCheck = orderVerb(tokens.slice(0, 1))[0] === 'check' || tokens[0]?.word === 'make';
  const orders = voice !== 'expected' || isCheck ? orderClauses(tokens, app) : undefined;
  const setUp = voice === 'precondition' ? setUpClauses(tokens, app) : undefined;
  const isOrder = orders?.[0] !== undefined && (voice !== 'precondition' || orders[0].ways.length > 0);
  if (setUp || isOrder) return chain(setUp ?? orders ?? [], text);
  // An order that is not understood must not pass for a claim.
  return chain(voice !== 'action' || isStatement(tokens, app) ? claimClauses(tokens, app) : [], text);
}
