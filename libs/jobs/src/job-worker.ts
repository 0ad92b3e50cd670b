import {
  type DeviceOffer,
  isFinal,
  type Job,
  type JobKind,
  type JobResults,
  MaestroSmithError,
  type WorkEvent,
} from '@maestrosmith/contracts';
import { type Service, startQueueWorker, type Ticket } from '@maestrosmith/queue';
import { type ClaimedJob, type NewFlow, type Repositories, retryWhileStoreDown } from '@maestrosmith/store';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import type { Infrastructure } from './infrastructure.ts';
import { jobEndChannel } from './job-events.ts';
import { unreachableStores } from './monitoring/health.ts';
import type { AnyQueueName } from './queue-names.ts';
import { outageError } from './recovery/cut-off.ts';
import { requeueLostJobs } from './recovery/lost-jobs.ts';
import { advanceSoon } from './spread/advance.ts';

/** After so many attempts, an error counts as a bug and not an outage. */
const MAX_ATTEMPTS = 3;
/**
 * A worker that dies takes all its jobs along, so a loss does not say which job killed it. Those that have lost more than
 * `unsuspected` workers take turns, and then only the guilty one goes on to `inAll`.
 */
const MAX_LOSSES = { unsuspected: 1, inAll: 4 };

/** One for the process, as its workers all die together. */
const suspectsTurn = pLimit(1);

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

/** A run that stays open, as its parts do it. */
export interface Spread {
  spread: true;
}

/** The first flow of a case. It is the commonest outcome, and needs a transaction only if its name is taken. */
export interface FirstFlow {
  result: JobResults['generate'];
  flow: NewFlow;
  otherwise: Commit<'generate'>;
}

export type Outcome<Kind extends JobKind> =
  Commit<Kind> | Failed<Kind> | (Kind extends 'generate' ? FirstFlow : never) | (Kind extends 'run' ? Spread : never);

/** Does the slow part of a job. It may run twice for one job, so it leaves its writes to the commit. */
export type Handler<Kind extends JobKind> = (job: ClaimedJob<Kind>, context: JobContext) => Promise<Outcome<Kind>>;
export type Handlers = { [Kind in JobKind]?: Handler<Kind> };

export interface WorkerOptions {
  /** The device whose queue it is. */
  offer?: DeviceOffer;
  /** If this rejects, the job goes back to the queue unopened. */
  beforeJob?(): Promise<void>;
}

async function abortWhenEnded(
  { events, store }: Infrastructure,
  jobId: string,
  controller: AbortController,
): Promise<void> {
  let first = true;
  for await (const _ of events.notifier.notifications(jobEndChannel(jobId), controller.signal)) {
    const job = first ? undefined : await store.jobs.get(jobId).catch(() => undefined);
    if (job && isFinal(job.status)) controller.abort();
    first = false;
  }
}

/** Gives nothing if the job had ended before. */
async function finish(
  infrastructure: Infrastructure,
  jobId: string,
  outcome: Exclude<Outcome<JobKind>, Spread>,
): Promise<Job | undefined> {
  const { store, now } = infrastructure;
  if ('flow' in outcome)
    return (
      (await store.jobs.succeedWithNewFlow(jobId, outcome.result, outcome.flow, now())) ??
      finish(infrastructure, jobId, outcome.otherwise)
    );
  return store.transaction(async (tx) => {
    if ('error' in outcome) {
      await tx.jobs.setResult(jobId, outcome.result);
      return tx.jobs.end(jobId, 'failed', now(), outcome.error.toBody());
    }
    const succeeded = await tx.jobs.end(jobId, 'succeeded', now());
    if (!succeeded) return undefined;
    const result = await outcome(tx);
    await tx.jobs.setResult(jobId, result);
    return { ...succeeded, result };
  });
}

/** A ticket for a job that cannot be started: a second one, or that of a worker which was lost on the app. */
async function skipUnclaimable({ store, board }: Infrastructure, jobId: string, logger: Logger): Promise<void> {
  if (await store.backlog.isHeld(jobId)) return logger.info('job is in other hands');
  const touched = await store.jobs.hasTouched(jobId);
  logger.info(touched && (await board.endAsCutOff(jobId)) ? 'job was cut off' : 'job had already ended');
}

/** Ends the job, unless its failure may be that of a store. Then it throws, and the queue delivers the job again. */
async function fail(infrastructure: Infrastructure, job: ClaimedJob, error: unknown, logger: Logger): Promise<void> {
  const { store, board } = infrastructure;
  const known = error instanceof MaestroSmithError;
  const [down] = known ? [] : await unreachableStores(infrastructure);
  const mayPass = !known && (job.attempts < MAX_ATTEMPTS || down !== undefined);
  if (mayPass && (await retryWhileStoreDown(store, () => store.jobs.release(job.id)))) throw error;
  logger[known ? 'warn' : 'error']({ err: error }, 'job failed');
  const reason = known ? error : down === undefined ? unexpected(job) : outageError(down);
  await retryWhileStoreDown(store, () => board.end(job.id, 'failed', reason));
}

async function takeTicket(
  infrastructure: Infrastructure,
  handlers: Handlers,
  { jobId }: Ticket,
  holder: string,
  logger: Logger,
): Promise<void> {
  const { store, now } = infrastructure;
  const job = await store.jobs.claim(jobId, now(), holder, MAX_LOSSES.unsuspected);
  if (job) return runJob(infrastructure, handlers, job, logger);
  const suspect = await store.jobs.hasLostMoreThan(jobId, MAX_LOSSES.unsuspected);
  if (!suspect) return skipUnclaimable(infrastructure, jobId, logger);
  // It is claimed only in its turn, so that a death while it waits is not counted against it.
  async function inTurn(): Promise<void> {
    const claimed = await store.jobs.claim(jobId, now(), holder);
    return claimed ? runJob(infrastructure, handlers, claimed, logger) : skipUnclaimable(infrastructure, jobId, logger);
  }
  // The job that waits for a part may have the turn.
  return suspect.isPart ? inTurn() : suspectsTurn(inTurn);
}

async function runJob(
  infrastructure: Infrastructure,
  handlers: Handlers,
  job: ClaimedJob,
  logger: Logger,
): Promise<void> {
  const { store, events, meter } = infrastructure;
  logger.info({ kind: job.kind, projectId: job.projectId }, 'job started');
  if (job.attempts > 1) meter.count('job_retries_total', { kind: job.kind });
  const writer = events.writerFor(job, events.announce(job));

  const controller = new AbortController();
  void abortWhenEnded(infrastructure, job.id, controller);
  try {
    const handler = handlers[job.kind] as Handler<JobKind> | undefined;
    if (!handler) throw new MaestroSmithError('INTERNAL_ERROR', `This worker cannot do ${job.kind} jobs. Upgrade it.`);
    if (job.losses >= MAX_LOSSES.inAll) {
      const message = `${job.losses} workers were lost with this job in hand, so it is not started again. See whether they run out of memory, and send it in smaller parts.`;
      throw new MaestroSmithError('INTERNAL_ERROR', message);
    }
    const context: JobContext = { signal: controller.signal, logger, emit: (event) => writer.add(event) };
    const outcome = await handler(job, context).finally(() => writer.close());
    if ('spread' in outcome) return logger.info('job was spread over the runners');
    const ended = await retryWhileStoreDown(store, () => finish(infrastructure, job.id, outcome));
    // Stops the watch for a cancellation first, or the announcement below would make it read the record.
    controller.abort();
    if (ended) await events.announce(ended);
    logger.info(ended ? `job ${ended.status}` : 'job had ended meanwhile');
  } catch (error) {
    await writer.close();
    await fail(infrastructure, job, error, logger);
  } finally {
    controller.abort();
  }
  if (job.parentId !== undefined && 'share' in job.input) await advanceSoon(infrastructure, job.parentId);
}

function unexpected({ requestId }: Job): MaestroSmithError {
  return new MaestroSmithError(
    'INTERNAL_ERROR',
    `The job failed unexpectedly. The worker's log has the cause under request id ${requestId}.`,
  );
}

/** Takes jobs from one queue until it is closed. Closing waits for the jobs in hand. */
export async function startWorker(
  infrastructure: Infrastructure,
  queue: AnyQueueName,
  handlers: Handlers,
  logger: Logger,
  { offer, beforeJob }: WorkerOptions = {},
): Promise<Service> {
  const worker = await startQueueWorker(
    infrastructure,
    { queue, concurrency: offer?.slots ?? infrastructure.settings.MAESTROSMITH_CONCURRENCY, offer, logger },
    async (ticket, holderId) => {
      await beforeJob?.();
      await takeTicket(infrastructure, handlers, ticket, holderId, logger.child(ticket));
    },
  );
  const search = requeueLostJobs(infrastructure, { queue, device: offer?.id, holder: worker.holder }, logger);
  logger.info({ queue }, 'worker ready');
  return { close: async () => void (await Promise.all([search.close(), worker.close()])) };
}
