import type { Screen, ScreenNode, TimeUse } from '@maestrosmith/contracts';
import type { Look } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import { describeIncident } from '../reports/incidents.ts';
import { isLoadingIndicator, nameOfNode } from '../screen-tree.ts';
import { nearestMatches } from '../selectors/nearest.ts';
import { describeSelector, type Selector } from '../selectors/selector.ts';
import { LostTaps, type PolicyParts } from './lost-taps.ts';
import { lookFor } from './target.ts';
import { MIN_CAPTURES } from './timing.ts';
import type { Pace } from './watcher.ts';

export interface Matches {
  screen: Screen;
  /** The one that Maestro would take comes first. */
  matches: [ScreenNode, ...ScreenNode[]];
}

/** What all the waits of a flow share: how they capture, when they give up, and what they then say. */
export class Looks {
  readonly parts: PolicyParts;
  readonly lostTaps: LostTaps;
  /** Whether the app has shown a step what it wanted since the last launch. */
  hasStarted = true;

  constructor(parts: PolicyParts) {
    this.parts = parts;
    this.lostTaps = new LostTaps(parts);
  }

  take(use: TimeUse, pace: Pace, look: Look, until?: number): Promise<Screen> {
    const { watcher, log } = this.parts;
    const repeated = (watcher.input?.facts.tap?.touches ?? 0) > 1 && watcher.input?.changedAt === undefined;
    return log.spend(this.hasStarted ? (repeated ? 'retrying' : use) : 'launching', () =>
      watcher.look(pace, look, until),
    );
  }

  /** A capture to find an element in. A question of the browser that does not hold it is cancelled, to show the page. */
  async seek(use: TimeUse, pace: Pace, selector: Selector, aiming: boolean, until: number): Promise<Screen> {
    const { watcher, matcher } = this.parts;
    const look = lookFor(selector, aiming);
    if (pace === 'change') await watcher.noteWaiting();
    const screen = await this.take(use, pace, look, until);
    if (!screen.asking || matcher.find(screen, selector).length > 0) return screen;
    await watcher.dismissQuestion();
    return this.take(use, 'now', look, until);
  }

  started<Result>(result: Result): Result {
    this.hasStarted = true;
    return result;
  }

  /** Straight after an input, the screen as it was is of no use to anyone. */
  firstPace(): Pace {
    const { input, latest } = this.parts.watcher;
    return input?.facts.kind === 'tap' && input.facts.graceMs > 0 && !latest ? 'change' : 'now';
  }

  isOver(deadline: number, taken: number): boolean {
    const { clock, watcher } = this.parts;
    return clock.now() >= deadline && Math.max(taken, watcher.input?.captures ?? 0) >= MIN_CAPTURES;
  }

  notFound(selector: Selector, message = `Element not found: ${describeSelector(selector)}.`): StepFailure {
    const { watcher, matcher } = this.parts;
    const nearest = watcher.latest ? nearestMatches(watcher.latest.screen, selector, matcher) : [];
    return new StepFailure('not_found', this.withSuspects(message), nearest, selector);
  }

  /** Adds what else may be behind a failure. */
  withSuspects(message: string): string {
    const { watcher, log } = this.parts;
    const screen = watcher.latest?.screen;
    const incidents = log.incidents.filter(({ step }) => step >= (watcher.input?.facts.step ?? 0));
    // Of several exceptions, the first is the cause of the others.
    const firstOfKinds = incidents.filter((each) => each === incidents.find(({ kind }) => kind === each.kind));
    const spinner = screen?.nodes.find(isLoadingIndicator);
    const notes = [
      ...firstOfKinds.map(describeIncident),
      this.lostTaps.describeSuspect(),
      spinner && `A loading indicator (a spinner) is still showing: ${nameOfNode(spinner)}.`,
      screen?.partial && 'The screen could not be read in full.',
    ];
    return [message, ...notes].filter(Boolean).join(' ');
  }
}
