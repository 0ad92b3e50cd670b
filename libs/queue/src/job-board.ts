import {
  isFinal,
  type Job,
  type JobKind,
  MaestroSmithError,
  QUEUE_OF,
  QUEUE_SERVICE,
  type QueueName,
  rootCause,
} from '@maestrosmith/contracts';
import type { NewJob, Store } from '@maestrosmith/store';
import type { JobEvents } from './events.ts';
import type { TicketQueue, Transport } from './transport.ts';

// Attempts cover a store that fails in mid-job. A handler's own failure ends the job at once.
const TICKET_OPTIONS = {
  attempts: 5,
  backoff: { type: 'exponential', delay: 1000 },
  removeOnComplete: true,
  removeOnFail: 1000,
};
const WORKER_CHECK_MS = 1000;

export function noWorkerError(kind: JobKind): MaestroSmithError {
  const service = QUEUE_SERVICE[QUEUE_OF[kind]];
  return new MaestroSmithError(
    'NO_WORKER',
    `No ${service} is running to take this ${kind} job. Start one, and try again.`,
  );
}

/** Where jobs are handed in, awaited and cancelled. */
export class JobBoard {
  private readonly queues = new Map<QueueName, Promise<TicketQueue>>();
  private readonly store: Store;
  private readonly transport: Transport;
  private readonly events: JobEvents;
  private readonly now: () => Date;

  constructor(parts: { store: Store; transport: Transport; events: JobEvents; now: () => Date }) {
    this.store = parts.store;
    this.transport = parts.transport;
    this.events = parts.events;
    this.now = parts.now;
  }

  async hasWorker(kind: JobKind): Promise<boolean> {
    return (await this.store.workerLeases.servedQueues()).includes(QUEUE_OF[kind]);
  }

  /** Records a job and queues it. A repeated idempotency key gives the first request's job. */
  async submit(request: NewJob): Promise<Job> {
    const job = await this.store.jobs.create(request);
    if (!job) return (await this.store.jobs.repeatOf(request)) ?? this.submit(request);
    try {
      await this.events.announce(job);
      const queue = await this.queue(QUEUE_OF[job.kind]);
      await queue.add(job.kind, { jobId: job.id, requestId: job.requestId }, { ...TICKET_OPTIONS, jobId: job.id });
      return job;
    } catch (cause) {
      await this.store.jobs.withdraw(job.id);
      throw new MaestroSmithError(
        'STORE_UNAVAILABLE',
        `${this.transport.name} did not take the job (${rootCause(cause)}). Try again when it is back.`,
      );
    }
  }

  /** The job once it has ended, or nothing if `signal` fires first. A job whose workers are all gone is failed. */
  async waitFor(id: string, signal: AbortSignal): Promise<Job | undefined> {
    let checkedAt = this.now().getTime();
    for await (const _ of this.events.doorbell.rings(id, signal)) {
      const job = await this.store.jobs.get(id);
      if (!job || isFinal(job.status)) return job;
      if (this.now().getTime() - checkedAt < WORKER_CHECK_MS) continue;
      checkedAt = this.now().getTime();
      if (!(await this.hasWorker(job.kind))) await this.end(id, 'failed', noWorkerError(job.kind));
    }
    return undefined;
  }

  /** Ends a job that is still open. Gives nothing if it had ended before. */
  async end(id: string, status: 'failed' | 'cancelled', error: MaestroSmithError): Promise<Job | undefined> {
    const job = await this.store.jobs.end(id, status, this.now(), error.toBody());
    if (job) await this.events.announce(job);
    return job;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.queues.values()].map(async (queue) => (await queue).close()));
  }

  private queue(name: QueueName): Promise<TicketQueue> {
    const queue = this.queues.get(name) ?? this.transport.openQueue(name);
    if (!this.queues.has(name)) queue.catch(() => this.queues.delete(name));
    this.queues.set(name, queue);
    return queue;
  }
}
