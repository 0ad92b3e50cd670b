// What can be claimed of one thing. A fact has its readings, among which the screen chooses.
import type { Claim, Place, State, Target } from '../plan.ts';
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
import { bare, hasName, isAmount, type Label, type Position, type Thing } from './things.ts';

/** Its readings. With none it is not understood. */
export type Fact = Claim[][];

const IN_DIALOG: Place = { relation: 'area', area: 'dialog' };

export const isError = ({ noun = '', lead, label }: Thing): boolean =>
  !label && /error|warning|validation/.test(`${lead.join(' ')} ${noun}`) && lead.length <= 1;
export const isPopup = ({ area, kind, label, lead }: Thing): boolean =>
  area === 'dialog' || (!label && (area === 'menu' || kind === 'dropdown' || isCalendar(lead)));
const isCalendar = (words: string[]): boolean => words.includes('calendar');
export const isScreen = ({ area }: Thing): boolean => area === 'list' || area === 'screen';

const readoutsCalled = (name = ''): Target[] =>
  /^(?:display|result|output|answer)$/i.test(name) ? [{ kind: 'readout' }] : [];

export function valueClaim(target: Target, value: Label): Claim {
  return { kind: 'value', target, value: value.name === 'zero' ? '0' : value.name, quoted: value.quoted || undefined };
}

export class ThingFacts {
  protected readonly app: AppWords;

  constructor(app: AppWords) {
    this.app = app;
  }

  protected at(ways: Where[], positions: Position[]): Where[] {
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
  private captioned({ label, value, lead, trail, article, whole }: Thing, ways: Where[]): Fact {
    const caption = value ? label && named(label) : { name: (lead.length > 0 ? lead : trail).join(' ') };
    const given = value ?? label;
    if (!given || !caption?.name || (!value && lead.length === 0 && !isAmount(label))) return [];
    // In "a negative $6" the word describes, where in "a balance of $6" it is a caption.
    if (!value && article === 'a' && whole !== undefined && lead.some((word) => !this.app.uses(word))) return [];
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

  /** "The name error" is that of the field Name. */
  private errors(kind: 'error' | 'noError', { lead }: Thing, ways: Where[]): Fact {
    const [name] = lead.filter((word) => !/error|warning|validation|inline|field/.test(word));
    return ways.flatMap(({ place, claims }): Claim[][] => {
      const anchor = place && 'anchor' in place ? place.anchor : undefined;
      return name && anchor
        ? []
        : [[...claims, { kind, field: anchor ?? (name ? { name, kind: 'field' } : undefined) }]];
    });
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
  protected itself(thing: Thing, ways: Where[]): Fact {
    const { label, lead, kind, count, noun, isPlural } = thing;
    if (thing.isToday)
      return ways.flatMap(({ place, claims, isGuess }) =>
        place || isGuess ? [] : [[...claims, { kind: 'date', today: true }]],
      );
    if (isError(thing)) return this.errors('error', thing, ways);
    if (thing.area) return this.opened(thing, ways);
    const targets = targetsOf(thing, this.app, true);
    const shown = this.placed(targets, ways, (target) => ({ kind: 'shows', target }));
    const fields = ways.flatMap(({ place }) =>
      place?.relation === 'within' && (place.anchor.name ?? /field|dropdown/.test(place.anchor.kind ?? ''))
        ? place.anchor
        : [],
    );
    const inField =
      label && !thing.value && (!kind || noun === 'text') && lead.length + thing.trail.length === 0
        ? fields
            .flatMap((field) => [
              { ...field, kind: field.kind === 'dropdown' ? field.kind : ('field' as const) },
              ...readoutsCalled(field.name),
            ])
            .map((field) => [valueClaim(field, label)])
        : [];
    if (label && count) return this.placed(targets, ways, (target) => ({ kind: 'shows', target, times: count }));
    if (label) return [...this.captioned(thing, ways), ...inField, ...shown];
    const sort = lead.at(-1) ?? noun;
    const isInTheField = ways.some(
      ({ place }) => place?.relation === 'within' && place.anchor.kind === 'field' && !place.anchor.name,
    );
    if (isInTheField && thing.article === 'the' && !count && lead.length + Number(kind === 'message') === 1)
      return [...shown, [{ kind: 'entered' }]];
    if (lead.join() === 'date' && !kind && ways.some(({ place }) => !place)) return [[{ kind: 'date' }]];
    if (count !== undefined) {
      // "Three overdue bills" are not any three.
      const isOneWord = lead.length + Number(noun !== undefined) === 1;
      const counted: Fact =
        sort && isOneWord && !thing.isNew
          ? ways.map(({ claims }) => [...claims, { kind: 'count', noun: sort, count }])
          : [];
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
  protected contentsOf(thing: Thing): Fact[] {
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
    const { lead, label, trail } = thing;
    const ways = this.at(given, thing.positions);
    // Its capitals mark a text, though the app has never shown it.
    const isText = label && !gone && lead.length + trail.length === 0 && /^\p{Lu}\S* \p{Lu}/u.test(label.name);
    if (isText && !label.quoted) return this.absent({ ...thing, label: { ...label, quoted: true } }, given);
    if (
      thing.count ||
      (thing.isNew && thing.label) ||
      thing.ordinal ||
      thing.only ||
      thing.contents.length + thing.asides.length > 0
    )
      return [];
    if (isError(thing) || (thing.noun === 'alert' && !gone && !hasName(thing)))
      return this.errors('noError', thing, ways);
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
    const line = isEmpty && lead.length > 0 ? this.app.messageWith(['no', ...lead]) : undefined;
    const inItem = ways.filter(({ place }) => place?.relation === 'within');
    const saidSo = this.placed(line ? [{ name: line, quoted: true }] : [], inItem, (target) => ({
      kind: 'shows',
      target,
    }));
    return [...saidSo, ...absent, ...closed, ...(isEmpty ? [[{ kind: 'nothing', noun: sort } as const]] : [])];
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
  had(given: Thing, inside: Where[], holder: Thing): Fact[] {
    // "Its checkbox" is the holder's.
    const isIts = (at: Position): boolean =>
      at.relation === 'within' && at.thing.stands === 'it' && holder.label !== undefined;
    const object = { ...given, positions: given.positions.filter((at) => !isIts(at)) };
    // "With a note under its title".
    const [position, other] = object.positions;
    const isByTitle =
      position &&
      !other &&
      'thing' in position &&
      ((position.thing.kind === 'title' && !hasName(position.thing)) || position.thing.stands === 'it');
    if (isByTitle && position.relation !== 'within' && (holder.label || holder.kind === 'field'))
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
    if (isPlaced && text && holder.stands === 'it') return this.showing(object);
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
}
