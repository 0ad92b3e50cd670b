import { type Box, type Failure, type Inspection, MaestroSmithError, type Screen } from '@maestrosmith/contracts';
import { type PlainCommand, type PlainMap, printCommands } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import type { LiveApp } from '@maestrosmith/runtime';
import {
  allTextsOf,
  anyTextBut,
  canScroll,
  type Destination,
  elementsOf,
  idOf,
  inAnyLine,
  inspectScreen,
  isLoading,
  isNearFold,
  isText,
  looksSame,
  matchesOf,
  plainHandle,
  portableMatch,
  sameElementOn,
  titlesOf,
  withCoveredIcons,
} from '@maestrosmith/screen';
import type { Direction } from '@maestrosmith/steps';
import { Stuck } from '../scene.ts';
import { portableCommands, soughtBy } from './portable-commands.ts';

type Way = 'up' | 'down';

const NO_SCREEN: Screen = { width: 0, height: 0, nodes: [], source: '' };
const PATIENCE_MS = 4000;
const LOADING_MS = 30_000;
/** How often a changing screen is looked at again before a name counts as missing. */
const MAX_WAITS = 4;
const MAX_SPLASH_TEXTS = 4;
/** A list that loads more at its end has no end. */
const MAX_SWIPES_BACK = 20;

const SWIPE_TOWARDS: Record<Way, PlainCommand> = {
  up: { swipe: { direction: 'DOWN' } },
  down: { swipe: { direction: 'UP' } },
};

const anyOfNames = (names: string[]): PlainMap => ({ text: `(.*\\W)?(${names.map(escapeRegex).join('|')})(\\W.*)?` });

const anyLineOf = (names: string[]): PlainMap => ({ text: inAnyLine(`(${names.map(escapeRegex).join('|')})`) });

/** A fault of the device or the address is no verdict on the test case. */
export function raiseIfUnreachable(failure: Failure | undefined, launching: boolean): void {
  if (failure && (failure.kind === 'device' || (launching && failure.kind !== 'assertion')))
    throw new MaestroSmithError('RUN_FAILED', `The flow cannot be verified. ${failure.message}`);
}

/** Commands that were performed, with the screens before and after them. */
export interface Deed {
  commands: PlainCommand[];
  /** Those that the commands call, by path. */
  files?: Record<string, string>;
  from: Screen;
  to: Screen;
}

/** The live app, and the screens that it has shown. */
export class Session {
  screen = NO_SCREEN;
  readonly history: Screen[] = [];
  readonly journal: Deed[] = [];
  /** The same with those of its forks, for the app map. */
  readonly sightings: Deed[] = [];
  /** The screens before each action of the step in hand. */
  before: Screen[] = [];
  /** Every screen since the last action. A snackbar may be on the first and gone from the last. */
  sinceAction: Screen[] = [];
  /** Those among them that a scroll has left behind, or that only a search has seen. No assertion of the flow meets them. */
  readonly scrolledAway = new WeakSet<Screen>();
  readonly ids = new Set<string>();
  /** The screen before the last action, unless that was a launch. */
  last?: Screen;
  /** The label of the control that the last action tapped. */
  tapped?: string;
  /** The app has had its time since the last action. One wait serves all the claims of a step. */
  hasWaited = false;
  /** The screen from which a search has scrolled away. The flow has to scroll too. */
  scrolledFrom?: Screen;
  /** The ways in which it has looked, the present one last. */
  private searched: Way[] = [];
  /** Nothing has been written since a launch in a browser. */
  private isStarting = false;
  private readonly app: LiveApp;
  private readonly destination: Destination;
  private readonly neverTouch?: string[];

  constructor(app: LiveApp, destination: Destination, neverTouch?: string[]) {
    this.neverTouch = neverTouch;
    this.app = app;
    this.destination = destination;
  }

  /** Commands for the present screen, as the flow is to have them. The task notes what Maestro could not follow. */
  portable(commands: PlainCommand[], task: { beyondMaestro: boolean }): PlainCommand[] {
    const [first] = commands;
    const all = first ? [...this.awaitStart(soughtBy(first)), ...commands] : [];
    const reworded = portableCommands(all, this.history, this.destination);
    task.beyondMaestro ||= !reworded.isPortable;
    return reworded.commands;
  }

  /** Maestro's `launchApp` does not wait for a web app, and a slow start can outlast the 17 s of a tap. */
  awaitStart(sought?: PlainMap): PlainCommand[] {
    const { screen, isStarting } = this;
    this.isStarting = false;
    if (!isStarting) return [];
    const known = [...titlesOf(screen), ...elementsOf(screen)];
    const visible = sought ?? known.map((element) => plainHandle(screen, element)).find(Boolean)?.selector;
    return visible ? [{ extendedWaitUntil: { visible, timeout: LOADING_MS } }] : [];
  }

  portableCondition(selector: PlainMap, task: { beyondMaestro: boolean }): PlainMap {
    const reworded = portableMatch(selector, this.history, this.destination, false);
    task.beyondMaestro ||= !reworded.isPortable;
    return reworded.selector;
  }

  inspect(name: string): Promise<Inspection> {
    return inspectScreen(this.app, this.screen, this.destination, name);
  }

  picture(boxes: Box[]): Promise<Uint8Array | undefined> {
    return this.app.picture(boxes);
  }

  /** Performs commands that are no action of the case, and says whether they worked. */
  async attempt(commands: PlainCommand[], files?: Record<string, string>): Promise<Failure | undefined> {
    const { neverTouch } = this;
    const { failure, screen } = await this.app.perform(printCommands(commands).join('\n'), { files, neverTouch });
    raiseIfUnreachable(failure, this.screen === NO_SCREEN);
    this.record(commands, withCoveredIcons(screen, this.screen), files);
    return failure;
  }

  private record(commands: PlainCommand[], screen: Screen, files?: Deed['files']): void {
    const deed = { commands, files, from: this.screen, to: screen };
    this.journal.push(deed);
    this.sightings.push(deed);
    this.screen = screen;
    this.history.push(screen);
    this.sinceAction.push(screen);
    for (const id of elementsOf(screen).flatMap((element) => idOf(element) ?? [])) this.ids.add(id);
  }

  private beginAction(): void {
    this.last = this.screen;
    this.before.push(this.screen);
    this.sinceAction = [];
    this.tapped = undefined;
    this.hasWaited = false;
  }

  tryAction(commands: PlainCommand[], files?: Record<string, string>): Promise<Failure | undefined> {
    this.beginAction();
    return this.attempt(commands, files);
  }

  async act(commands: PlainCommand[]): Promise<void> {
    const failure = await this.tryAction(commands);
    if (failure) throw new Stuck(failure.message);
  }

  /** The same app, for a search whose screens are no evidence for the case. */
  fork(): Session {
    const { app, destination, neverTouch, screen, sightings } = this;
    return Object.assign(new Session(app, destination, neverTouch), { screen, sightings });
  }

  /** Takes an action that a fork has performed for one of the case. */
  adopt(commands: PlainCommand[], screen: Screen): void {
    this.beginAction();
    this.record(commands, screen);
  }

  /** Says that a search, which the flow does not have, was part of the last action. */
  beganOn(screen: Screen): void {
    this.last = screen;
    this.before.splice(-1, 1, screen);
  }

  /** A claim about the first screen needs no change. */
  async launch(command: PlainCommand): Promise<void> {
    await this.act([command]);
    this.before = [];
    this.last = undefined;
    this.isStarting = this.destination === 'web';
    // A splash screen has a text or two, and no way on.
    const mayBeSplash = (): boolean =>
      elementsOf(this.screen).length <= MAX_SPLASH_TEXTS && elementsOf(this.screen).every(isText);
    for (let waits = 0; waits < MAX_WAITS && mayBeSplash(); waits++) if (!(await this.waitForNewText())) break;
  }

  /** Whether the last action has changed anything on the screen. */
  get changed(): boolean {
    return this.sinceAction.some((screen) => !looksSame(this.last ?? NO_SCREEN, screen));
  }

  get hasNewText(): boolean {
    const old = new Set(allTextsOf(this.last ?? NO_SCREEN));
    return allTextsOf(this.screen).some((text) => !old.has(text));
  }

  /** Gives a slow app time, and no longer than it takes for the condition to hold. */
  async waitFor(condition: PlainMap, timeoutMs?: number): Promise<void> {
    const timeout = timeoutMs ?? (isLoading(this.screen) ? LOADING_MS : PATIENCE_MS);
    await this.attempt([{ extendedWaitUntil: { ...condition, timeout, optional: true } }]);
  }

  /** Says whether the screen has changed meanwhile. */
  async waitForNewText(timeoutMs?: number): Promise<boolean> {
    const { screen } = this;
    await this.waitFor({ visible: { text: anyTextBut(allTextsOf(screen)) } }, timeoutMs);
    return !looksSame(screen, this.screen);
  }

  /** Gives a missing name time, then scrolls to it. False when there is nothing more to try. */
  async lookFurther(names: string[], attempt: number, waitMs?: number): Promise<boolean> {
    if (attempt < MAX_WAITS && (!this.hasWaited || waitMs)) {
      if (await this.waitForNewText(waitMs)) return true;
      this.hasWaited = true;
    }
    return this.search(names);
  }

  /** Scrolls to one of the names, down and then up. False when there is nowhere more to look. */
  async search(names: string[]): Promise<boolean> {
    const from = this.scrolledFrom ?? this.screen;
    const isOutOfView = (selector: PlainMap): boolean =>
      matchesOf(from, selector).every((node) => isNearFold(from, node));
    const given = names.filter((name) => name !== '');
    const absent = given.filter((name) => isOutOfView(anyOfNames([name])));
    // "Sign in" may stand in a sentence above the fold, and on a button below it.
    const sought = absent.length > 0 ? absent : given.filter((name) => isOutOfView(anyLineOf([name])));
    const way = (['down', 'up'] as const).find((each) => !this.searched.includes(each) && canScroll(from, each));
    if (sought.length === 0 || !way) return false;
    this.scrolledFrom = from;
    this.searched.push(way);
    await this.scrollToMatch(absent.length > 0 ? anyOfNames(sought) : anyLineOf(sought), way);
    return true;
  }

  /** Shows what lies out of view, as a search does. */
  async peek(way: Way): Promise<void> {
    this.scrolledFrom ??= this.screen;
    this.searched.push(way);
    await this.attempt([SWIPE_TOWARDS[way]]);
  }

  scrollToText(names: string[], direction: Direction): Promise<void> {
    return this.scrollToMatch(anyOfNames(names), direction);
  }

  private async scrollToMatch(element: PlainMap, direction: Direction): Promise<void> {
    // The flow will stop where this search does.
    const centerElement = this.destination === 'web';
    await this.attempt([
      { scrollUntilVisible: { element, centerElement, direction: direction.toUpperCase(), optional: true } },
    ]);
  }

  /** The scroll that the flow needs, if a search has come to this element by one. */
  endSearch(element: PlainMap): PlainCommand[] {
    const way = this.searched.at(-1);
    if (way) for (const screen of this.sinceAction.slice(0, -1)) this.scrolledAway.add(screen);
    this.scrolledFrom = undefined;
    this.searched = [];
    return way ? [{ scrollUntilVisible: { element, direction: way.toUpperCase() } }] : [];
  }

  /** Goes back after a search that found nothing. */
  async undoSearch(): Promise<void> {
    const from = this.scrolledFrom;
    const back = this.searched.at(-1) === 'up' ? 'down' : 'up';
    this.scrolledFrom = undefined;
    this.searched = [];
    if (!from) return;
    for (const screen of this.sinceAction.slice(this.sinceAction.indexOf(from) + 1)) this.scrolledAway.add(screen);
    if (!canScroll(from, back)) {
      for (let swipes = 0; swipes < MAX_SWIPES_BACK && canScroll(this.screen, back); swipes++)
        await this.attempt([SWIPE_TOWARDS[back]]);
      return;
    }
    const lost = elementsOf(from).find((element) => !sameElementOn(this.screen, element) && plainHandle(from, element));
    const element = lost && plainHandle(from, lost)?.selector;
    if (element)
      await this.attempt([{ scrollUntilVisible: { element, direction: back.toUpperCase(), optional: true } }]);
  }
}
