import { randomUUID } from 'node:crypto';
import { isFinal, type JobKind, type JobResults, MaestroSmithError, type QueueName } from '@maestrosmith/contracts';
import type { ClaimedJob, Repositories } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { Backbone, Service } from './backbone.ts';
import type { Ticket } from './transport.ts';

const LEASE_SECONDS = 6;
const RENEW_MS = 1500;
// A dead worker's job is taken again after 15 to 25 s.
const STALL_TUNING = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 3 };

export interface JobContext {
  /** Fires when the job is cancelled. */
  signal: AbortSignal;
  logger: Logger;
}

/** Stores what a job made and gives its result. It runs in the transaction that ends the job, so at most once. */
export type Commit<Kind extends JobKind> = (tx: Repositories) => Promise<JobResults[Kind]>;

/** Does the slow part of a job. It may run twice for one job, so it leaves its writes to the commit. */
export type Handler<Kind extends JobKind> = (job: ClaimedJob<Kind>, context: JobContext) => Promise<Commit<Kind>>;
export type Handlers = { [Kind in JobKind]?: Handler<Kind> };

async function abortWhenEnded({ events, store }: Backbone, jobId: string, controller: AbortController): Promise<void> {
  let first = true;
  for await (const _ of events.doorbell.rings(jobId, controller.signal)) {
    const job = first ? undefined : await store.jobs.get(jobId).catch(() => undefined);
    if (job && isFinal(job.status)) controller.abort();
    first = false;
  }
}

async function take(backbone: Backbone, handlers: Handlers, ticket: Ticket, logger: Logger): Promise<void> {
  const { store, events, board, now } = backbone;
  const job = await store.jobs.claim(ticket.jobId, now());
  if (!job) return logger.info('job had already ended');
  logger.info({ kind: job.kind, projectId: job.projectId }, 'job started');
  await events.announce(job);

  const controller = new AbortController();
  void abortWhenEnded(backbone, job.id, controller);
  try {
    const handler = handlers[job.kind] as Handler<JobKind> | undefined;
    if (!handler) throw new MaestroSmithError('INTERNAL_ERROR', `This worker cannot do ${job.kind} jobs. Upgrade it.`);
    const commit = await handler(job, { signal: controller.signal, logger });
    const ended = await store.transaction(async (tx) => {
      const succeeded = await tx.jobs.end(job.id, 'succeeded', now());
      if (succeeded) await tx.jobs.setResult(job.id, await commit(tx));
      return succeeded;
    });
    if (ended) await events.announce(ended);
    logger.info(ended ? 'job succeeded' : 'job had ended meanwhile, so its result was dropped');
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
  queue: QueueName,
  handlers: Handlers,
  logger: Logger,
): Promise<Service> {
  const { store, transport, board, settings } = backbone;
  const tuning = { ...STALL_TUNING, concurrency: settings.MAESTROSMITH_CONCURRENCY };
  const worker = transport.openWorker(queue, ({ data }) => take(backbone, handlers, data, logger.child(data)), tuning);
  const complain = (error: unknown): void => logger.warn({ err: error }, 'the record cannot be reached');
  worker.on('failed', (job, error) => {
    logger.error({ ...job?.data, err: error }, 'delivery failed');
    if (job?.finishedOn) void board.end(job.data.jobId, 'failed', unexpected(job.data)).catch(complain);
  });
  await worker.waitUntilReady();

  const id = randomUUID();
  let renewal = store.workerLeases.renew(id, queue, LEASE_SECONDS);
  await renewal;
  const timer = setInterval(
    () => (renewal = store.workerLeases.renew(id, queue, LEASE_SECONDS).catch(complain)),
    RENEW_MS,
  );
  logger.info({ queue }, 'worker ready');
  return {
    async close() {
      await worker.close();
      clearInterval(timer);
      await renewal;
      await store.workerLeases.release(id).catch(complain);
    },
  };
}
