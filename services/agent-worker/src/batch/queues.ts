import type { Job } from '@maestrosmith/contracts';
import { type Infrastructure, REPLACEABLE_TICKET } from '@maestrosmith/jobs';
import { deliverAgainLater, holdLease, repeat, type Service, STALL_TUNING } from '@maestrosmith/queue';
import { caseJobId, type CaseRef } from '@maestrosmith/store';
import type { Logger } from 'pino';

const SWEEP_EVERY_MS = 5000;
const AFTER_ERROR_MS = 2000;
const LOST_AFTER_SECONDS = 20;
/** Enough to keep the workers busy between two turns, and few enough for another batch to get its share. */
const QUEUED_AHEAD = { least: 200, perSlot: 3 };
/** A batch with no more cases open goes before the others. */
const SMALL_BATCH = 50;
/** For each place at the model. The extra ones are being read or stored meanwhile. */
const CASES_IN_HAND = 1.5;

export interface BatchHandlers {
  /** One short turn of a batch's parent job. Gives the milliseconds until the next, or nothing after the last. */
  turn(batchId: string, logger: Logger): Promise<number | undefined>;
  /** If this rejects, the parent queues the case again. */
  doCase(ref: CaseRef, logger: Logger): Promise<void>;
}

/** Queues the next cases of a batch, and again those that were lost. A case that is still on the queue stays single. */
export async function queueCases(
  { store, board, settings }: Infrastructure,
  { id: batchId, requestId }: Job,
  open: number,
): Promise<void> {
  const slots = (await store.workerLeases.count('cases')) * settings.MAESTROSMITH_CONCURRENCY;
  const window = QUEUED_AHEAD.least + QUEUED_AHEAD.perSlot * slots;
  const due = await store.batchCases.takeDue(batchId, window, LOST_AFTER_SECONDS);
  if (due.length === 0) return;
  const queue = await board.queue('cases');
  await queue.addBulk(
    due.map((position) => ({
      name: 'case',
      data: { jobId: batchId, requestId, position },
      opts: { ...REPLACEABLE_TICKET, jobId: caseJobId({ batchId, position }), priority: open > SMALL_BATCH ? 1 : 0 },
    })),
  );
}

/** Gives each open batch its parent job back, where a crash or an emptied Redis took it. */
async function sweep({ store, board }: Infrastructure): Promise<void> {
  for (const { id: jobId, requestId } of await store.batches.open()) {
    await (await board.queue('batch')).add('batch', { jobId, requestId }, { ...REPLACEABLE_TICKET, jobId });
  }
}

/** Batches and their cases have queues and places of their own, so a single request never waits behind them. */
export async function startBatchWorkers(
  infrastructure: Infrastructure,
  handlers: BatchHandlers,
  logger: Logger,
): Promise<Service> {
  const { transport, settings } = infrastructure;
  const tuning = { ...STALL_TUNING, concurrency: settings.MAESTROSMITH_CONCURRENCY };
  const complain = (error: unknown): void => logger.warn({ err: error }, 'a batch is held up');
  const parents = transport.openWorker(
    'batch',
    async (job) => {
      const pauseMs = await handlers.turn(job.data.jobId, logger.child(job.data)).catch((error: unknown) => {
        logger.warn({ ...job.data, err: error }, 'a batch is held up');
        return AFTER_ERROR_MS;
      });
      if (pauseMs === undefined) return;
      // Between turns the parent holds no place, so a batch outlives any worker.
      await deliverAgainLater(job, pauseMs);
    },
    tuning,
  );
  const cases = transport.openWorker(
    'cases',
    ({ data }) => handlers.doCase({ batchId: data.jobId, position: data.position ?? 0 }, logger.child(data)),
    { ...tuning, concurrency: Math.ceil(CASES_IN_HAND * tuning.concurrency) },
  );
  cases.on('failed', (job, error) => logger.warn({ ...job?.data, err: error }, 'a case will be queued again'));
  const closeWorkers = (): Promise<unknown> => Promise.all([parents.close(), cases.close()]);
  await Promise.all([parents.waitUntilReady(), cases.waitUntilReady()]);
  const lease = await holdLease(infrastructure, 'cases', logger).catch(async (error: unknown) => {
    await closeWorkers();
    throw error;
  });
  const sweeps = repeat(SWEEP_EVERY_MS, () => sweep(infrastructure), complain);
  return {
    async close() {
      await Promise.all([sweeps.close(), closeWorkers()]);
      await lease.close();
    },
  };
}
