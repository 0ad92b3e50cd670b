// Cuts a sentence into statements, and says which verb each thing of a list belongs to.
import { FUNCTION_WORDS, type Token } from '../tokens.ts';
import { Cursor } from './cursor.ts';
import { type AppWords, type Mark, markTexts } from './marks.ts';
import { isKeyword } from './noun-words.ts';
import { link, type Link, readClause, type Statement } from './statements.ts';
import { bare, hasName, isAmount, it, type Position, type Thing, thingAt } from './things.ts';

/** A part that is not understood has only its marks. */
export type Part = Statement | { marks: Mark[] };

const hasVerb = ({ predicate, objects }: Statement): boolean =>
  objects.length > 0 || Object.values(predicate).some((flag) => flag !== undefined);
const isNegative = ({ predicate, subjects }: Statement): boolean =>
  predicate.denied === true ||
  predicate.verb === 'goes' ||
  predicate.verb === 'removed' ||
  subjects[0]?.article === 'no';

/** A thing that has had no verb yet, with the link before it. */
interface Loose {
  statement: Statement;
  link?: Link;
}

/** In "Milk, $2.00" the price is that of the milk, and in "Milk with a price of $2, size 3" the size too. */
function isDetailOf(thing: Thing, outer: Thing, before?: Link): boolean {
  if (thing.contents.length > 0) return false;
  if (outer.contents.length > 0) return isAmount(thing.label) || thing.value !== undefined || thing.lead.length > 0;
  const isItem = outer.label !== undefined && !isAmount(outer.label) && !outer.value;
  return isItem && before === 'comma' && isAmount(thing.label) && thing.lead.length === 0;
}

/** In "an error shows under Email and Password", the last name is a second place, and no thing that merely shows. */
function sharesPlace(positions: Position[], { statement, link: before }: Loose): boolean {
  const [thing] = statement.subjects;
  const isBare =
    thing !== undefined && statement.positions.length + thing.positions.length + thing.contents.length === 0;
  const place = thingAt(positions.at(-1));
  return isBare && place !== undefined && !place.area && !statement.only && (before === 'and' || before === 'comma');
}

const placedAt = (positions: Position[], [thing]: Thing[]): Position[] =>
  positions.map((position, at) =>
    thing && 'thing' in position && at === positions.length - 1 ? { ...position, thing } : position,
  );

/** In "the errors for Email and Password", each name has its error. */
function withSharedHead([first, ...others]: Thing[]): Thing[] {
  const isShared = first?.isPlural && !first.label && first.positions.length > 0;
  const own = (thing: Thing): Thing =>
    isShared && thing.positions.length === 0 ? { ...first, positions: placedAt(first.positions, [thing]) } : thing;
  return first ? [first, ...others.map(own)] : [];
}

class Sentence {
  readonly parts: Part[] = [];
  private loose: Loose[] = [];

  private get last(): Statement | undefined {
    const part = this.parts.at(-1);
    return part && 'predicate' in part ? part : undefined;
  }

  /** After "two tasks are listed", a comma may lead to their names. */
  private get isCounting(): boolean {
    const [subject] = this.last?.objects.length === 0 ? this.last.subjects : [];
    return subject?.count !== undefined && !subject.label;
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

  /** Adds a thing to a list of the last statement. False where it has none that the link leads into. */
  private extendLast({ statement, link: before }: Loose): boolean {
    const { last } = this;
    const [subject] = statement.subjects;
    if (!last || !subject || statement.former) return false;
    const thing = { ...subject, positions: [...subject.positions, ...statement.positions] };
    const opensObjects = before === 'with' && last.objects.length === 0 && thing.article !== 'no';
    const isMember =
      before === 'colon' || before === 'some' || (before === 'comma' && this.isCounting && thing.label !== undefined);
    const list = isMember
      ? last.members
      : opensObjects
        ? last.objects
        : before === 'with'
          ? undefined
          : this.openList();
    if (!list) return false;
    if (opensObjects) last.joint = 'with';
    if (before === 'or' && list[0]?.article === 'no') thing.article = 'no';
    const outer = list.at(-1);
    (outer && isDetailOf(thing, outer, before) ? outer.contents : list).push(thing);
    last.only ||= statement.only;
    last.isOrdered ||= statement.isOrdered;
    last.marks.push(...statement.marks);
    return true;
  }

  /** Gives loose things to the last statement, or else makes each a statement that it shows. */
  private settle(things: Loose[]): void {
    const verbless: Statement[] = [];
    for (const loose of things) {
      const { statement, link: before } = loose;
      const { last } = this;
      const isDenied = last !== undefined && (isNegative(last) || last.objects[0]?.article === 'no');
      // Of "A or B", neither is claimed.
      if (before === 'or' && !isDenied)
        this.parts.push({ marks: [...(this.parts.pop()?.marks ?? []), ...statement.marks] });
      else if (this.extendLast(loose)) verbless.length = 0;
      else if (last && !verbless.includes(last) && sharesPlace(last.positions, loose))
        this.parts.push({ ...last, positions: placedAt(last.positions, statement.subjects), marks: statement.marks });
      else if (before === 'or' || (last && isNegative(last) && !isNegative(statement) && before !== 'break'))
        this.parts.push({ marks: statement.marks });
      else if (statement.only || statement.isOrdered) {
        // "A, B and nothing else" is said of all of them.
        const run = [...verbless.splice(0), statement];
        const joined = { subjects: run.flatMap(({ subjects }) => subjects), marks: run.flatMap(({ marks }) => marks) };
        this.parts.splice(this.parts.length - run.length + 1, Infinity, { ...statement, ...joined });
      } else {
        // "Tea is listed, below Milk".
        const about = statement.subjects.length === 0 ? (last?.objects.at(-1) ?? last?.subjects.at(-1)) : undefined;
        this.parts.push(about ? { ...statement, subjects: [bare(about)] } : statement);
        verbless.push(statement);
      }
    }
  }

  /** Which of the loose things are subjects of a verb that follows them, and not objects of the one before. */
  private subjectsFrom(statement: Statement, before: Link | undefined): number | undefined {
    const { loose } = this;
    const isOpen =
      this.openList() !== undefined ||
      (this.isCounting && loose[0]?.link === 'comma') ||
      /^(?:colon|some|with)$/.test(loose[0]?.link ?? '');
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
    statement.subjects = withSharedHead(statement.subjects);
    const [first, ...others] = statement.subjects;
    // "No A or B" denies both. "No A and B" and "A or B" do not say what to assert.
    if (others.length > 0 && isEither !== (first?.article === 'no')) return this.reject(statement.marks);
    if (isEither && others.length === 0) return this.reject(statement.marks);
    for (const other of isEither ? others : []) other.article = 'no';
    const { last } = this;
    // "Both" alone, or "they", are those just named.
    const named = [last?.members, last?.objects, last?.subjects].find((things) => things && things.length > 1);
    const isThose =
      first &&
      others.length === 0 &&
      ((first.article === 'all' && !hasName(first) && !first.noun) || statement.marks[0]?.word === 'they');
    if (isThose && named && named.length === (first.count ?? named.length)) statement.subjects = named.map(bare);
    // The step has said what to look at.
    if (!first && !last)
      statement.subjects = [
        {
          ...it(),
          stands: /^(?:get|see)/.test(statement.marks[1]?.word ?? '') && statement.objects.length > 0 ? 'user' : 'it',
        },
      ];
    if (!first && last) {
      const isParticiple =
        before === 'which' ||
        (before === undefined && statement.report !== undefined) ||
        (!statement.predicate.finite && statement.predicate.verb === undefined);
      const about = isParticiple && last.objects.length > 0 ? last.objects.slice(-1) : last.subjects;
      statement.subjects = about.map((thing) => ({ ...thing, contents: [], asides: [] }));
    }
    // In "the slots are listed, starting with 9:00" the second says how to know the first.
    const isMerelyListed =
      last?.objects.length === 0 &&
      !isNegative(last) &&
      last.subjects.every(({ label, count }) => !label && !count) &&
      last.positions.length === 0 &&
      !last.predicate.state;
    if (!first && statement.predicate.verb === 'starts' && isMerelyListed)
      statement.marks.unshift(...(this.parts.pop()?.marks ?? []));
    this.parts.push(statement);
  }

  end(): void {
    this.settle(this.loose.splice(0));
  }
}

/** Nothing where a part that is not understood may limit the others, as one that starts with "unless" does. */
export function partsOf(tokens: Token[], app: AppWords): Part[] {
  const cursor = new Cursor(markTexts(tokens, app, isKeyword));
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
