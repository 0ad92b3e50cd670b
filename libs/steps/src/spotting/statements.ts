// Cuts a sentence into statements: some subjects, what is said of them, and some objects.
import { anyOf, keywords, rule } from '../grammar.ts';
import { plainNoun } from '../targets.ts';
import { FUNCTION_WORDS } from '../tokens.ts';
import { Cursor, type Mark } from './marks.ts';
import { auxiliary, type Predicate, readPredicate, takeAdverbs, takeState, verb } from './predicates.ts';
import { instead, isAmount, it, type Position, readPositions, readThing, type Thing } from './things.ts';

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

/** A part that is not understood has only its marks. */
export type Part = Statement | { marks: Mark[] };

const link = keywords({
  ',': 'comma',
  'and|&|plus|as well as|along with|together with': 'and',
  ', and|but|, but|while|, while|, so|and so|-|–|—': 'break',
  'or|nor|, or': 'or',
  ':': 'colon',
  'including|, including|among them|, among them|incl.|, incl.|such as|, such as': 'some',
  'with|, with': 'with',
});
type Link = ReturnType<typeof link>[number];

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
  const changes = predicate.trend !== undefined || predicate.verb === 'has' || predicate.verb === 'arrives';
  statement.from = cursor.attempt(() => (changes && cursor.takeWord('from') ? readThing(cursor) : undefined));
  const isMoving = predicate.verb === 'arrives' || predicate.verb === 'added';
  if (isMoving || predicate.verb === 'has') cursor.takeWord('back');
  cursor.attempt(() => {
    if (cursor.sees(instead)) return undefined;
    const joints = ['to', 'as', 'with', ':', 'at', 'by', ...(isMoving ? ['on', 'in'] : [])];
    statement.joint = cursor.takeWord(...joints);
    const object = readThing(cursor);
    const isPlace = statement.joint === 'at' && !object?.label;
    if (object && !isPlace) return statement.objects.push(object);
    return (statement.joint = undefined);
  });
}

/** One clause, or a thing alone. A subject may be left out. */
function readClause(cursor: Cursor): Statement | undefined {
  const start = cursor.at;
  const statement: Statement = { subjects: [], predicate: {}, objects: [], positions: [], members: [], marks: [] };
  readManner(cursor, statement);
  takeAdverbs(cursor);
  statement.positions = readPositions(cursor, true);
  if (statement.positions.length > 0) cursor.takeWord(',');
  // After another clause, "shows a total" has no subject.
  const opensWithVerb =
    start > 0 && cursor.sees(verb) && /(?:s|ed|ing)$/.test(cursor.peek()?.word ?? '') && !cursor.sees(auxiliary, 1);
  const subject = opensWithVerb ? undefined : readThing(cursor, true);
  if (subject) statement.subjects.push(subject);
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
  if (isPerson && subject?.lead.length === 1 && !subject.label && !subject.kind)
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
  return cursor.at > start && (cursor.isDone || cursor.sees(link)) ? statement : undefined;
}

const hasVerb = ({ predicate, objects }: Statement): boolean =>
  objects.length > 0 || Object.values(predicate).some((flag) => flag !== undefined);
const isNegative = ({ predicate, subjects }: Statement): boolean =>
  predicate.denied === true ||
  predicate.verb === 'goes' ||
  predicate.verb === 'removed' ||
  subjects[0]?.article === 'no';

class Sentence {
  readonly parts: Part[] = [];
  /** Things that have had no verb yet, each with the link before it. */
  private loose: { statement: Statement; link?: Link }[] = [];

  private get last(): Statement | undefined {
    const part = this.parts.at(-1);
    return part && 'predicate' in part ? part : undefined;
  }

  /** The list of the last statement that more things would join. */
  private openList(): Thing[] | undefined {
    const { last } = this;
    if (!last) return undefined;
    if (last.members.length > 0) return last.members;
    return last.objects.length > 0 ? last.objects : undefined;
  }

  private reject(marks: Mark[]): void {
    this.parts.push({ marks: [...this.loose.flatMap(({ statement }) => statement.marks), ...marks] });
    this.loose = [];
  }

  /** Gives loose things to the last statement, or else makes each a statement that it shows. */
  private settle(things: Sentence['loose']): void {
    let verbless: Statement | undefined;
    let verblessCount = 0;
    for (const { statement, link: before } of things) {
      const { last } = this;
      const [thing] = statement.subjects;
      const list =
        before === 'colon' || before === 'some' ? last?.members : before === 'with' ? undefined : this.openList();
      if (before === 'or' && !(last && (isNegative(last) || last.objects[0]?.article === 'no'))) {
        // Neither of the two is claimed.
        const marks = [...(this.parts.pop()?.marks ?? []), ...statement.marks];
        this.parts.push({ marks });
      } else if (
        last &&
        thing &&
        last === verbless &&
        before !== 'colon' &&
        before !== 'some' &&
        before !== 'with' &&
        !list &&
        (statement.only || statement.isOrdered)
      ) {
        const run = this.parts
          .splice(this.parts.length - verblessCount)
          .flatMap((part) => ('subjects' in part ? part : []));
        this.parts.push({
          ...statement,
          subjects: [...run.flatMap(({ subjects }) => subjects), thing],
          marks: [...run, statement].flatMap(({ marks }) => marks),
        });
      } else if (last && thing && list && statement.positions.length === 0) {
        if (before === 'or' && list[0]?.article === 'no') thing.article = 'no';
        const outer = list.at(-1);
        const isDetail = (each: Thing): boolean =>
          isAmount(each.label) || each.value !== undefined || each.lead.length > 0;
        const staysInside = outer && outer.contents.length > 0 && isDetail(thing) && thing.contents.length === 0;
        (staysInside ? outer.contents : list).push(thing);
        last.only ||= statement.only;
        last.isOrdered ||= statement.isOrdered;
        last.marks.push(...statement.marks);
      } else if (last && thing && before === 'with' && last.objects.length === 0 && thing.article !== 'no') {
        Object.assign(last, { joint: 'with', objects: [thing], marks: [...last.marks, ...statement.marks] });
      } else if (before === 'or' || (last && isNegative(last) && !isNegative(statement) && before !== 'break'))
        this.parts.push({ marks: statement.marks });
      else {
        // "Tea is listed, below Milk".
        const about =
          statement.subjects.length === 0 && last ? (last.objects.at(-1) ?? last.subjects.at(-1)) : undefined;
        this.parts.push(about ? { ...statement, subjects: [{ ...about, positions: [], contents: [] }] } : statement);
        verbless = statement;
        verblessCount++;
      }
    }
  }

  /** Which of the loose things are subjects of a verb that follows them, and not objects of the one before. */
  private subjectsFrom(statement: Statement, before: Link | undefined): number | undefined {
    const { loose } = this;
    const isOpen = this.openList() !== undefined || /^(?:colon|some|with)$/.test(loose[0]?.link ?? '');
    const isOwnClause = before === 'break' || before === 'colon' || before === 'with' || before === 'some';
    if (loose.length === 0 || statement.subjects.length === 0) return loose.length;
    if (!isOpen) return isOwnClause && !statement.predicate.plural ? loose.length : 0;
    const lastBreak = loose.findLastIndex(({ link: each }) => each === 'break');
    if (lastBreak >= 0 && !isOwnClause) return lastBreak;
    if (statement.predicate.plural && !statement.subjects[0]?.isPlural && !isOwnClause) {
      const lastAnd = loose.findLastIndex(({ link: each }) => each === 'and');
      return lastAnd >= 0 ? lastAnd : 0;
    }
    // Given to the wrong verb, a thing that has to go would be asserted to show.
    return isNegative(statement) && before === 'and' && !statement.predicate.finite ? undefined : loose.length;
  }

  add(statement: Statement | undefined, marks: Mark[], before: Link | undefined): void {
    if (statement && !hasVerb(statement)) {
      this.loose.push({ statement, link: before });
      return;
    }
    const from = statement && this.subjectsFrom(statement, before);
    if (!statement || from === undefined) return this.reject(marks);
    const own = this.loose.splice(from);
    const isEither = before === 'or' || own.some(({ link: each }) => each === 'or');
    this.end();
    statement.subjects.unshift(...own.flatMap((each) => each.statement.subjects));
    statement.marks.unshift(...own.flatMap((each) => each.statement.marks));
    statement.positions.unshift(...own.flatMap((each) => each.statement.positions));
    const [first, ...others] = statement.subjects;
    // "No A or B" denies both. "No A and B" and "A or B" do not say what to assert.
    if (others.length > 0 && isEither !== (first?.article === 'no')) return this.reject(statement.marks);
    if (isEither && others.length === 0) return this.reject(statement.marks);
    for (const other of isEither ? others : []) other.article = 'no';
    const { last } = this;
    // The step has said what to look at.
    if (!first && !last) statement.subjects = [it()];
    if (!first && last) {
      const isParticiple = !statement.predicate.finite && statement.predicate.verb === undefined;
      const about = isParticiple && last.objects.length > 0 ? last.objects.slice(-1) : last.subjects;
      statement.subjects = about.map((thing) => ({ ...thing, contents: [], asides: [] }));
    }
    this.parts.push(statement);
  }

  end(): void {
    this.settle(this.loose.splice(0));
  }
}

/** Nothing where a part that is not understood may limit the others, as one that starts with "unless" does. */
export function readStatements(marks: Mark[]): Part[] {
  const cursor = new Cursor(marks);
  const sentence = new Sentence();
  while (!cursor.isDone) {
    const before = cursor.at > 0 ? cursor.take(link) : undefined;
    const start = cursor.at;
    const statement = cursor.attempt(() => readClause(cursor));
    if (!statement) {
      do cursor.at++;
      while (!cursor.isDone && !cursor.sees(link));
      const [{ word } = { word: '' }] = cursor.since(start);
      if (FUNCTION_WORDS.has(word) && !/^(?:the|an?|no|it|its|all|each|both|there)$/.test(word)) return [];
    }
    sentence.add(statement, cursor.since(start), before);
  }
  sentence.end();
  return sentence.parts;
}
