import {
  isFinal,
  type Job,
  type JobKind,
  MaestroSmithError,
  noDeviceError,
  QUEUE_OF,
  QUEUE_SERVICE,
  rootCause,
  type ServiceJobKind,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import type { TicketQueue, Transport } from '@maestrosmith/queue';
import type { NewJob, Repositories, Store, UnheldJob } from '@maestrosmith/store';
import { deviceQueue, isExclusive } from './devices/devices.ts';
import { jobEndChannel, type JobEvents } from './job-events.ts';
import type { AnyQueueName } from './queue-names.ts';
import { cutOffMessage } from './recovery/cut-off.ts';
import { nextStep } from './spread/next-step.ts';

/** Whatever is lost is queued again from the record, under the same id. */
export const REPLACEABLE_TICKET = { removeOnComplete: true, removeOnFail: true };
// Attempts cover a store that fails in mid-job. A handler's own failure ends the job at once.
const TICKET_OPTIONS = { ...REPLACEABLE_TICKET, attempts: 5, backoff: { type: 'exponential', delay: 500 } };
const WORKER_CHECK_MS = 1000;

export interface Submission<Kind extends JobKind = JobKind> extends NewJob<Kind> {
  /** Records what belongs to the job, in the transaction that records the job. */
  alongside?: (tx: Repositories, jobId: string) => Promise<void>;
}

export function noWorkerError(kind: ServiceJobKind): MaestroSmithError {
  const service = QUEUE_SERVICE[QUEUE_OF[kind]];
  return new MaestroSmithError(
    'NO_WORKER',
    `No ${service} is running to take this ${kind} job. Start one, and try again.`,
  );
}

type Routed = Pick<Job, 'kind' | 'device'>;

function queueOf({ kind, device, input }: NewJob): AnyQueueName {
  if (device !== undefined) return deviceQueue(device);
  if (kind === 'batch') return 'batch';
  return 'target' in input ? 'live' : QUEUE_OF[kind as ServiceJobKind];
}

/** Where jobs are handed in, awaited and cancelled. */
export class JobBoard {
  private readonly queues = new Map<AnyQueueName, Promise<TicketQueue>>();
  private readonly store: Store;
  private readonly transport: Transport;
  private readonly events: JobEvents;
  private readonly now: () => Date;
  private readonly notify: boolean;

  /** With `notify`, a webhook is owed for each job that is no part of another. */
  constructor(parts: { store: Store; transport: Transport; events: JobEvents; now: () => Date; notify?: boolean }) {
    this.notify = parts.notify ?? false;
    this.store = parts.store;
    this.transport = parts.transport;
    this.events = parts.events;
    this.now = parts.now;
  }

  async hasWorker(kind: ServiceJobKind): Promise<boolean> {
    return (await this.store.workerLeases.servedQueues()).includes(QUEUE_OF[kind]);
  }

  /** Says why no living worker would take a job, if none would. */
  async whyUnserved({ kind, device }: Routed): Promise<MaestroSmithError | undefined> {
    if (device === undefined) {
      return (await this.hasWorker(kind as ServiceJobKind)) ? undefined : noWorkerError(kind as ServiceJobKind);
    }
    const offers = await this.store.workerLeases.offers();
    return offers.some(({ id }) => id === device) ? undefined : noDeviceError(device, offers);
  }

  /** Records a job and queues it. A repeated idempotency key gives the first request's job. */
  async submit(request: Submission): Promise<Job> {
    const queue = queueOf(request);
    const job = await this.record({ ...request, queue, notify: this.notify && request.parentId === undefined });
    if (!job) return (await this.store.jobs.repeatOf(request)) ?? this.submit(request);
    try {
      const announced = this.events.announce(job);
      if (!this.transport.keepsOrder) await announced;
      await this.enqueue(queue, [job], job.device);
      return job;
    } catch (cause) {
      await this.store.jobs.withdraw(job.id);
      throw new MaestroSmithError(
        'STORE_UNAVAILABLE',
        `${this.transport.name} did not take the job (${rootCause(cause)}). Try again when it is back.`,
      );
    }
  }

  /** Gives each job a ticket, unless it has one. */
  async enqueue(name: AnyQueueName, jobs: UnheldJob[], device?: string): Promise<void> {
    const queue = await this.queue(name);
    // Each time, as an emptied Redis has forgotten it.
    if (device !== undefined && isExclusive(device)) await queue.setGlobalConcurrency(1);
    const options = name === 'batch' ? REPLACEABLE_TICKET : TICKET_OPTIONS;
    await Promise.all(
      jobs.map(({ id: jobId, kind, requestId }) => queue.add(kind, { jobId, requestId }, { ...options, jobId })),
    );
  }

  /** The job once it has ended, or nothing if `signal` fires first. A job whose workers are all gone is failed. */
  async waitFor(id: string, signal: AbortSignal): Promise<Job | undefined> {
    let checkedAt = this.now().getTime();
    for await (const _ of this.events.notifier.notifications(jobEndChannel(id), signal)) {
      const job = await this.store.jobs.get(id);
      if (!job || isFinal(job.status)) return job;
      if (this.now().getTime() - checkedAt < WORKER_CHECK_MS) continue;
      checkedAt = this.now().getTime();
      const unserved = await this.whyUnserved(job);
      if (unserved) await this.end(id, 'failed', unserved);
    }
    return undefined;
  }

  /** Ends a job that is still open. Gives nothing if it had ended before. */
  async end(id: string, status: 'failed' | 'cancelled', error: MaestroSmithError): Promise<Job | undefined> {
    const job = await this.store.jobs.end(id, status, this.now(), error.toBody());
    if (job) await this.events.announce(job);
    if (!job || job.parentId !== undefined) return job;
    // A spread run first calls off all its waiting parts at once, so that none begins meanwhile.
    const calledOff = job.kind === 'run' ? this.advance(id) : Promise.resolve();
    await calledOff.finally(() => this.cancelChildren(id));
    return job;
  }

  /** Queues the next parts of a run that is spread over runners, or ends it. It does nothing for any other job. */
  async advance(id: string, timeoutSeconds?: number): Promise<void> {
    const { queued = [], ended } = await this.store.transaction((tx) => nextStep(tx, id, this.now(), timeoutSeconds));
    if (queued.length > 0) await this.enqueue(deviceQueue(WEB_DEVICE), queued, WEB_DEVICE);
    if (ended) await this.events.announce(ended);
  }

  async cancelChildren(id: string): Promise<void> {
    const error = new MaestroSmithError('JOB_CANCELLED', `Job ${id}, which this is a part of, has ended.`);
    for (const child of await this.store.jobs.openChildren(id)) await this.end(child, 'cancelled', error);
  }

  /** Ends a job whose worker was lost after it had touched the app. Gives nothing if it had ended before. */
  async endAsCutOff(id: string): Promise<Job | undefined> {
    const job = await this.store.jobs.get(id);
    if (!job) return undefined;
    const step = await this.events.lastStep(id);
    const where = step ? `at or after step ${step.step} of ${step.file} (${step.description})` : 'as it began';
    const message = cutOffMessage(job, `cut off ${where},`, 'was lost');
    return this.end(id, 'failed', new MaestroSmithError('RUN_INTERRUPTED', message));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.queues.values()].map(async (queue) => (await queue).close()));
  }

  queue(name: AnyQueueName): Promise<TicketQueue> {
    const queue = this.queues.get(name) ?? this.transport.openQueue(name);
    if (!this.queues.has(name)) queue.catch(() => this.queues.delete(name));
    this.queues.set(name, queue);
    return queue;
  }

  private record({ alongside, ...request }: Submission): Promise<Job | undefined> {
    if (!alongside) return this.store.jobs.create(request);
    return this.store.transaction(async (tx) => {
      const job = await tx.jobs.create(request);
      if (job) await alongside(tx, job.id);
      return job;
    });
  }
}
