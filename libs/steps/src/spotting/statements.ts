// One clause: some subjects, what is said of them, and some objects.
import { anyOf, keywords, rule } from '../grammar.ts';
import { plainNoun } from '../targets.ts';
import type { Cursor } from './cursor.ts';
import type { Mark } from './marks.ts';
import { readPositions, readThing } from './noun-phrases.ts';
import { goesOnWith, instead, naming } from './noun-words.ts';
import { auxiliary, type Predicate, readPredicate, takeAdverbs, takeState, verb } from './predicates.ts';
import { it, type Position, type Thing, thingAt } from './things.ts';

export interface Statement {
  subjects: Thing[];
  predicate: Predicate;
  objects: Thing[];
  /** The word before its objects. */
  joint?: string;
  positions: Position[];
  /** What a colon or "including" lists. */
  members: Thing[];
  only?: boolean;
  isOrdered?: boolean;
  /** What a message says, in the tester's words. */
  report?: Mark[];
  /** What is no longer there: "A instead of B". */
  former?: Thing;
  from?: Thing;
  marks: Mark[];
}

export const link = keywords({
  ',': 'comma',
  'and|&|plus|as well as|along with|together with': 'and',
  ', and|but|, but|while|, while|, so|and so|-|–|—': 'break',
  'or|nor|, or': 'or',
  ':': 'colon',
  'including|, including|among them|, among them|incl.|, incl.|such as|, such as': 'some',
  'with|, with': 'with',
  'which|, which': 'which',
});
export type Link = ReturnType<typeof link>[number];

const ordered = keywords({
  [`in that order|in this order|in order|in the order|in the following order|in sequence|in the sequence|in this sequence|from left to right|left to right
    |from top to bottom|top to bottom`]: true,
});
const nothingElse = anyOf<true>(
  keywords({ 'only|nothing else|nothing more|no others|no other': true }),
  rule`[there are|there is] no other ${plainNoun} [is listed|are listed|is shown|are shown]`(() => true),
);

/** Takes the words that say something of the whole list. */
function readManner(cursor: Cursor, statement: Statement): boolean {
  const start = cursor.at;
  const isAtEnd = (): boolean => cursor.isDone || cursor.sees(link);
  cursor.attempt(() => {
    cursor.takeWord(',', '(');
    if (!cursor.take(ordered)) return undefined;
    cursor.takeWord(')');
    if (cursor.peek()?.word === ',' && !statement.predicate.finite && statement.objects.length === 0) cursor.at++;
    return (statement.isOrdered = true);
  });
  cursor.attempt(() => {
    if (cursor.peek()?.word !== ':') cursor.take(link);
    return cursor.take(nothingElse) && isAtEnd() ? (statement.only = true) : undefined;
  });
  return cursor.at > start;
}

function readObject(cursor: Cursor, statement: Statement): void {
  const { predicate } = statement;
  const isMessage = predicate.verb === 'tells' || predicate.verb === 'asks' || cursor.peek()?.word === 'that';
  const hasText = [0, 1].some((offset) => cursor.peek(offset)?.literal === 'quoted');
  if (isMessage && !hasText && !(cursor.peek()?.literal && cursor.peek(1) === undefined)) {
    cursor.takeWord('that');
    statement.report = cursor.marks.slice(cursor.at);
    cursor.at = cursor.marks.length;
    return;
  }
  const changes =
    predicate.trend !== undefined ||
    predicate.verb === 'has' ||
    predicate.verb === 'changes' ||
    predicate.verb === 'arrives';
  statement.from = cursor.attempt(() => (changes && cursor.takeWord('from') ? readThing(cursor) : undefined));
  const isMoving = predicate.verb === 'arrives' || predicate.verb === 'added';
  if (isMoving || changes) cursor.takeWord('back');
  cursor.attempt(() => {
    if (cursor.sees(instead)) return undefined;
    const joints = ['to', 'as', 'with', ':', 'at', 'by', ...(isMoving ? ['on', 'in'] : [])];
    statement.joint = predicate.verb && cursor.take(naming) ? 'with' : cursor.takeWord(...joints);
    const object = cursor.sees(goesOnWith) ? undefined : readThing(cursor);
    const isPlace = statement.joint === 'at' && !object?.label;
    if (object && !isPlace) return statement.objects.push(object);
    return (statement.joint = undefined);
  });
}

/** One clause, or a thing alone. A subject may be left out. */
export function readClause(cursor: Cursor): Statement | undefined {
  const start = cursor.at;
  const statement: Statement = { subjects: [], predicate: {}, objects: [], positions: [], members: [], marks: [] };
  readManner(cursor, statement);
  takeAdverbs(cursor);
  statement.positions = readPositions(cursor, true);
  if (statement.positions.length > 0) cursor.takeWord(',');
  // After another clause, "shows a total" has no subject.
  const opensWithVerb =
    start > 0 &&
    cursor.sees(verb) &&
    (/(?:s|ed|ing)$/.test(cursor.peek()?.word ?? '') || /^(?:show|display|contain)$/.test(cursor.peek()?.word ?? '')) &&
    !cursor.sees(auxiliary, 1) &&
    !(cursor.peek()?.word === 'display' && cursor.sees(verb, 1));
  const subject = opensWithVerb ? undefined : readThing(cursor, true);
  // "The value" is that of what the step looks at.
  const isItsValue =
    subject?.whole?.toLowerCase() === 'value' &&
    !subject.label &&
    !subject.state &&
    subject.positions.every((at) => thingAt(at)?.stands === 'it');
  if (subject) statement.subjects.push(isItsValue && !cursor.sees(link) ? it() : subject);
  readManner(cursor, statement);
  let predicate = readPredicate(cursor);
  if (predicate && !predicate.finite && predicate.verb === 'shows' && subject) {
    // "The price shown for Tea is $4".
    const later = cursor.attempt(() => {
      const positions = readPositions(cursor, true);
      const main = readPredicate(cursor);
      return main?.finite ? { positions, main } : undefined;
    });
    subject.positions.push(...(later?.positions ?? []));
    predicate = later?.main ?? predicate;
  }
  statement.predicate = predicate ?? {};
  // Whoever sees something, or is taken somewhere, is the user.
  const isPerson = predicate?.verb === 'sees' || (predicate?.verb === 'arrives' && predicate.finite);
  if (
    isPerson &&
    subject?.lead.length === 1 &&
    !subject.label &&
    !subject.kind &&
    !subject.only &&
    !subject.count &&
    subject.article !== 'no' &&
    subject.positions.length === 0
  )
    statement.subjects = [{ ...it(), stands: 'user' }];
  if (predicate?.verb === 'sees') predicate.verb = 'shows';
  for (let at = -1; at < cursor.at;) {
    at = cursor.at;
    readManner(cursor, statement);
    const isGapped = !predicate && subject !== undefined && /^(?:the|first|last|as)$/.test(cursor.peek()?.word ?? '');
    if ((predicate || isGapped) && statement.objects.length === 0 && !statement.report) readObject(cursor, statement);
    statement.positions.push(...readPositions(cursor));
    statement.former ??= cursor.attempt(() => cursor.take(instead) && readThing(cursor));
    const how = statement.objects.length > 0 && takeState(cursor);
    if (how) Object.assign(statement.objects.at(-1) ?? {}, { state: how });
    if (predicate) cursor.takeWord('there');
    // "There is no recipe created", "sees Tea listed".
    const isOfAnyone = subject?.stands !== undefined && statement.objects.length > 0;
    const participle = isOfAnyone ? cursor.take(verb) : undefined;
    if (participle && participle !== 'shows' && participle !== 'appears' && participle !== 'added') return undefined;
    if (participle === 'added' && statement.objects[0]?.article === 'no') statement.predicate.verb = participle;
    takeAdverbs(cursor, statement.predicate);
  }
  statement.marks = cursor.since(start);
  return cursor.at > start && (cursor.isDone || cursor.sees(link) || cursor.sees(goesOnWith)) ? statement : undefined;
}
