import type { Screen, TimeUse } from '@maestrosmith/contracts';
import type { Look } from '../driver.ts';
import type { StepFailure } from '../failure.ts';
import type { Selector } from '../selectors/selector.ts';
import { Looks, type Matches } from './looks.ts';
import type { PolicyParts } from './lost-taps.ts';
import { waitForAbsent, waitForVisible } from './presence.ts';
import { type Found, type RestWanted, waitForRest } from './rest.ts';
import { Settling } from './stillness.ts';
import { MIN_CAPTURES, TIMING } from './timing.ts';
import type { Pace } from './watcher.ts';

export type { Found };

/** Every wait of a flow. Reads poll their own condition, and only what needs stillness waits for it. */
export class Waits {
  private readonly looks: Looks;

  constructor(parts: PolicyParts) {
    this.looks = new Looks(parts);
  }

  /** The step of the last tap, if that has changed nothing. */
  get deadTap(): number | undefined {
    return this.looks.lostTaps.deadTap;
  }

  noteLaunch(): void {
    this.looks.hasStarted = false;
  }

  visible(selector: Selector, timeoutMs: number, tapFollows = false): Promise<Matches | undefined> {
    return waitForVisible(this.looks, selector, timeoutMs, tapFollows);
  }

  absent(selector: Selector, timeoutMs: number): Promise<Matches | 'unreadable' | undefined> {
    return waitForAbsent(this.looks, selector, timeoutMs);
  }

  atRest(selector: Selector, wanted: RestWanted): Promise<Found> {
    return waitForRest(this.looks, selector, wanted);
  }

  /** The screen, once the last input has had its effect and nothing moves. It never fails for lack of stillness. */
  async stillScreen(budgetMs?: number, look: Look = {}, reported = true): Promise<Screen> {
    const { looks } = this;
    const { clock, watcher, log } = looks.parts;
    if (!watcher.latest || (await looks.lostTaps.review()) !== 'known') await this.outcome(look);
    while (looks.lostTaps.isAnsweringText()) await looks.take('settling', 'change', look);
    const settling = new Settling(watcher, clock.now(), budgetMs);
    for (;;) {
      const screen = await looks.take('settling', 'frame', look);
      settling.captures++;
      // A splash screen is still, and is not what a step after a launch is meant for.
      const still = settling.isScreenStill(clock.now()) && (looks.hasStarted || screen.nodes.length > 0);
      if (!still && !settling.isOverdue(clock.now())) continue;
      if (reported) settling.report(log, clock.now(), 'The screen', still);
      return looks.started(screen);
    }
  }

  /** The screen for a picture, once nothing moves or the time is up. No lost tap is looked into, so none is sent again. */
  async rest(withinMs: number): Promise<{ screen: Screen; isStill: boolean } | undefined> {
    const { clock, watcher } = this.looks.parts;
    const startedAt = clock.now();
    const settling = new Settling(watcher, startedAt);
    const isStill = (): boolean => watcher.latest?.afterPause === true && settling.isScreenStill(clock.now());
    while (!isStill() && clock.now() - startedAt < withinMs) await watcher.look('frame', {}, Infinity, false);
    return watcher.latest && { screen: watcher.latest.screen, isStill: isStill() };
  }

  /** The screen, once it is known what the last input did. */
  async outcome(look: Look = {}): Promise<Screen> {
    const { looks } = this;
    for (let pace = looks.firstPace(); ; pace = 'change') {
      const screen = await looks.take('settling', pace, look);
      if ((await looks.lostTaps.review()) === 'known') return looks.parts.watcher.latest?.screen ?? screen;
    }
  }

  /** Lets the last input finish before the app is stopped or left, as it may be saving something. */
  async flush(): Promise<void> {
    const { looks } = this;
    if (!looks.parts.watcher.input?.facts.before) return;
    await this.outcome();
    while (looks.lostTaps.isAppWorking(TIMING.settle)) await looks.take('settling', 'change', {});
  }

  /** The first capture that passes a test, or the last one within the time. */
  async until(use: TimeUse, withinMs: number, test: (screen: Screen) => boolean, look: Look = {}): Promise<Screen> {
    const { clock } = this.looks.parts;
    const deadline = clock.now() + withinMs;
    for (let pace: Pace = 'now', taken = 1; ; pace = 'change', taken++) {
      const screen = await this.looks.take(use, pace, look, deadline);
      if (test(screen) || (taken >= MIN_CAPTURES && clock.now() >= deadline)) return screen;
    }
  }

  notFound(selector: Selector, message?: string): StepFailure {
    return this.looks.notFound(selector, message);
  }

  withSuspects(message: string): string {
    return this.looks.withSuspects(message);
  }
}
