import { type Holder, repeat, type Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';
import type { AnyQueueName } from '../queue-names.ts';

/** A younger job may be on its way to the queue. */
const SETTLED_SECONDS = 3;
/** A job that has lost its ticket soon is among the oldest, so a long queue costs no more than a short one. */
const SAMPLE = 20;
const MAX_AT_A_TIME = 10_000;

/** Queues the open jobs again whose ticket is gone: Redis was emptied, or a process died between two writes. */
export function requeueLostJobs(
  { store, board, now, timings }: Infrastructure,
  { queue, device, holder }: { queue: AnyQueueName; device?: string; holder: Holder },
  logger: Logger,
): Service {
  async function look(): Promise<void> {
    await store.jobs.releaseOthers(holder.id, [...holder.inHand], now());
    const oldest = await store.backlog.unheld(queue, SETTLED_SECONDS, SAMPLE);
    if (oldest.length === 0) return;
    const tickets = await board.queue(queue);
    const states = await Promise.all(oldest.map(({ id }) => tickets.getJobState(id)));
    if (!states.includes('unknown')) return;
    const open = await store.backlog.unheld(queue, SETTLED_SECONDS, MAX_AT_A_TIME);
    await board.enqueue(queue, open, device);
    if (open.length > 0) logger.warn({ queue, count: open.length }, 'jobs queued again');
  }
  return repeat(timings.lostJobsMs, look, (error) => logger.warn({ err: error }, 'lost jobs could not be looked for'));
}
