import {
  type DeviceOffer,
  isFinal,
  type Job,
  type JobKind,
  type JobResults,
  MaestroSmithError,
  type WorkEvent,
} from '@maestrosmith/contracts';
import type { ClaimedJob, Repositories } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { Backbone, Service } from './backbone.ts';
import { holdLease } from './lease.ts';
import type { AnyQueueName, Ticket } from './transport.ts';

// A dead worker's job is taken again after 15 to 25 s.
export const STALL_TUNING = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 3 };

export interface JobContext {
  /** Fires when the job is cancelled. */
  signal: AbortSignal;
  logger: Logger;
  /** Adds to the job's events, without waiting. */
  emit(event: WorkEvent): void;
}

/** Stores what a job made and gives its result. It runs in the transaction that ends the job, so at most once. */
export type Commit<Kind extends JobKind> = (tx: Repositories) => Promise<JobResults[Kind]>;

/** A job that failed and has something to show for it. The result is kept even if the job was cancelled meanwhile. */
export interface Failed<Kind extends JobKind> {
  error: MaestroSmithError;
  result: JobResults[Kind];
}

export type Outcome<Kind extends JobKind> = Commit<Kind> | Failed<Kind>;

/** Does the slow part of a job. It may run twice for one job, so it leaves its writes to the commit. */
export type Handler<Kind extends JobKind> = (job: ClaimedJob<Kind>, context: JobContext) => Promise<Outcome<Kind>>;
export type Handlers = { [Kind in JobKind]?: Handler<Kind> };

export interface WorkerOptions {
  /** The device whose queue it is. */
  offer?: DeviceOffer;
  /** If this rejects, the job goes back to the queue unopened. */
  beforeJob?(): Promise<void>;
}

async function abortWhenEnded({ events, store }: Backbone, jobId: string, controller: AbortController): Promise<void> {
  let first = true;
  for await (const _ of events.doorbell.rings(jobId, controller.signal)) {
    const job = first ? undefined : await store.jobs.get(jobId).catch(() => undefined);
    if (job && isFinal(job.status)) controller.abort();
    first = false;
  }
}

/** Gives nothing if the job had ended before. */
function finish({ store, now }: Backbone, jobId: string, outcome: Outcome<JobKind>): Promise<Job | undefined> {
  return store.transaction(async (tx) => {
    if ('error' in outcome) {
      await tx.jobs.setResult(jobId, outcome.result);
      return tx.jobs.end(jobId, 'failed', now(), outcome.error.toBody());
    }
    const succeeded = await tx.jobs.end(jobId, 'succeeded', now());
    if (succeeded) await tx.jobs.setResult(jobId, await outcome(tx));
    return succeeded;
  });
}

async function take(backbone: Backbone, handlers: Handlers, ticket: Ticket, logger: Logger): Promise<void> {
  const { store, events, board, now } = backbone;
  const job = await store.jobs.claim(ticket.jobId, now());
  if (!job) {
    // One that is still open has touched its app.
    const open = !isFinal((await store.jobs.get(ticket.jobId))?.status ?? 'failed');
    return logger.info(open && (await board.endAsCutOff(ticket.jobId)) ? 'job was cut off' : 'job had already ended');
  }
  logger.info({ kind: job.kind, projectId: job.projectId }, 'job started');
  await events.announce(job);

  const controller = new AbortController();
  void abortWhenEnded(backbone, job.id, controller);
  try {
    const handler = handlers[job.kind] as Handler<JobKind> | undefined;
    if (!handler) throw new MaestroSmithError('INTERNAL_ERROR', `This worker cannot do ${job.kind} jobs. Upgrade it.`);
    const writer = events.writerFor(job);
    const context: JobContext = { signal: controller.signal, logger, emit: (event) => writer.add(event) };
    const ended = await finish(backbone, job.id, await handler(job, context).finally(() => writer.close()));
    if (ended) await events.announce(ended);
    logger.info(ended ? `job ${ended.status}` : 'job had ended meanwhile');
  } catch (error) {
    const known = error instanceof MaestroSmithError;
    // If the record is away, this throws and the queue delivers the job again.
    if (!known) await store.ping();
    logger[known ? 'warn' : 'error']({ err: error }, 'job failed');
    await board.end(job.id, 'failed', known ? error : unexpected(ticket));
  } finally {
    controller.abort();
  }
}

function unexpected({ requestId }: Ticket): MaestroSmithError {
  return new MaestroSmithError(
    'INTERNAL_ERROR',
    `The job failed unexpectedly. The worker's log has the cause under request id ${requestId}.`,
  );
}

/** Takes jobs from one queue until it is closed. Closing waits for the jobs in hand. */
export async function startWorker(
  backbone: Backbone,
  queue: AnyQueueName,
  handlers: Handlers,
  logger: Logger,
  { offer, beforeJob }: WorkerOptions = {},
): Promise<Service> {
  const { store, transport, board, settings } = backbone;
  const tuning = { ...STALL_TUNING, concurrency: offer?.slots ?? settings.MAESTROSMITH_CONCURRENCY };
  const worker = transport.openWorker(
    queue,
    async ({ data }) => {
      await beforeJob?.();
      await take(backbone, handlers, data, logger.child(data));
    },
    tuning,
  );
  const complain = (error: unknown): void => logger.warn({ err: error }, 'the record cannot be reached');
  worker.on('failed', (job, error) => {
    logger.error({ ...job?.data, err: error }, 'delivery failed');
    if (job?.finishedOn) void board.end(job.data.jobId, 'failed', unexpected(job.data)).catch(complain);
  });
  await worker.waitUntilReady();

  const lease = await holdLease(store, queue, logger, offer).catch(async (error: unknown) => {
    await worker.close();
    throw error;
  });
  logger.info({ queue }, 'worker ready');
  return {
    async close() {
      await worker.close();
      await lease.close();
    },
  };
}
