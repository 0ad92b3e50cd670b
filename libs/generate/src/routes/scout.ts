// Walks an app through its doors, within a budget, and remembers where each has led.
import type { Screen } from '@maestrosmith/contracts';
import type { PlainCommand } from '@maestrosmith/flow';
import { dialogAnswerOf } from '@maestrosmith/language';
import { type Element, elementsOf, idOf, isLoading, popupElements, selectorFor, titlesOf } from '@maestrosmith/screen';
import type { Deed, Session } from '../live/session.ts';
import { type Door, type DoorContext, doorsOf, drawerItems, labelOf, rowNameOf, scrollOf } from './doors.ts';
import { isForeign } from './journal.ts';

/** A screen that the scout has been on. */
export interface Spot {
  /** As it was last seen. */
  screen: Screen;
  doors: Map<string, Door>;
  /** Where each door that was tried has led. */
  moves: Map<string, Spot>;
  /** It is the start, or lies before it. Only from there does going back lead anywhere new. */
  isBehind: boolean;
  /** How often its screen was scrolled to come to it. */
  scrolls: number;
}

export interface Exit {
  from: Spot;
  key: string;
  door: Door;
}

export interface Outing extends DoorContext {
  /** How many taps it may spend on finding its way. */
  budget: number;
  /** Brings the app to the start again. Absent where that would repeat something that commits. */
  restart?: Deed[];
  signal?: AbortSignal;
}

/** In taps, which take about a third of the time. */
const RESTART_COST = 3;
/** What a door's rank loses for each tap that it takes to get to it. */
const DISTANCE_COST = 0.5;
/** The most taps and restarts that it takes to get to a known screen. */
const MAX_DETOUR = 10;
/** A screen in which the app settles may follow a splash screen and a spinner. */
const MAX_WAITS = 2;

/** A list may have no end. */
const MAX_SCROLLS = 3;

const withoutNumbers = (text: string): string => text.replace(/\d+/g, '#');

export class Scout {
  readonly start: Spot;
  here: Spot;
  /** All that it has done since it was last at the start by a restart, or since it set out. */
  walked: Deed[] = [];
  taps = 0;
  private readonly session: Session;
  private readonly outing: Outing;
  private readonly own: Screen;
  private readonly spots = new Map<string, Spot>();
  /** The doors that lead to one place from wherever they are. */
  private readonly shared = new Map<string, Spot>();
  /** The spots that it has failed to get back to. */
  private readonly lost = new Set<Spot>();

  constructor(session: Session, outing: Outing) {
    this.session = session;
    this.outing = outing;
    this.own = session.screen;
    this.start = this.look(true);
    this.here = this.start;
  }

  isForeign(screen: Screen): boolean {
    return isForeign(screen, this.own);
  }

  private look(isBehind: boolean, scrolls = 0): Spot {
    const { screen } = this.session;
    const doors = new Map<string, Door>();
    for (const door of this.isForeign(screen) ? [] : doorsOf(screen, this.outing)) {
      const { element, ground } = door;
      const key = [labelOf(element), idOf(element), rowNameOf(screen, element)].join('|');
      // Only a restart is sure to undo a selection.
      if (!doors.has(key) && (ground !== 'card' || this.outing.restart)) doors.set(key, door);
    }
    const selected = elementsOf(screen).filter(({ node }) => node.selected);
    const names = [...titlesOf(screen).slice(0, 1), ...selected].map(labelOf);
    const identity = JSON.stringify([names, [...doors.keys()].map(withoutNumbers), popupElements(screen).length > 0]);
    const spot = this.spots.get(identity) ?? { screen, doors, moves: new Map(), isBehind, scrolls };
    const scroll = spot.scrolls < MAX_SCROLLS && !this.isForeign(screen) ? scrollOf(screen) : undefined;
    if (scroll) doors.set(scroll.ground, scroll);
    this.spots.set(identity, Object.assign(spot, { screen, doors }));
    return spot;
  }

  private async perform(command: PlainCommand, isBehind = false): Promise<void> {
    const { session } = this;
    this.outing.signal?.throwIfAborted();
    const from = session.screen;
    this.taps++;
    await session.attempt([command]);
    if (isLoading(session.screen) && !this.isForeign(session.screen)) await session.waitForNewText();
    this.walked.push({ commands: [command], from, to: session.screen });
    this.here = this.look(isBehind, command === 'scroll' ? this.here.scrolls + 1 : 0);
  }

  private async tap(element: Element, isBehind = false): Promise<void> {
    const selector = selectorFor(this.session.screen, element);
    if (selector) await this.perform({ tapOn: selector }, isBehind);
  }

  private async press(key: string): Promise<void> {
    const from = this.here;
    const door = from.doors.get(key);
    if (door?.ground === 'scroll') await this.perform('scroll');
    else if (door) await this.tap(door.element, from.isBehind && door.ground === 'back');
    from.moves.set(key, this.here);
    const opensDrawer =
      door?.ground !== 'scroll' && drawerItems(this.here.screen).length > 0 && drawerItems(from.screen).length === 0;
    if (door?.ground === 'bar' || opensDrawer) this.shared.set(key, this.here);
  }

  /** The shortest known way to each spot that can be reached from one. */
  private waysFrom(origin: Spot): Map<Spot, string[]> {
    const ways = new Map<Spot, string[]>([[origin, []]]);
    for (const [spot, way] of ways)
      for (const key of spot.doors.keys()) {
        const next = spot.moves.get(key) ?? this.shared.get(key);
        if (next && !ways.has(next)) ways.set(next, [...way, key]);
      }
    return ways;
  }

  private async restart(): Promise<void> {
    const { session } = this;
    this.taps += RESTART_COST;
    for (const { commands, files } of this.outing.restart ?? []) await session.attempt(commands, files);
    for (let waits = 0; waits < MAX_WAITS && this.look(false) !== this.start; waits++) await session.waitForNewText();
    this.here = this.look(false);
    this.walked = [];
  }

  /** The control that goes back, or that closes a layer and agrees to nothing. */
  private wayOut(): Element | undefined {
    const { screen, doors } = this.here;
    if (this.isForeign(screen)) return undefined;
    if (popupElements(screen).length === 0) return [...doors.values()].find(({ ground }) => ground === 'back')?.element;
    // The middle of a barrier lies under its dialog.
    const closes = (element: Element): boolean =>
      element.role === 'button' && dialogAnswerOf(labelOf(element)) === 'close';
    return popupElements(screen).find(closes);
  }

  /** False if it has no way left to try. */
  private async retreat(): Promise<boolean> {
    const { here } = this;
    const out = here.isBehind ? undefined : this.wayOut();
    if (out) await this.tap(out);
    else if (here.scrolls > 0 && !this.outing.restart) await this.perform({ swipe: { direction: 'DOWN' } });
    if (this.here !== here) return true;
    const isLayer = popupElements(here.screen).length > 0 || this.isForeign(here.screen);
    // From a tab or from the first screen, the system's back leaves the app, and what the case has done is lost.
    const mayLeaveApp = here.isBehind || [...here.doors.values()].some(({ ground }) => ground === 'bar');
    if (!here.isBehind && (isLayer || (!this.outing.restart && !mayLeaveApp && here.scrolls === 0)))
      await this.perform('back');
    if (this.here === here && this.outing.restart) await this.restart();
    return this.here !== here;
  }

  /** Goes to a spot that it has been on, by known doors, by going back, or else by a restart. */
  async reach(spot: Spot): Promise<boolean> {
    for (let tries = 0; this.here !== spot && tries < MAX_DETOUR; tries++) {
      const [key] = this.waysFrom(this.here).get(spot) ?? [];
      const other = key === undefined && !this.outing.restart ? this.untriedTab() : undefined;
      if (key !== undefined) await this.press(key);
      else if (other !== undefined) await this.press(other);
      else if (!(await this.retreat())) break;
    }
    return this.here === spot;
  }

  /** The tab that it set out from is one of those that it has not pressed. */
  private untriedTab(): string | undefined {
    return [...this.here.doors].find(([key, { ground }]) => ground === 'bar' && !this.shared.has(key))?.[0];
  }

  /** The doors that it has yet to try. */
  get exits(): Exit[] {
    return [...this.spots.values()]
      .filter((from) => !this.lost.has(from))
      .flatMap((from) => [...from.doors].map(([key, door]) => ({ from, key, door })))
      .filter(
        ({ from, key, door }) =>
          !from.moves.has(key) && !this.shared.has(key) && (door.ground !== 'back' || from.isBehind),
      );
  }

  /** Goes through the untried door that ranks highest. Undefined once the doors or the budget are spent. */
  async advance(rank: (exit: Exit) => number): Promise<Exit | undefined> {
    while (this.taps < this.outing.budget) {
      const ways = this.waysFrom(this.here);
      const worth = (exit: Exit): number => rank(exit) - DISTANCE_COST * (ways.get(exit.from)?.length ?? 2);
      const [best] = this.exits
        .map((exit) => ({ exit, worth: worth(exit) }))
        .filter((each) => each.worth > -Infinity)
        .toSorted((a, b) => b.worth - a.worth);
      if (!best) return undefined;
      const { exit } = best;
      if (await this.reach(exit.from)) {
        await this.press(exit.key);
        return exit;
      }
      this.lost.add(exit.from);
    }
    return undefined;
  }

  /** Gives the taps that lead from the start to here, with the app as they alone would leave it. */
  async straighten(): Promise<Deed[] | undefined> {
    const goal = this.here;
    const way = this.waysFrom(this.start).get(goal);
    if (!way) return undefined;
    if (this.walked.length === way.length) return this.walked;
    if (this.outing.restart) await this.restart();
    else await this.reach(this.start);
    if (this.here !== this.start) return undefined;
    this.walked = [];
    for (const key of way) await this.press(key);
    return this.here === goal ? this.walked : undefined;
  }

  /** Leaves the app as it found it, if it can. */
  async goHome(): Promise<boolean> {
    if (this.walked.length > 0 && this.outing.restart) await this.restart();
    return this.reach(this.start);
  }
}
