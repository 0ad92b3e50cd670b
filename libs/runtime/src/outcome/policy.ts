import type { Point, Screen, ScreenNode } from '@maestrosmith/contracts';
import type { ControlSafety } from '@maestrosmith/language';
import { Photographer } from '../case/photographer.ts';
import { type Driver, DriverError } from '../driver.ts';
import type { FlowOptions } from '../executor.ts';
import type { FlowLog } from '../flow-log.ts';
import { centreOf } from '../geometry.ts';
import type { Host } from '../host.ts';
import { onlyNavigatesInSource, onlyOpenedLastTime } from '../record/navigation.ts';
import type { Tracer } from '../record/tracer.ts';
import { controlOf, liesOver, nameOfNode, subtreeOf, textsBeside, toNearMatch } from '../screen-tree.ts';
import { Matcher } from '../selectors/matcher.ts';
import { beyondMaestro, findAsMaestro } from '../selectors/portability.ts';
import { describeSelector, type Selector } from '../selectors/selector.ts';
import { placesOf } from './changes.ts';
import { refuseForbidden } from './never-touch.ts';
import { expectsEffect, safetyOf } from './retap.ts';
import type { InputFacts, SentTap } from './sent-input.ts';
import { TIMING } from './timing.ts';
import { type Found, Waits } from './waits.ts';
import { Watcher } from './watcher.ts';

const MAX_UNSENT_TRIES = 3;
const MAX_CANDIDATES = 12;
const KEPT_SCREENS = 30;

export interface Touch {
  /** More than 1 is the author's own series, which is never added to. */
  count?: number;
  intervalMs?: number;
  holdMs?: number;
}

export interface TapRequest extends Touch {
  selector: Selector;
  timeoutMs: number;
  settleMs?: number;
  /** Where in the element, if not its centre. */
  pointIn?(node: ScreenNode): Point;
  /** `vouched` is the author's word that a second tap is safe. By default a tap is never repeated. */
  repeat?: 'never' | 'if-safe' | 'vouched';
}

export interface PolicySetup extends Pick<FlowOptions, 'lostTaps' | 'catalog' | 'probe' | 'pictures' | 'neverTouch'> {
  driver: Driver;
  host: Pick<Host, 'clock' | 'timeLimited' | 'describer'>;
  tracer?: Tracer;
  log: FlowLog;
  signal: AbortSignal;
}

/** The one way in which input reaches an app, whatever the driver and whoever the caller. */
export class OutcomePolicy {
  readonly matcher: Matcher;
  readonly waits: Waits;
  readonly photographer: Photographer;
  /** Those that the last inputs were sent to, oldest first. */
  inputScreens: Screen[] = [];
  /** The control that the last input was a tap on. */
  lastTapped?: ScreenNode;
  /** The flow has launched with the argument that lets Maestro read Flutter's labels. */
  showsLabels = false;
  /** Labels and ids of the controls that no touch may reach. */
  neverTouch: string[];
  private readonly watcher: Watcher;
  private readonly setup: PolicySetup;

  constructor(setup: PolicySetup) {
    const { driver, host, log, signal, lostTaps, tracer } = setup;
    this.setup = setup;
    this.neverTouch = setup.neverTouch ?? [];
    this.matcher = new Matcher(host.timeLimited);
    this.watcher = new Watcher({ driver, clock: host.clock, log, signal, tracer, comparing: lostTaps !== 'ignore' });
    this.waits = new Waits({ watcher: this.watcher, matcher: this.matcher, clock: host.clock, log });
    this.photographer = new Photographer({
      driver,
      clock: host.clock,
      log,
      matcher: this.matcher,
      takesPictures: setup.pictures === true,
      inputScreens: () => this.inputScreens,
      // A phone takes a second or two for a capture, and gives it once it is idle.
      rest: (withinMs) => this.waits.rest(driver.signalsChanges ? withinMs : 0),
    });
  }

  /** The last capture, unless input was sent since. */
  get latestScreen(): Screen | undefined {
    return this.watcher.latest?.screen;
  }

  /** The last capture before the last input. */
  get earlierScreen(): Screen | undefined {
    return this.watcher.before;
  }

  /** Tells one listener of every capture from now on. */
  watchScreens(listener: Watcher['onScreen']): void {
    this.watcher.onScreen = listener;
  }

  async tap(request: TapRequest): Promise<Found> {
    for (let tries = 1; ; tries++) {
      const found = await this.waits.atRest(request.selector, { ...request, touching: true });
      this.accept(found, request.selector, true);
      await this.setup.tracer?.photographIcon(this.setup.probe);
      try {
        await this.sendTap(found, request);
        return found;
      } catch (error) {
        if (!(error instanceof DriverError && error.fault === 'not-sent') || tries === MAX_UNSENT_TRIES) throw error;
      }
    }
  }

  /** A touch on a point works whatever is there, so it waits for the whole screen and is never repeated. */
  async tapAt(pointOn: (screen: Screen) => Point, touch: Touch, settleMs?: number): Promise<void> {
    const before = await this.waits.stillScreen(settleMs);
    const point = pointOn(before);
    refuseForbidden(before, undefined, point, this.neverTouch);
    await this.send({ kind: 'tap', before }, () => this.touch(point, touch));
  }

  /** Sends any other input. With `before`, the next step waits a moment for the screen to differ from it. */
  async send<Result>(input: Pick<InputFacts, 'kind' | 'before' | 'tap'>, work: () => Promise<Result>): Promise<Result> {
    const { driver, host, log, signal } = this.setup;
    await this.photographer.shoot('aimed');
    signal.throwIfAborted();
    if (this.latestScreen) this.inputScreens = [...this.inputScreens.slice(1 - KEPT_SCREENS), this.latestScreen];
    this.lastTapped = undefined;
    log.noteInput();
    this.setup.tracer?.noteInput(input.before, input.kind === 'launch');
    // A phone can serve the old tree for a second after a scroll.
    const graceMs = input.kind === 'gesture' && !driver.signalsChanges ? TIMING.settle : TIMING.grace;
    const facts = { kind: input.kind, step: log.step, graceMs: input.before ? graceMs : 0 };
    let result: Result;
    try {
      result = await log.spend(input.kind === 'launch' ? 'launching' : 'acting', work);
    } catch (error) {
      // It may have landed all the same.
      this.watcher.noteInput({ ...facts, sentAt: host.clock.now() });
      throw error;
    }
    this.watcher.noteInput({ ...input, ...facts, sentAt: host.clock.now() });
    if (input.kind === 'launch') this.waits.noteLaunch();
    return result;
  }

  /** Takes the first match as the command's target. Warns of one that is one of several, or that Maestro itself would miss. */
  accept({ screen, matches: all }: Found, selector: Selector, needsOne: boolean): void {
    const { log, driver, tracer } = this.setup;
    tracer?.noteTarget(screen, all[0]);
    const unportable =
      driver.platform === 'web' && beyondMaestro(screen, all[0], selector, this.matcher, this.showsLabels);
    if (unportable) log.warn(unportable);
    if (!needsOne || all.length < 2) return;
    const matches = all.filter((node) => !liesOver(all[0], node));
    const [inMaestro] =
      matches.length < all.length ? findAsMaestro(screen, selector, this.matcher, this.showsLabels) : [];
    if (inMaestro && !matches.includes(inMaestro))
      log.warn(
        `${describeSelector(selector)} was taken in the layer on top. Maestro would take the covered one: add "childOf" or "index".`,
      );
    if (matches.length < 2) return;
    const listed = matches.slice(0, MAX_CANDIDATES);
    const names = listed.map((node) => `${nameOfNode(node)} at ${node.box.x},${node.box.y}`).join('; ');
    log.warn(
      `${describeSelector(selector)} matches ${matches.length} elements, and the first was used: ${names}. Add "index", an id or a relation to choose.`,
      listed.map((node, at) => ({
        ...toNearMatch(node, at === 0 ? 'used' : 'also matches'),
        beside: textsBeside(screen, node, matches),
      })),
    );
  }

  private async sendTap({ screen, matches: [node], steadyPart }: Found, request: TapRequest): Promise<void> {
    const { host, lostTaps } = this.setup;
    const { selector, repeat = 'never', count = 1, holdMs } = request;
    const pointOf = (target: ScreenNode): Point => request.pointIn?.(target) ?? target.touchAt ?? centreOf(target.box);
    const control = controlOf(screen, node);
    const watched = expectsEffect(screen, node);
    const tap: SentTap | undefined =
      watched && lostTaps !== 'ignore'
        ? {
            selector,
            name: nameOfNode(node),
            places: new Set(placesOf(screen, [node, ...subtreeOf(screen, control)])),
            send: (fresh) => this.touch(pointOf(fresh), {}),
            requested: repeat !== 'never' && count === 1 && holdMs === undefined,
            safety: repeat === 'vouched' ? 'safe' : this.safetyOf(screen, node),
            touches: 1,
            firstSentAt: host.clock.now(),
          }
        : undefined;
    const point = steadyPart ? centreOf(steadyPart) : pointOf(node);
    refuseForbidden(screen, node, point, this.neverTouch);
    await this.send({ kind: 'tap', before: watched ? screen : undefined, tap }, () => this.touch(point, request));
    this.lastTapped = control;
  }

  /** What a control is known to do clears one whose name says nothing, and never one whose name says that it acts. */
  private safetyOf(screen: Screen, node: ScreenNode): ControlSafety {
    const { host, catalog, tracer } = this.setup;
    const byName = safetyOf(screen, node, catalog);
    const remembered = tracer?.remembered ?? [];
    const sources = catalog?.registry.screens ?? [];
    if (byName !== 'unknown' || remembered.length + sources.length === 0) return byName;
    const now = { screen: host.describer.screen(screen), target: host.describer.target(screen, node) };
    // What it was seen to do counts for more than what its code seems to say.
    const onlyOpens =
      tracer?.green && remembered.some(({ effect }) => effect?.requests)
        ? onlyOpenedLastTime(tracer.green, remembered, now)
        : onlyNavigatesInSource(sources, now);
    return onlyOpens ? 'safe' : byName;
  }

  private async touch(point: Point, { count = 1, intervalMs = 0, holdMs }: Touch): Promise<void> {
    const { driver, host, signal } = this.setup;
    signal.throwIfAborted();
    if (count > 1 && driver.multiTap) return driver.multiTap(point, count, intervalMs);
    for (let sent = 0, dueAt = 0; sent < count; sent++) {
      if (dueAt > host.clock.now()) await host.clock.sleep(dueAt - host.clock.now(), signal);
      dueAt = host.clock.now() + intervalMs;
      await driver.tap(point, { holdMs }).catch((error: unknown) => {
        // Sending the series again would add to the touches that did go out.
        throw sent > 0 && error instanceof DriverError && error.fault === 'not-sent'
          ? new DriverError('device', error.message)
          : error;
      });
    }
  }
}
