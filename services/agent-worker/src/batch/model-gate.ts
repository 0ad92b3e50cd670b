import { setTimeout as sleep } from 'node:timers/promises';
import type { EngineContext } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import { budgetError, budgetLeft, takeTurn } from '../model-limits.ts';
import type { BatchInHand } from './in-hand.ts';

const ASK_FOR_PAUSE_EVERY_MS = 1000;
const LONGEST_PAUSE_MS = 300_000;

export interface Passage extends Required<Pick<EngineContext, 'calls' | 'beforeCall'>> {
  /** Gives up the place, if it is held. */
  leave(): void;
}

/**
 * Lets a worker's cases through to the model. A place is held only for the request itself, so the next one starts
 * while the last one's flow is checked and stored.
 */
export class ModelGate {
  private readonly infrastructure: Infrastructure;
  private readonly waiting: (() => void)[] = [];
  private freePlaces: number;
  private pausedUntil = 0;
  private askedAt = -Infinity;

  constructor(infrastructure: Infrastructure) {
    this.infrastructure = infrastructure;
    this.freePlaces = infrastructure.settings.MAESTROSMITH_CONCURRENCY;
  }

  /** Holds back the batches of all workers, as the API has asked. */
  async pause(askedMs: number): Promise<void> {
    const { store, settings } = this.infrastructure;
    const ms = Math.min(askedMs, LONGEST_PAUSE_MS);
    this.notePause(ms);
    await store.rateLimits.pause(settings.MAESTROSMITH_MODEL, ms);
  }

  /** The way through for one case. */
  passage(inHand: BatchInHand): Passage {
    const { id: jobId, userId, input } = inHand.batch;
    // Under the batch's id, where the answers of a Message Batch are too.
    const log = this.infrastructure.store.modelCalls.logFor({ projectId: input.projectId, jobId, userId });
    let holdsPlace = false;
    const leave = (): void => {
      if (holdsPlace) this.freePlace();
      holdsPlace = false;
    };
    return {
      leave,
      beforeCall: async () => {
        await this.takePlace();
        holdsPlace = true;
        await this.admit(inHand);
      },
      calls: {
        findReply: log.findReply,
        record(call) {
          // Under a budget, the next request has to see what this one cost.
          if (input.budgetUsd === undefined) leave();
          return log.record(call).finally(leave);
        },
      },
    };
  }

  private async takePlace(): Promise<void> {
    if (this.freePlaces > 0) this.freePlaces--;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  private freePlace(): void {
    const next = this.waiting.shift();
    if (next) next();
    else this.freePlaces++;
  }

  private notePause(ms: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + ms);
  }

  private async pauseLeft(): Promise<number> {
    const { store, settings } = this.infrastructure;
    if (performance.now() - this.askedAt > ASK_FOR_PAUSE_EVERY_MS) {
      this.askedAt = performance.now();
      this.notePause(await store.rateLimits.pauseLeft(settings.MAESTROSMITH_MODEL));
    }
    return this.pausedUntil - performance.now();
  }

  /** Holds a request until its turn, or refuses it at the budget. */
  private async admit({ batch, stopWaiting: signal }: BatchInHand): Promise<void> {
    const checkBudget = async (): Promise<void> => {
      if ((await budgetLeft(this.infrastructure, batch)) <= 0) throw budgetError(batch, 'this case');
    };
    signal.throwIfAborted();
    for (let ms = await this.pauseLeft(); ms > 0; ms = await this.pauseLeft()) await sleep(ms, undefined, { signal });
    await checkBudget();
    const waitMs = await takeTurn(this.infrastructure);
    if (waitMs > 0) await sleep(waitMs, undefined, { signal }).then(checkBudget);
    // The signal can be a second late, and nothing should be paid for after a cancel.
    if (!(await this.infrastructure.store.batches.isRunning(batch.id))) AbortSignal.abort().throwIfAborted();
  }
}
