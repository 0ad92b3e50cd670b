// What a statement claims: one fact or several.
import type { Claim } from '../plan.ts';
import { phraseOf } from '../tokens.ts';
import type { AppWords } from './marks.ts';
import {
  ANYWHERE,
  areOwn,
  combine,
  insideOf,
  joinWhere,
  placedTargets,
  screenClaims,
  type Where,
  whereOf,
} from './meanings.ts';
import type { Statement } from './statements.ts';
import { type Fact, isError, isPopup, isScreen, ThingFacts, valueClaim } from './thing-facts.ts';
import { bare, isAmount, isMereText, type Thing, thingAt } from './things.ts';

/** That the user stays where they were or comes back, said of a screen in the tester's own words. */
function sameScreenOf(
  subject: Thing,
  { predicate, objects, positions, marks }: Statement,
): { screen: Thing; claim: Claim } | undefined {
  const { verb, denied, stays, state } = predicate;
  const [place, other] = [...objects, ...positions.map(thingAt)];
  const isUser = subject.stands === 'user' || subject.stands === 'app';
  const screen = isUser ? place : place ? undefined : subject;
  // Whatever it is called, it has not opened where the screen is the same.
  if (
    denied &&
    verb === 'opens' &&
    predicate.finite &&
    screen === subject &&
    subject.label &&
    !subject.kind &&
    subject.area !== 'dialog'
  )
    return { screen, claim: { kind: 'sameScreen', stays: true, unopened: subject.label.name } };
  if (
    !screen ||
    other ||
    state ||
    screen.label ||
    screen.contents.length > 0 ||
    !(isScreen(screen) || screen.stands === 'it')
  )
    return undefined;
  const name = screen.area === 'list' ? '' : screen.lead.join(' ');
  const moves = verb === 'opens' || verb === 'arrives';
  if (denied)
    return moves && !stays && screen.area ? { screen, claim: { kind: 'sameScreen', stays: true } } : undefined;
  if (stays) return isUser || verb === 'opens' ? { screen, claim: { kind: 'sameScreen', name, stays } } : undefined;
  const isBack = marks.some(({ base }) => base === 'back' || base === 'return');
  return isUser && isBack && screen.area ? { screen, claim: { kind: 'sameScreen', name, back: true } } : undefined;
}

class StatementFacts extends ThingFacts {
  /** What a list is said to consist of. */
  private listed(list: Thing | undefined, items: Thing[], { only, isOrdered }: Statement, ways: Where[]): Fact[] {
    const count = list?.count;
    const isAll = only || list?.only || items[0]?.only || count === items.length;
    if (isAll && count !== undefined && count !== items.length) return [[]];
    if (list?.ordinal && count === items.length) {
      const end = list.ordinal < 0 ? items.at(-1) : items[0];
      return [...(end ? this.showing({ ...end, ordinal: list.ordinal }) : []), ...this.inOrder(items, true)];
    }
    const counted = count !== undefined && !isAll && list ? [this.itself(bare(list), ways)] : [];
    const members = isAll ? this.only(items) : items.flatMap((item) => this.showing(item, ways));
    return [...members, ...counted, ...(isOrdered ? this.inOrder(items) : [])];
  }

  private ofObjects(subject: Thing, statement: Statement, ways: Where[]): Fact[] {
    const { predicate, objects, joint, members } = statement;
    const [object] = objects;
    const { denied } = predicate;
    const verb = predicate.verb === 'changes' && !denied ? 'has' : predicate.verb;
    if (!object) return [[]];
    const isCopula = verb === undefined;
    const inside = combine(
      this.at(insideOf(bare(subject), this.app), subject.area || subject.stands ? subject.positions : []),
      ways,
      joinWhere,
    );
    if (subject.article === 'no')
      return verb === 'added' && object.area === 'list' && !denied ? this.showing(subject, ways).map(staying) : [[]];
    if (verb === 'added' && subject.stands === 'user' && !joint) return this.showing(object, ways);
    if (verb === 'added' && (joint === 'to' || joint === 'in' || joint === 'on')) {
      const there = combine(ways, insideOf(object, this.app), joinWhere);
      return denied ? [this.absent(subject, there)] : this.showing(subject, there);
    }
    if (verb === 'arrives' && (subject.stands || subject.area) && !isAmount(object.label))
      return denied ? [[]] : [screenClaims(object).map((claim) => [claim]), ...this.contentsOf(object)];
    if (verb === 'arrives' && subject.label && object.noun === 'section' && !denied)
      return this.showing(subject, insideOf(object, this.app));
    // "The button now reads Stop".
    const isButton = subject.kind === 'button' || (subject.kind === 'message' && subject.lead.join() === 'button');
    if (
      isButton &&
      verb === 'has' &&
      !denied &&
      objects.length === 1 &&
      isMereText(object) &&
      !isAmount(object.label) &&
      subject.positions.length === 0
    )
      return this.showing({ ...object, kind: 'button' }, ways);
    if (verb === 'replaced') return denied ? [[]] : [this.absent(subject, ways, true), ...this.showing(object, ways)];
    if (denied)
      return verb === 'shows' || verb === 'has' || subject.stands === 'user'
        ? objects.map((each) => this.absent(each, inside, predicate.ceased))
        : [[]];
    if (verb === 'starts' || verb === 'ends') {
      const list = { ...subject, ordinal: verb === 'starts' ? 1 : -1, count: objects.length };
      return this.listed(list, objects, statement, ways);
    }
    if (verb === 'goes' || verb === 'removed' || verb === 'unchanged' || joint === 'by') return [[]];
    if (joint === 'with' && subject.kind === 'message' && !subject.label && objects.length === 1 && isMereText(object))
      return this.showing({ ...subject, label: object.label, whole: undefined }, ways);
    if (joint === 'with' && verb !== 'has') {
      const own = members.length > 0 ? [] : objects;
      const listing = members.length > 0 ? this.listed(object, members, statement, inside) : [];
      return [...this.showing({ ...subject, contents: [...subject.contents, ...own] }, ways, true), ...listing];
    }
    if (joint === ':' && !subject.label && (subject.isPlural || subject.count))
      return this.listed(subject, objects, statement, ways);
    if (members.length > 0) return objects.length === 1 ? this.listed(object, members, statement, inside) : [[]];
    if (object.ordinal && !object.label && objects.length === 1)
      return object.only
        ? [[]]
        : this.showing({ ...subject, ordinal: object.ordinal }, this.at(ways, object.positions));
    if (
      object.only &&
      !object.label &&
      (object.count ?? statement.subjects.length) === statement.subjects.length &&
      isCopula &&
      subject.label
    )
      return this.only(statement.subjects);
    if (subject.ordinal && !subject.label && isCopula)
      return this.listed({ ...subject, count: subject.count ?? 1 }, objects, statement, ways);
    const isList = subject.isPlural && !subject.label && (isCopula || joint === 'as') && objects.length > 1;
    // Which are "the dairy products", no screen says.
    if (isList && subject.lead.length > 1 && !subject.lead.every((word) => this.app.uses(word))) return [[]];
    if (isList || subject.whole === 'order' || statement.only || object.only || statement.isOrdered) {
      if (object.only && object.count) return this.showing(object, inside);
      const isOrdered = statement.isOrdered || subject.whole === 'order';
      return this.listed(
        subject,
        objects,
        { ...statement, only: statement.only || (isList && !isOrdered), isOrdered },
        isList || isOrdered ? ways : inside,
      );
    }
    const isText =
      (subject.kind === 'message' || subject.kind === 'title') && !subject.label && subject.noun !== 'section';
    if (isText && objects.length === 1 && object.label && !isAmount(object.label) && areOwn(subject.lead, this.app)) {
      const kind =
        subject.noun === 'title' || subject.noun === 'heading' || subject.noun === 'header' ? 'title' : 'message';
      const [text = [], ...rest] = this.showing(
        { ...object, kind, noun: subject.noun },
        this.at(ways, subject.positions),
      );
      const ofCaption = this.had(object, [], subject)[0] ?? [];
      return [[...ofCaption, ...text], ...rest];
    }
    if (subject.state && !subject.label && (isCopula || joint === 'to'))
      return objects.map((each) => this.inState(each, subject.state ?? 'selected', ways));
    if (
      object.kind === 'title' &&
      !object.label &&
      subject.label &&
      (joint === 'as' || isCopula) &&
      object.lead.every((word) => /^(?:page|screen)$/.test(word))
    )
      return this.showing({ ...subject, kind: 'title', noun: object.noun }, ways);
    if (object.article && (joint === 'as' || isCopula) && !subject.stands && !subject.area && subject.label) {
      // "Mint is shown as the accent", "Tea shows up as a task".
      const asValue = placedTargets(object, this.app).map((target) => [
        valueClaim(target, subject.label ?? { name: '' }),
      ]);
      return object.article === 'a' && !object.label && object.lead.length === 1 && joint === 'as'
        ? this.showing(subject, this.at(ways, object.positions))
        : [asValue];
    }
    // "The weekend is Saturday, Sunday" has one value.
    const isHolder = !subject.area && (subject.stands ?? 'it') === 'it';
    const joined =
      isCopula && isHolder && objects.length > 1 && objects.every(isMereText)
        ? objects.map(({ label }) => label?.name).join(', ')
        : undefined;
    if (joined)
      return [placedTargets(subject, this.app).map((target) => [valueClaim(target, { name: joined, quoted: true })])];
    const titled = isPopup(subject) && subject.label ? [this.itself(bare(subject), [ANYWHERE])] : [];
    return [...titled, ...objects.flatMap((each) => this.had(each, inside, subject)), ...this.contentsOf(subject)];
  }

  private ofChange(subject: Thing, { predicate, objects: [object], from, joint }: Statement): Fact {
    const { label } = object ?? {};
    if (!label || predicate.denied || (from && !from.label)) return [];
    const { trend } = predicate;
    return placedTargets(subject, this.app).flatMap((target): Claim[][] => {
      if (joint !== 'by') return [[{ ...valueClaim(target, label), was: from?.label?.name, trend } as Claim]];
      return trend && /^\d+$/.test(label.name) ? [[{ kind: 'grew', target, by: trend * Number(label.name) }]] : [];
    });
  }

  private ofReport(subject: Thing, { report = [], predicate }: Statement): Fact[] {
    if (predicate.denied || report.length === 0) return [[]];
    const opened = isPopup(subject) ? [this.itself(bare(subject), [ANYWHERE])] : [];
    const words = phraseOf(report).replace(/^(?:(?:the user|you) )?(?:to|for) /, '');
    const field =
      isError(subject) && report[0]?.word === 'for' ? { name: words.replace(/^(?:an?|the) /, '') } : undefined;
    const isOfNone = /^there (?:is|are) no /.test(words);
    // "Will be sent" has all the words of "is sent", so only a question may be met by its words alone.
    const said: Claim[] = [
      predicate.verb === 'asks' || isOfNone
        ? { kind: 'mentions', words: words.replace(/^there \w+ /, '') }
        : { kind: 'says', sentence: words },
    ];
    return [...opened, [...said, ...(field ? [{ kind: 'error', field } as const] : [])].map((claim) => [claim])];
  }

  private ofSubject(subject: Thing, statement: Statement): Fact[] {
    const { predicate, objects, members, positions, report } = statement;
    const { verb, state, denied, ceased } = predicate;
    if (positions.length > 1 && objects.length === 0 && !subject.stands)
      return this.ofSubject(
        { ...subject, positions: [...subject.positions, ...positions] },
        { ...statement, positions: [] },
      );
    const [position] = positions;
    const same = sameScreenOf(subject, statement);
    if (same)
      return [
        [...(denied || !same.screen.area ? [] : screenClaims(same.screen).map((claim) => [claim])), [same.claim]],
      ];
    const isAt = subject.stands && subject.stands !== 'it' && position && 'thing' in position && objects.length === 0;
    if (isAt && !denied && (verb === undefined || verb === 'appears'))
      return isScreen(position.thing) || !position.thing.label
        ? [screenClaims(position.thing).map((claim) => [claim]), ...this.contentsOf(position.thing)]
        : [
            [...screenClaims(position.thing).map((claim) => [claim]), ...this.itself(position.thing, [ANYWHERE])],
            ...this.contentsOf(position.thing),
          ];
    const ways = whereOf(positions, this.app);
    if (report) return this.ofReport(subject, statement);
    if (predicate.trend || statement.from) return [this.ofChange(subject, statement)];
    const inState = state ? [this.inState(subject, state, ways, denied)] : [];
    if (objects.length > 0) return [...inState, ...this.ofObjects(subject, statement, ways)];
    if (state) return [...(verb && !denied ? this.showing(subject, ways) : this.contentsOf(subject)), ...inState];
    if (verb === 'unchanged' || (verb === 'changes' && denied))
      return [
        placedTargets(subject, this.app).flatMap((target) =>
          verb === 'unchanged' && denied ? [] : [[{ kind: 'grew', target, by: 0, stays: true } as const]],
        ),
      ];
    if (verb === 'collapses') return [isPopup(subject) && !denied ? [[{ kind: 'dialog', open: false }]] : []];
    if (verb === 'removed' && subject.article === 'no' && !subject.label && !denied)
      return this.showing({ ...subject, article: 'all' }, ways).map(staying);
    if (verb === 'goes' || verb === 'removed')
      return denied
        ? this.showing(subject, ways).map((fact) => staying(fact))
        : subject.article === 'no'
          ? [[]]
          : [this.absent(subject, ways, true, verb === 'removed' || undefined)];
    // "Is populated in the field".
    const isPutThere = verb === 'has' && positions.length > 0 && predicate.finite;
    const isOpenable =
      subject.area !== undefined ||
      subject.stands === 'app' ||
      isPopup(subject) ||
      /button|tab|field/.test(subject.kind ?? '');
    const isOffered =
      verb === 'opens' && (isOpenable || positions.length > 0 || subject.isPlural || statement.subjects.length > 1);
    if (verb === 'opens' && !isOffered && !denied && !predicate.finite)
      return [screenClaims(subject).map((claim) => [claim]), ...this.contentsOf(subject)];
    if (verb !== undefined && verb !== 'appears' && verb !== 'shows' && verb !== 'added' && !isPutThere && !isOffered)
      return [[]];
    // "Bread is too" has another clause's verb, and what is added need not be all that there is.
    const isElliptic =
      verb === undefined && predicate.finite && !predicate.stays && positions.length + subject.positions.length === 0;
    if (isElliptic || (verb === 'added' && subject.count && subject.article !== 'all')) return [[]];
    const listed: Where[] =
      verb === 'added' && positions.length === 0 ? [{ place: { relation: 'area', area: 'list' }, claims: [] }] : ways;
    if (denied) return [subject.article === 'no' ? [] : this.absent(subject, listed, ceased)];
    const [list] = subject.contents;
    if (members.length > 0 && list)
      return [
        ...this.showing({ ...subject, contents: [] }, ways, true),
        ...this.listed(list, members, statement, insideOf(bare(subject), this.app)),
      ];
    if (members.length > 0) return this.listed(subject, members, statement, ways);
    // That nothing is added needs no change.
    if (subject.article === 'no' && verb === 'added') return this.showing(subject, ways).map(staying);
    return this.showing(subject, subject.article === 'no' ? ways : listed);
  }

  of(statement: Statement): Fact[] {
    const { subjects, objects, members, former, predicate } = statement;
    const [first] = subjects;
    const isPassive = predicate.verb !== undefined && predicate.verb !== 'has';
    // What was so, or is not so a second time, the present screen does not tell.
    if (!first || (predicate.past && !isPassive) || (predicate.denied && predicate.again)) return [[]];
    if (subjects.length > 1 && objects.length > 1) {
      const pairs = subjects.map((subject, at) => ({
        ...statement,
        subjects: [subject],
        objects: objects.slice(at, at + 1),
      }));
      return subjects.length === objects.length && objects.every(({ label }) => isAmount(label))
        ? pairs.flatMap((pair) => this.of(pair))
        : [[]];
    }
    const isPlainList = objects.length + members.length === 0 && !predicate.state && !predicate.denied;
    const isShown =
      predicate.verb === undefined ||
      predicate.verb === 'opens' ||
      predicate.verb === 'shows' ||
      predicate.verb === 'appears';
    const isOnly = (first.only || statement.only) && !first.count;
    if (isOnly && members.length === 0 && !(isPlainList && isShown) && first.only) return [[]];
    const isOneOfOnly = objects[0]?.only && !objects[0].label && first.label && predicate.verb === undefined;
    const facts =
      isPlainList && isShown && (isOnly || statement.isOrdered)
        ? this.listed(undefined, subjects, statement, whereOf(statement.positions, this.app))
        : (isOneOfOnly ? [first] : subjects).flatMap((subject) => this.ofSubject(subject, statement));
    const all = [...facts, ...(former ? [this.absent(former, [ANYWHERE])] : [])];
    return predicate.stays && !isOnly ? all.map(staying) : all;
  }
}

function staying(fact: Fact): Fact {
  return fact.map((claims) => claims.map((claim) => ({ ...claim, stays: true })));
}

export function factsOf(statement: Statement, app: AppWords): Fact[] {
  return new StatementFacts(app).of(statement);
}
