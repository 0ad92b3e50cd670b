import type { FlowLog } from '../flow-log.ts';
import { canCompare, changesBetween } from './changes.ts';
import { MIN_CAPTURES, TIMING } from './timing.ts';
import type { Watcher } from './watcher.ts';

/** One wait for stillness after an input, from its first capture to its diagnostic. */
export class Settling {
  captures = 0;
  private readonly watcher: Watcher;
  private readonly startedAt: number;
  private readonly budgetMs: number;

  constructor(watcher: Watcher, startedAt: number, budgetMs: number = TIMING.settle) {
    this.watcher = watcher;
    this.startedAt = startedAt;
    this.budgetMs = budgetMs;
  }

  /** Whether the last two captures have the same structure and bounds, apart from what never rests. */
  isScreenStill(now: number): boolean {
    const { previous, latest, restless, reshapedAt } = this.watcher;
    if (!previous || !latest) return false;
    const blank = [previous, latest].every(({ screen }) => !screen.partial && screen.nodes.length === 0);
    if (!canCompare(previous.screen, latest.screen)) return blank;
    if (latest.screen.busy && now - reshapedAt < TIMING.transition) return false;
    const changes = latest.changes ?? changesBetween(previous.screen, latest.screen);
    // What starts to move during this wait is what the wait is for, however long it goes on.
    const hasLasted = now - this.startedAt >= TIMING.settle;
    return changes.every(
      (change) =>
        (change.kind !== 'presence' && change.kind !== 'moved') || (!hasLasted && restless.explains(change, now)),
    );
  }

  isOverdue(now: number): boolean {
    return this.captures >= MIN_CAPTURES && now - this.startedAt >= this.budgetMs;
  }

  /** `what` is the screen, or a target's name. */
  report(log: FlowLog, now: number, what: string, still: boolean): void {
    const { input } = this.watcher;
    if (!input && still) return;
    log.emit({
      type: still ? 'interaction_settled' : 'interaction_settle_timeout',
      step: input?.facts.step ?? log.step,
      attempts: this.captures,
      durationMs: Math.round(now - this.startedAt),
      message: still ? `${what} came to rest.` : `${what} did not come to rest, and the flow went on.`,
    });
  }
}
