// What a statement claims. It is one fact or several, and each fact has its readings, among which the screen chooses.
import type { Claim, Place, State, Target } from '../plan.ts';
import { phraseOf } from '../tokens.ts';
import type { AppWords } from './marks.ts';
import {
  ANYWHERE,
  areOwn,
  combine,
  guessed,
  insideOf,
  joinWhere,
  named,
  placedTargets,
  putAt,
  screenClaims,
  targetsOf,
  type Where,
  whereOf,
} from './meanings.ts';
import type { Statement } from './statements.ts';
import { hasName, isAmount, isMereText, type Label, type Position, type Thing } from './things.ts';

/** Its readings. With none it is not understood. */
export type Fact = Claim[][];

const IN_DIALOG: Place = { relation: 'area', area: 'dialog' };

const isError = ({ noun = '', lead, label }: Thing): boolean =>
  !label && /error|warning|validation/.test(`${lead.join(' ')} ${noun}`) && lead.length <= 1;
const isPopup = ({ area, kind, label, lead }: Thing): boolean =>
  area === 'dialog' || (!label && (area === 'menu' || kind === 'dropdown' || isCalendar(lead)));
const isCalendar = (words: string[]): boolean => words.includes('calendar');
const isScreen = ({ area, noun }: Thing): boolean => area === 'list' || (area === 'screen' && noun !== 'section');
const bare = (thing: Thing): Thing => ({ ...thing, positions: [], contents: [], asides: [] });

const readoutsCalled = (name = ''): Target[] =>
  /^(?:display|result|output|answer)$/i.test(name) ? [{ kind: 'readout' }] : [];

function valueClaim(target: Target, value: Label): Claim {
  return { kind: 'value', target, value: value.name, quoted: value.quoted || undefined };
}

class Facts {
  private readonly app: AppWords;

  constructor(app: AppWords) {
    this.app = app;
  }

  private at(ways: Where[], positions: Position[]): Where[] {
    return positions.length === 0 ? ways : combine(ways, whereOf(positions, this.app), joinWhere);
  }

  /** Claims about a target, in each place that it may have. */
  private placed(targets: Target[], ways: Where[], claimOf: (target: Target) => Claim): Fact {
    return combine(targets, ways, (target, where) => {
      const claim = claimOf(putAt(target, where));
      return [...where.claims, where.isGuess ? guessed(claim) : claim];
    });
  }

  /** "Username sara", "a price of $5". */
  private captioned({ label, value, lead, trail }: Thing, ways: Where[]): Fact {
    const caption = value ? label && named(label) : { name: (lead.length > 0 ? lead : trail).join(' ') };
    const given = value ?? label;
    if (!given || !caption?.name || (!value && lead.length === 0 && !isAmount(label))) return [];
    const ofCaption = this.placed([caption, ...readoutsCalled(caption.name)], ways, (target) =>
      valueClaim(target, given),
    );
    const inItem = ways.filter(({ place }) => place?.relation === 'within');
    const isOwnCaption = !value && areOwn([...lead, ...trail], this.app);
    return [
      ...ofCaption,
      ...this.placed(isOwnCaption ? [named(given)] : [], inItem, (target) => ({ kind: 'shows', target })),
    ];
  }

  private errors(kind: 'error' | 'noError', ways: Where[]): Fact {
    return ways.map(({ place, claims }) => [
      ...claims,
      { kind, field: place && 'anchor' in place ? place.anchor : undefined },
    ]);
  }

  private opened(thing: Thing, ways: Where[]): Fact {
    const { label, lead, whole } = thing;
    if (thing.stands) return thing.stands === 'app' ? [[{ kind: 'started' }]] : thing.stands === 'it' ? [] : [[]];
    if (isPopup(thing)) {
      const title = label ? named(label) : { name: whole };
      const titled: Fact = hasName(thing) ? [[{ kind: 'shows', target: { ...title, place: IN_DIALOG } }]] : [];
      const isAny =
        !label &&
        (isCalendar(lead) || lead.join() === 'date' || areOwn(lead, this.app) || lead.join() === 'confirmation');
      return [...titled, ...(isAny ? [[{ kind: 'dialog', open: true, isCalendar: isCalendar(lead) } as const]] : [])];
    }
    return isScreen(thing) && ways.some(({ place }) => !place) ? screenClaims(thing).map((claim) => [claim]) : [];
  }

  /** That a thing shows, but not yet what it comes with. */
  private itself(thing: Thing, ways: Where[]): Fact {
    const { label, lead, kind, count, noun, isPlural } = thing;
    if (isError(thing)) return this.errors('error', ways);
    if (thing.area && thing.noun !== 'section') return this.opened(thing, ways);
    const targets = targetsOf(thing, this.app, true);
    const shown = this.placed(targets, ways, (target) => ({ kind: 'shows', target }));
    const fields = ways.flatMap(({ place }) =>
      place?.relation === 'within' && (place.anchor.name ?? /field|dropdown/.test(place.anchor.kind ?? ''))
        ? place.anchor
        : [],
    );
    const inField =
      label && !thing.value && !kind
        ? fields
            .flatMap((field) => [{ ...field, kind: field.kind ?? ('field' as const) }, ...readoutsCalled(field.name)])
            .map((field) => [valueClaim(field, label)])
        : [];
    if (label && count) return this.placed(targets, ways, (target) => ({ kind: 'shows', target, times: count }));
    if (label) return [...this.captioned(thing, ways), ...inField, ...shown];
    const sort = lead.at(-1) ?? noun;
    if (lead.join() === 'date' && !kind && ways.some(({ place }) => !place)) return [[{ kind: 'date' }]];
    if (count !== undefined) {
      const counted: Fact = sort ? ways.map(({ claims }) => [...claims, { kind: 'count', noun: sort, count }]) : [];
      const asValue = this.placed([{ name: lead.join(' ') }], lead.length > 0 ? ways : [], (target) =>
        valueClaim(target, { name: String(count) }),
      );
      return [
        ...shown.filter((claims) => claims.some((claim) => 'target' in claim && claim.target.every)),
        ...asValue,
        ...counted,
      ];
    }
    const isGoodNews = kind === 'message' && /success|confirmation/.test(`${lead.join(' ')} ${noun}`);
    const others = lead.filter((word) => !/success|confirmation/.test(word));
    return [
      ...this.opened(thing, ways),
      ...shown,
      ...(isGoodNews && others.every((word) => this.app.uses(word)) ? [[{ kind: 'success' } as const]] : []),
      ...(kind === 'message' && thing.state === 'empty' ? [[{ kind: 'nothing' } as const]] : []),
      ...(!kind && !isPlural ? screenClaims(thing).map((claim) => [guessed(claim)]) : []),
    ];
  }

  /** What a thing is said to come with is in it. */
  private contentsOf(thing: Thing): Fact[] {
    const inside = insideOf(bare(thing), this.app);
    return [...thing.contents, ...thing.asides].flatMap((content) => this.had(content, inside, thing));
  }

  /** A thing with two neighbours is claimed beside each. */
  showing(thing: Thing, ways: Where[] = [ANYWHERE], isContainer = thing.contents.length > 0): Fact[] {
    if (thing.article === 'no') return [this.absent(thing, ways)];
    const sides = thing.positions.filter(({ relation }) => relation === 'after' || relation === 'before');
    const groups =
      sides.length > 1
        ? sides.map((one) => [one, ...thing.positions.filter((each) => !sides.includes(each))])
        : [thing.positions];
    const own = groups.map((positions) => this.itself(thing, this.at(ways, positions)));
    // What the app has no word for is known by what it has.
    const isKnownByContents =
      isContainer && !thing.label && !thing.count && !isPopup(thing) && areOwn(thing.lead, this.app);
    const state =
      thing.state && !(thing.kind === 'message' && thing.state === 'empty')
        ? [this.inState(thing, thing.state, ways)]
        : [];
    const isOnlyState = thing.state !== undefined && !thing.label && state.length > 0;
    return [...(isKnownByContents || isOnlyState ? [] : own), ...state, ...this.contentsOf(thing)];
  }

  absent(thing: Thing, given: Where[], gone = false, removed?: boolean): Fact {
    const ways = this.at(given, thing.positions);
    if (thing.count || thing.ordinal || thing.only || thing.contents.length + thing.asides.length > 0) return [];
    if (isError(thing)) return this.errors('noError', ways);
    const closed: Fact = gone && (isPopup(thing) || thing.noun === 'form') ? [[{ kind: 'dialog', open: false }]] : [];
    const targets =
      thing.area && !thing.label
        ? []
        : targetsOf({ ...thing, article: thing.article === 'no' ? 'no' : 'the' }, this.app);
    const sort = thing.label ? undefined : thing.lead.join(' ') || thing.noun;
    const isEmpty = thing.article === 'no' && sort !== undefined && (!thing.kind || thing.kind === 'row');
    // Its sort is no part of the claim: a text that stays as another kind of thing has not gone.
    const absent = this.placed(
      targets.filter(({ name, typed, pronoun }) => name ?? typed ?? pronoun),
      ways,
      (target) => ({
        kind: 'absent',
        target,
        gone,
        removed,
      }),
    );
    return [...absent, ...closed, ...(isEmpty ? [[{ kind: 'nothing', noun: sort } as const]] : [])];
  }

  inState(thing: Thing, state: State, given: Where[], denied = false): Fact {
    const opposites: Partial<Record<State, State>> = {
      enabled: 'disabled',
      disabled: 'enabled',
      checked: 'unchecked',
      unchecked: 'checked',
      selected: 'unchecked',
    };
    const meant = denied ? opposites[state] : state;
    if (!meant || thing.article === 'no') return [];
    const isForm = thing.noun === 'form' && meant === 'empty';
    const targets: Target[] = isForm ? [{ kind: 'field', every: {} }] : targetsOf(thing, this.app);
    const ofControl = this.placed(targets, this.at(given, thing.positions), (target) => ({
      kind: 'state',
      target,
      state: meant,
    }));
    const mayBeList = meant === 'empty' && !thing.kind && !isForm;
    return [
      ...ofControl,
      ...(mayBeList ? [[{ kind: 'nothing', noun: thing.whole ?? thing.label?.name ?? 'list' } as const]] : []),
    ];
  }

  /** In "the price of the dish", where the app speaks of no dish. */
  private isMereWord(position: Position): boolean {
    const thing = position.relation === 'within' ? position.thing : undefined;
    return (
      thing?.article === 'the' &&
      !thing.label &&
      !thing.noun &&
      thing.lead.length === 1 &&
      !this.app.uses(thing.lead.join())
    );
  }

  /** That a holder has something, as its value or somewhere in it. */
  had(object: Thing, inside: Where[], holder: Thing): Fact[] {
    // "With a note under its title".
    const [position, other] = object.positions;
    const isByTitle =
      position &&
      !other &&
      'thing' in position &&
      ((position.thing.kind === 'title' && !hasName(position.thing)) || position.thing.stands === 'it');
    if (isByTitle && position.relation !== 'within' && holder.label)
      return this.showing({ ...object, positions: [{ ...position, thing: { ...bare(holder), state: undefined } }] });
    const isPlain =
      object.label && !object.value && object.lead.length === 0 && !object.kind && object.article !== 'no';
    const text: Label | undefined =
      isPlain && object.trail.length === 0
        ? object.label
        : !object.kind && !object.article && object.whole
          ? { name: object.whole }
          : undefined;
    const holders =
      holder.area || holder.stands === 'user' || holder.stands === 'app'
        ? []
        : placedTargets(
            { ...holder, contents: [], positions: holder.positions.filter((at) => !this.isMereWord(at)) },
            this.app,
          );
    const readouts = readoutsCalled(holder.whole);
    const values =
      text && object.positions.length === 0
        ? [...holders, ...readouts].filter(({ every }) => !every).map((target) => [valueClaim(target, text)])
        : [];
    // With no caption, any other number could stand in.
    const isBareNumber = isAmount(object.label) && object.lead.length === 0 && holders.length > 0;
    const isPlaced =
      position &&
      'thing' in position &&
      position.relation === 'within' &&
      position.thing.label &&
      !holder.label &&
      !holder.area;
    if (isPlaced && text && holder.lead.length > 0)
      return [
        [
          ...this.captioned({ ...bare(object), lead: holder.lead }, whereOf(object.positions, this.app)),
          ...(this.showing(object)[0] ?? []),
        ],
      ];
    const ways = isBareNumber ? inside.filter(({ place }) => place) : inside;
    const [first = [], ...rest] = this.showing(object, ways);
    return [[...values, ...first], ...rest];
  }

  only(things: Thing[]): Fact[] {
    const each = things.map((thing) =>
      targetsOf({ ...thing, kind: undefined, noun: thing.label ? undefined : thing.noun }, this.app, true),
    );
    const targets = each.map((ways) => ways.find(({ quoted, typed }) => quoted || typed) ?? ways.at(-1));
    const isPlain = things.every(
      ({ article, state, ordinal, positions }) =>
        article !== 'no' && !state && !ordinal && positions.every((at) => at.relation === 'within'),
    );
    const fact: Fact = isPlain && targets.every((target) => target !== undefined) ? [[{ kind: 'only', targets }]] : [];
    return [fact, ...things.flatMap((thing) => this.contentsOf(thing))];
  }

  inOrder(things: Thing[], next?: boolean): Fact[] {
    return things.slice(1).flatMap((thing, at) => {
      const position: Position = { relation: 'after', thing: bare(things[at] ?? thing), next };
      return this.showing({ ...thing, positions: [position] });
    });
  }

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
    const { verb, denied } = predicate;
    if (!object) return [[]];
    const isCopula = verb === undefined;
    const inside = combine(
      this.at(insideOf(bare(subject), this.app), subject.area || subject.stands ? subject.positions : []),
      ways,
      joinWhere,
    );
    if (subject.article === 'no') return [[]];
    if (verb === 'added' && subject.stands === 'user' && !joint) return this.showing(object, ways);
    if (verb === 'added' && (joint === 'to' || joint === 'in' || joint === 'on')) {
      const there = combine(ways, insideOf(object, this.app), joinWhere);
      return denied ? [this.absent(subject, there)] : this.showing(subject, there);
    }
    if (verb === 'arrives' && (subject.stands || subject.area) && !isAmount(object.label))
      return denied ? [[]] : [screenClaims(object).map((claim) => [claim]), ...this.contentsOf(object)];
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
    if (object.only && !object.label && !object.count && isCopula) return this.only(statement.subjects);
    if (subject.ordinal && !subject.label && isCopula)
      return this.listed({ ...subject, count: subject.count ?? 1 }, objects, statement, ways);
    const isList = subject.isPlural && !subject.label && (isCopula || joint === 'as') && objects.length > 1;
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
    if (verb === 'unchanged' || (verb === 'has' && denied))
      return [
        placedTargets(subject, this.app).flatMap((target) =>
          verb === 'unchanged' && denied ? [] : [[{ kind: 'grew', target, by: 0, stays: true } as const]],
        ),
      ];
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
    if (verb !== undefined && verb !== 'appears' && verb !== 'shows' && verb !== 'added' && !isPutThere) return [[]];
    const listed: Where[] =
      verb === 'added' && positions.length === 0 ? [{ place: { relation: 'area', area: 'list' }, claims: [] }] : ways;
    if (denied) return [subject.article === 'no' ? [] : this.absent(subject, listed, ceased)];
    if (members.length > 0) return this.listed(subject, members, statement, ways);
    return this.showing(subject, subject.article === 'no' ? ways : listed);
  }

  of(statement: Statement): Fact[] {
    const { subjects, objects, members, former, predicate } = statement;
    const [first] = subjects;
    if (!first) return [[]];
    const isPlainList = objects.length + members.length === 0 && !predicate.state && !predicate.denied;
    const isShown = predicate.verb === undefined || predicate.verb === 'shows' || predicate.verb === 'appears';
    const isOnly = (first.only || statement.only) && !first.count;
    if (isOnly && members.length === 0 && !(isPlainList && isShown) && first.only) return [[]];
    const isOneOfOnly = objects[0]?.only && !objects[0].label && !objects[0].count && predicate.verb === undefined;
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
  return new Facts(app).of(statement);
}
