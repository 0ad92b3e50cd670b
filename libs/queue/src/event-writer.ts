import type { Logger } from 'pino';
import type { Transport } from './transport/transport.ts';

/** Under `serve` the database shares its thread with the run, so a write for each event would slow the run. */
const GATHER_MS = 100;
const MAX_BATCH = 500;

/** Publishes a job's events in order and in batches, while the job goes on without waiting. */
export class EventWriter<Event extends object> {
  private readonly job: { id: string; requestId: string };
  private readonly transport: Transport;
  private readonly logger: Logger;
  private readonly waiting: string[] = [];
  private timer?: NodeJS.Timeout;
  private writing: Promise<void>;
  private closed = false;

  constructor(job: { id: string; requestId: string }, transport: Transport, logger: Logger, after: Promise<void>) {
    this.writing = after;
    this.job = job;
    this.transport = transport;
    this.logger = logger;
  }

  add(event: Event): void {
    if (this.closed) return;
    this.waiting.push(JSON.stringify({ ...event, jobId: this.job.id, requestId: this.job.requestId }));
    this.timer ??= setTimeout(() => void this.flush(), GATHER_MS);
  }

  /** Writes what is left, which has to come before the job's last event. */
  async close(): Promise<void> {
    this.closed = true;
    await this.flush();
  }

  private flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.writing = this.writing.then(() => this.write()));
  }

  private async write(): Promise<void> {
    const { id: jobId, requestId } = this.job;
    try {
      for (let left = this.waiting.length; left > 0; left -= MAX_BATCH) {
        const batch = this.waiting.slice(0, Math.min(left, MAX_BATCH));
        await this.transport.appendEvent(jobId, ...batch);
        this.waiting.splice(0, batch.length);
      }
    } catch (error) {
      // They stay first in line for the next write.
      this.logger.warn({ err: error, jobId, requestId }, 'events not published');
    }
  }
}
