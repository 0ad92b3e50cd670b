import type { Box, Screen, ScreenNode, TimeUse } from '@maestrosmith/contracts';
import type { Look } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import { overlapOf, sameBox } from '../geometry.ts';
import { isLoadingIndicator, nameOfNode, toNearMatch } from '../screen-tree.ts';
import { nearestMatches } from '../selectors/nearest.ts';
import { describeSelector, type Selector } from '../selectors/selector.ts';
import { placesOf } from './changes.ts';
import { LostTaps, type PolicyParts } from './lost-taps.ts';
import { Settling } from './stillness.ts';
import { lookFor, obstacleTo } from './target.ts';
import { MIN_CAPTURES, TIMING } from './timing.ts';
import type { Pace } from './watcher.ts';

export interface Found {
  screen: Screen;
  /** The one that Maestro would take comes first. */
  matches: [ScreenNode, ...ScreenNode[]];
  /** For a target that never rests: the part of the screen that it never left. */
  steadyPart?: Box;
}

export interface RestWanted {
  timeoutMs: number;
  settleMs?: number;
  /** A touch follows, so the element also has to be enabled and uncovered. */
  touching: boolean;
}

/** Every wait of a flow. Reads poll their own condition, and only what needs stillness waits for it. */
export class Waits {
  private readonly parts: PolicyParts;
  private readonly lostTaps: LostTaps;
  /** Whether the app has shown a step what it wanted since the last launch. */
  private hasStarted = true;

  constructor(parts: PolicyParts) {
    this.parts = parts;
    this.lostTaps = new LostTaps(parts);
  }

  noteLaunch(): void {
    this.hasStarted = false;
  }

  /** The first capture with a match, unless it is the old screen on its way out. */
  async visible(selector: Selector, timeoutMs: number, tapFollows = false): Promise<Found | undefined> {
    const { matcher, clock, watcher } = this.parts;
    let deadline = clock.now() + timeoutMs;
    for (let pace = this.firstPace(), looks = 1; ; pace = 'change', looks++) {
      const screen = await this.look('asserting', pace, lookFor(selector, tapFollows), deadline);
      const [first, ...others] = matcher.find(screen, selector);
      if (first) {
        const before = this.lostTaps.isEffectAwaited() && watcher.input?.facts.before;
        if (before && matcher.find(before, selector).length > 0) continue;
        return this.started({ screen, matches: [first, ...others] });
      }
      const review = await this.lostTaps.review(selector);
      if (review === 'repeated') deadline = clock.now() + timeoutMs;
      else if (review === 'known' && this.isOver(deadline, looks)) return this.started(undefined);
    }
  }

  /** Gives the matches that stayed, or nothing once there has been none for long enough. */
  async absent(selector: Selector, timeoutMs: number): Promise<Found | 'unreadable' | undefined> {
    const { matcher, clock, watcher } = this.parts;
    let deadline = clock.now() + timeoutMs;
    let absentSince: number | undefined;
    const quietUntil = (): number => Math.max(absentSince ?? Infinity, watcher.input?.changedAt ?? 0) + TIMING.absence;
    for (let pace: Pace = 'now', looks = 1; ; pace = 'change', looks++) {
      const screen = await this.look(
        'asserting',
        pace,
        lookFor(selector),
        absentSince === undefined ? deadline : quietUntil(),
      );
      const [first, ...others] = matcher.find(screen, selector);
      if (!first && !screen.partial) {
        absentSince ??= clock.now();
        if (clock.now() >= quietUntil() && !this.lostTaps.isEffectAwaited()) return undefined;
        continue;
      }
      absentSince = undefined;
      const review = await this.lostTaps.review(selector);
      if (review === 'repeated') deadline = clock.now() + timeoutMs;
      else if (review === 'known' && this.isOver(deadline, looks))
        return first ? { screen, matches: [first, ...others] } : 'unreadable';
    }
  }

  /** An element, once the last input has had its effect and the element is at rest. */
  async atRest(selector: Selector, { timeoutMs, settleMs, touching }: RestWanted): Promise<Found> {
    const { matcher, clock, watcher, log } = this.parts;
    const steady = touching ? this.unmoved(selector) : undefined;
    if (steady) {
      const settled = Object.assign(new Settling(watcher, clock.now()), { captures: 1 });
      settled.report(log, clock.now(), nameOfNode(steady.matches[0]), true);
      return steady;
    }
    let deadline = clock.now() + timeoutMs;
    let settling: Settling | undefined;
    let steadyPart: Box | undefined;
    let pace = this.firstPace();
    if (watcher.latest && matcher.find(watcher.latest.screen, selector).length > 0) {
      pace = 'frame';
      settling = new Settling(watcher, clock.now(), settleMs);
    }
    for (let looks = 1; ; looks++) {
      const screen = await this.look(settling ? 'settling' : 'finding', pace, lookFor(selector, touching), deadline);
      const review = await this.lostTaps.review(selector);
      const [node, ...others] = matcher.find(screen, selector);
      const obstacle = node && touching ? obstacleTo(screen, node, selector) : undefined;
      if (review === 'repeated') deadline = clock.now() + timeoutMs;
      if (review !== 'known' || !node || obstacle || watcher.latest?.screen !== screen) {
        if (review === 'known' && (!node || obstacle) && this.isOver(deadline, looks))
          throw this.started(node ? this.untappable(node, `${obstacle}`, selector) : this.notFound(selector));
        [pace, settling, steadyPart] = ['change', undefined, undefined];
        continue;
      }

      const found: Found = { screen, matches: [node, ...others] };
      // With no input behind it, a screen that has the target at first sight is at rest.
      if (!watcher.input && looks === 1) return found;
      steadyPart = settling?.captures ? steadyPart && overlapOf(steadyPart, node.box) : node.box;
      settling ??= new Settling(watcher, clock.now(), settleMs);
      settling.captures++;
      const [rests, overdue] = [this.rests(found, selector), settling.isOverdue(clock.now())];
      const still = rests && (!this.mayBeOutgoing(found) || settling.isScreenStill(clock.now()));
      if (still || (overdue && (rests || steadyPart))) {
        settling.report(log, clock.now(), rests && !still ? 'The screen' : nameOfNode(node), still);
        return this.started(rests ? found : { ...found, steadyPart });
      }
      if (overdue && clock.now() >= deadline) {
        settling.report(log, clock.now(), nameOfNode(node), false);
        throw this.untappable(node, 'never came to rest', selector);
      }
      pace = 'frame';
    }
  }

  /** The screen, once the last input has had its effect and nothing moves. It never fails for lack of stillness. */
  async stillScreen(budgetMs?: number, look: Look = {}, reported = true): Promise<Screen> {
    const { clock, watcher, log } = this.parts;
    if (!watcher.latest || (await this.lostTaps.review()) !== 'known') await this.outcome(look);
    const settling = new Settling(watcher, clock.now(), budgetMs);
    for (;;) {
      const screen = await this.look('settling', 'frame', look);
      settling.captures++;
      // A splash screen is still, and is not what a step after a launch is meant for.
      const still = settling.isScreenStill(clock.now()) && (this.hasStarted || screen.nodes.length > 0);
      if (!still && !settling.isOverdue(clock.now())) continue;
      if (reported) settling.report(log, clock.now(), 'The screen', still);
      return this.started(screen);
    }
  }

  /** The screen, once it is known what the last input did. */
  async outcome(look: Look = {}): Promise<Screen> {
    for (let pace = this.firstPace(); ; pace = 'change') {
      const screen = await this.look('settling', pace, look);
      if ((await this.lostTaps.review()) === 'known') return this.parts.watcher.latest?.screen ?? screen;
    }
  }

  /** Lets the last input finish before the app is stopped or left, as it may be saving something. */
  async flush(): Promise<void> {
    if (this.parts.watcher.input?.facts.before) await this.outcome();
  }

  /** The first capture that passes a test, or the last one within the time. */
  async until(use: TimeUse, withinMs: number, test: (screen: Screen) => boolean): Promise<Screen> {
    const deadline = this.parts.clock.now() + withinMs;
    for (let pace: Pace = 'now', looks = 1; ; pace = 'change', looks++) {
      const screen = await this.look(use, pace, {}, deadline);
      if (test(screen) || (looks >= MIN_CAPTURES && this.parts.clock.now() >= deadline)) return screen;
    }
  }

  notFound(selector: Selector, message = `Element not found: ${describeSelector(selector)}.`): StepFailure {
    const { watcher, matcher } = this.parts;
    const nearest = watcher.latest ? nearestMatches(watcher.latest.screen, selector, matcher) : [];
    return new StepFailure('not_found', this.withSuspects(message), nearest, selector);
  }

  /** Adds what else may be behind a failure. */
  withSuspects(message: string): string {
    const screen = this.parts.watcher.latest?.screen;
    const spinner = screen?.nodes.find(isLoadingIndicator);
    const notes = [
      this.lostTaps.describeSuspect(),
      spinner && `A loading indicator (a spinner) is still showing: ${nameOfNode(spinner)}.`,
      screen?.partial && 'The screen could not be read in full.',
    ];
    return [message, ...notes].filter(Boolean).join(' ');
  }

  private look(use: TimeUse, pace: Pace, look: Look, until?: number): Promise<Screen> {
    const { watcher, log } = this.parts;
    const repeated = (watcher.input?.facts.tap?.touches ?? 0) > 1 && watcher.input?.changedAt === undefined;
    return log.spend(this.hasStarted ? (repeated ? 'retrying' : use) : 'launching', () =>
      watcher.look(pace, look, until),
    );
  }

  private started<Result>(result: Result): Result {
    this.hasStarted = true;
    return result;
  }

  /** Straight after an input, the screen as it was is of no use to anyone. */
  private firstPace(): Pace {
    const { input, latest } = this.parts.watcher;
    return input?.facts.kind === 'tap' && input.facts.graceMs > 0 && !latest ? 'change' : 'now';
  }

  private isOver(deadline: number, looks: number): boolean {
    return (
      this.parts.clock.now() >= deadline && Math.max(looks, this.parts.watcher.input?.captures ?? 0) >= MIN_CAPTURES
    );
  }

  /** A control that sat still through the whole of the last input's effect, as a tab bar does, needs no new capture. */
  private unmoved(selector: Selector): Found | undefined {
    const { watcher, matcher, clock } = this.parts;
    const { latest, before } = watcher;
    if (!latest?.aimed || !before || clock.now() - latest.at > TIMING.fresh || lookFor(selector).css) return undefined;
    const [[node, ...others], [was]] = [matcher.find(latest.screen, selector), matcher.find(before, selector)];
    if (!node || !was || !sameBox(was.box, node.box) || obstacleTo(latest.screen, node, selector)) return undefined;
    const found: Found = { screen: latest.screen, matches: [node, ...others] };
    const hasActed = !watcher.input?.facts.before || watcher.input.effect(clock.now()) === 'changed';
    return hasActed && this.rests(found, selector) && !this.mayBeOutgoing(found) ? found : undefined;
  }

  private rests({ matches: [node] }: Found, selector: Selector): boolean {
    const { previous, latest, input } = this.parts.watcher;
    if (!latest?.afterPause) return false;
    // A capture from before the effect began cannot show that it is over.
    if (!previous || previous.at < (input?.changedAt ?? -Infinity)) return false;
    const [was] = this.parts.matcher.find(previous.screen, selector);
    return was !== undefined && sameBox(was.box, node.box);
  }

  /** During a transition both pages are in the tree, and the old one may have a control of the same name. */
  private mayBeOutgoing({ screen, matches }: Found): boolean {
    const places = this.parts.watcher.input?.facts.tap?.places;
    return matches.length > 1 || placesOf(screen, matches).some((place) => places?.has(place));
  }

  private untappable(node: ScreenNode, why: string, selector: Selector): StepFailure {
    const advice = why === 'is disabled' ? ' To tap it anyway, add "enabled: false" to the selector.' : '';
    const message = this.withSuspects(`${nameOfNode(node)} ${why}, so it was not tapped.${advice}`);
    return new StepFailure('not_tappable', message, [toNearMatch(node, why)], selector);
  }
}
