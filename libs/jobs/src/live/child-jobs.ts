import { type DeviceJobKind, isRunEvent, type Job, type JobInputs, MaestroSmithError } from '@maestrosmith/contracts';
import type { ClaimedJob } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';
import type { Limits } from '../job-limits.ts';
import type { JobContext } from '../job-worker.ts';
import { acrossOutages } from './outages.ts';

export interface Child<Kind extends DeviceJobKind> {
  id: string;
  /** The folder of its files among the parent's. */
  part: string;
  /** Once all its events have been passed on. Rejects when the parent is stopped. */
  ended: Promise<Job<Kind>>;
}

/** Hands the parts of a job to the queues of devices, and passes on their events as the job's own. */
export class ChildJobs {
  private readonly infrastructure: Infrastructure;
  private readonly parent: ClaimedJob;
  private readonly context: JobContext & Limits;
  private count = 0;

  constructor(infrastructure: Infrastructure, parent: ClaimedJob, context: JobContext & Limits) {
    this.infrastructure = infrastructure;
    this.parent = parent;
    this.context = context;
  }

  async start<Kind extends DeviceJobKind>(kind: Kind, device: string, input: JobInputs[Kind]): Promise<Child<Kind>> {
    // The variables go down as they came, sealed: this process needs no key.
    const { id: parentId, projectId, requestId, userId, sealedEnv } = this.parent;
    const part = `${kind}-${++this.count}`;
    this.context.signal.throwIfAborted();
    await this.context.touchApp();
    const child = { kind, device, input, parentId, part, projectId, requestId, userId, sealedEnv };
    const { id } = await acrossOutages(this.infrastructure, () =>
      // With the key, a try whose answer was lost makes no second part.
      this.infrastructure.board
        .submit({ ...child, idempotencyKey: `part:${parentId}:${part}` })
        .catch((cause: unknown) => {
          const isOutage = cause instanceof MaestroSmithError && cause.code === 'STORE_UNAVAILABLE';
          throw isOutage ? new Error('The queue did not take the part', { cause }) : cause;
        }),
    );
    this.context.emit({ type: 'progress', message: `Queued ${part} on ${device}`, childId: id, at: this.time() });
    return { id, part, ended: this.follow(id, part) as Promise<Job<Kind>> };
  }

  private time(): string {
    return this.infrastructure.now().toISOString();
  }

  private async follow(id: string, part: string): Promise<Job> {
    const { signal, emit } = this.context;
    const { infrastructure } = this;
    let lastId = 0;
    await acrossOutages(infrastructure, async () => {
      for await (const { id: number, event } of infrastructure.events.follow(id, lastId, signal)) {
        lastId = number;
        if (!isRunEvent(event)) continue;
        emit({ ...event, ...(event.type === 'artifact' && { name: `${part}/${event.name}` }), childId: id });
      }
    });
    signal.throwIfAborted();
    const job = await acrossOutages(infrastructure, () => infrastructure.store.jobs.get(id));
    if (!job) throw new MaestroSmithError('INTERNAL_ERROR', `The record of ${part} is gone. Send the job again.`);
    return job;
  }
}

/** Why a part broke off, as the error of its parent. */
export function errorOfChild({ id, status, error }: Job): MaestroSmithError {
  if (error && status !== 'cancelled') return MaestroSmithError.from(error);
  return new MaestroSmithError('RUN_INTERRUPTED', `Its part ${id} was stopped early. Send the job again.`);
}
