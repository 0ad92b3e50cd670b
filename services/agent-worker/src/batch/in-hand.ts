import { setMaxListeners } from 'node:events';
import { MaestroSmithError } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import { repeat, type Service } from '@maestrosmith/queue';
import type { Batch } from '@maestrosmith/store';
import type { Logger } from 'pino';
import { type Plan, planOf } from './plan.ts';

const LOOK_EVERY_MS = 1000;

export interface BatchInHand {
  batch: Batch;
  plan: Plan;
  /** Fires when the batch has ended. */
  ended: AbortSignal;
  /** Also fires when this worker closes. A request that is under way is then finished, but none waits for its turn. */
  stopWaiting: AbortSignal;
}

interface Entry {
  loading: Promise<BatchInHand>;
  ended: AbortController;
  stopWaiting: AbortController;
}

/** The batches that this worker is at. Each is read once and watched once, and not for every case. */
export class BatchesInHand implements Service {
  private readonly entries = new Map<string, Entry>();
  private readonly infrastructure: Infrastructure;
  private readonly watch: Service;
  private closed = false;

  constructor(infrastructure: Infrastructure, logger: Logger) {
    this.infrastructure = infrastructure;
    const complain = (error: unknown): void => logger.warn({ err: error }, 'the record cannot be reached');
    this.watch = repeat(LOOK_EVERY_MS, () => this.dropEnded(), complain);
  }

  get(id: string): Promise<BatchInHand> {
    const known = this.entries.get(id);
    if (known) return known.loading;
    const [ended, stopWaiting] = [new AbortController(), new AbortController()];
    setMaxListeners(0, ended.signal, stopWaiting.signal);
    if (this.closed) stopWaiting.abort();
    const loading = this.load(id).then((loaded) => ({
      ...loaded,
      ended: ended.signal,
      stopWaiting: stopWaiting.signal,
    }));
    loading.catch(() => this.entries.delete(id));
    this.entries.set(id, { loading, ended, stopWaiting });
    return loading;
  }

  close(): Promise<void> {
    this.closed = true;
    for (const { stopWaiting } of this.entries.values()) stopWaiting.abort();
    return this.watch.close();
  }

  private async load(id: string): Promise<Pick<BatchInHand, 'batch' | 'plan'>> {
    const batch = await this.infrastructure.store.batches.get(id);
    if (!batch) throw new MaestroSmithError('NOT_FOUND', `The record of batch ${id} is gone. Send it again.`);
    return { batch, plan: await planOf(this.infrastructure, batch) };
  }

  private async dropEnded(): Promise<void> {
    const held = [...this.entries];
    if (held.length === 0) return;
    const open = new Set((await this.infrastructure.store.batches.open()).map(({ id }) => id));
    for (const [id, { ended, stopWaiting }] of held) {
      if (open.has(id)) continue;
      this.entries.delete(id);
      ended.abort();
      stopWaiting.abort();
    }
  }
}
