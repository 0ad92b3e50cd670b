import { isFinal, type Job, type JobEvent, type StepPlace, type WorkEvent } from '@maestrosmith/contracts';
import { EventWriter, type Notifier, type Transport } from '@maestrosmith/queue';
import type { Store } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { Meter } from './monitoring/meter.ts';

/** For a stream that has long been quiet, of which there may be thousands. */
const QUIET_RECHECK_MS = 8000;

export interface NumberedEvent {
  /** From 1, within its job. */
  id: number;
  event: JobEvent;
}

/** Notified only at a job's end, so that whoever waits for it need not read the record at each event. */
export function jobEndChannel(jobId: string): string {
  return `${jobId}:end`;
}

function statusEvent({ id, requestId, status, error, createdAt, startedAt, finishedAt }: Job): JobEvent {
  return { type: status, jobId: id, requestId, at: finishedAt ?? startedAt ?? createdAt, ...(error && { error }) };
}

/** The events of a run that has ended, from its report. */
function eventsOnRecord(job: Job): JobEvent[] {
  const { id: jobId, requestId, createdAt, startedAt = createdAt, result } = job;
  if (!result || !('events' in result)) return [];
  return [
    { type: 'queued', jobId, requestId, at: createdAt },
    { type: 'running', jobId, requestId, at: startedAt },
    ...result.events.map((event) => ({ ...event, jobId, requestId })),
    statusEvent(job),
  ];
}

export class JobEvents {
  readonly notifier: Notifier;
  private readonly transport: Transport;
  private readonly store: Store;
  private readonly logger: Logger;
  private readonly meter: Meter;

  constructor(parts: { transport: Transport; store: Store; notifier: Notifier; logger: Logger; meter: Meter }) {
    this.meter = parts.meter;
    this.transport = parts.transport;
    this.store = parts.store;
    this.notifier = parts.notifier;
    this.logger = parts.logger;
  }

  /** Tells followers of a job's status. It never fails the job: the record has the status anyway. */
  async announce(job: Job): Promise<void> {
    const ended = isFinal(job.status);
    if (ended) this.meter.jobEnded(job);
    await Promise.all([
      ended && this.transport.notify(jobEndChannel(job.id)),
      this.transport.appendEvent(job.id, JSON.stringify(statusEvent(job))),
    ]).catch((error: unknown) => {
      this.logger.warn({ err: error, jobId: job.id, requestId: job.requestId }, 'event not published');
    });
  }

  /** `after` is the write of the event that has to come first. */
  writerFor(job: Job, after: Promise<void> = Promise.resolve()): EventWriter<WorkEvent> {
    return new EventWriter(job, this.transport, this.logger, after);
  }

  /** The last step that a job is known to have begun. */
  async lastStep(jobId: string): Promise<StepPlace | undefined> {
    const events = await this.read(jobId, 0).catch((): JobEvent[] => []);
    return events.findLast((event) => event.type === 'step_started');
  }

  /** A job's events after `lastId`, up to its last one. */
  async *follow(jobId: string, lastId: number, signal: AbortSignal): AsyncGenerator<NumberedEvent> {
    let read = 0;
    let endedBefore = false;
    for await (const _ of this.notifier.notifications(jobId, signal, QUIET_RECHECK_MS)) {
      const job = await this.store.jobs.get(jobId);
      const published = await this.read(jobId, read);
      // Redis forgets a stream after some days.
      const forgotten = job && read === 0 && published.length === 0;
      for (const event of forgotten ? eventsOnRecord(job) : published) {
        if (++read > lastId) yield { id: read, event };
        if (isFinal(event.type)) return;
      }
      if (!job) return;
      // Ended a whole turn ago with no last event: Redis was emptied, or the worker died just then.
      if (endedBefore) return yield { id: Math.max(read, lastId) + 1, event: statusEvent(job) };
      endedBefore = isFinal(job.status);
    }
  }

  private async read(jobId: string, skip: number): Promise<JobEvent[]> {
    return (await this.transport.readEvents(jobId, skip)).map((text) => JSON.parse(text) as JobEvent);
  }
}
