import { randomUUID } from 'node:crypto';
import type { DeviceOffer } from '@maestrosmith/contracts';
import { DelayedError } from 'bullmq';
import type { Logger } from 'pino';
import { holdLease, type LeaseParts } from './lease.ts';
import type { Service } from './service.ts';
import type { Delivery, Ticket, Transport } from './transport/transport.ts';

// A dead worker's job is taken again after 15 to 25 s.
export const STALL_TUNING = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 3 };

export interface Holder {
  /** That of the worker's lease. */
  id: string;
  inHand: Set<string>;
}

export interface QueueWorkerOptions {
  queue: string;
  concurrency: number;
  /** Published with the worker's lease. */
  offer?: DeviceOffer;
  logger: Logger;
}

/** Takes tickets from one queue, under a lease, until it is closed. Closing waits for the tickets in hand. */
export async function startQueueWorker(
  parts: LeaseParts & { transport: Transport },
  { queue, concurrency, offer, logger }: QueueWorkerOptions,
  handle: (ticket: Ticket, holderId: string) => Promise<void>,
): Promise<Service & { holder: Holder }> {
  const holder: Holder = { id: randomUUID(), inHand: new Set() };
  const worker = parts.transport.openWorker(
    queue,
    async ({ data }) => {
      // Redis forgets who has a ticket when it restarts.
      if (holder.inHand.has(data.jobId)) return;
      holder.inHand.add(data.jobId);
      try {
        await handle(data, holder.id);
      } finally {
        holder.inHand.delete(data.jobId);
      }
    },
    { ...STALL_TUNING, concurrency },
  );
  worker.on('failed', (job, error) => logger.warn({ ...job?.data, err: error }, 'job will be delivered again'));
  await worker.waitUntilReady();

  const lease = await holdLease(parts, queue, logger, offer, holder.id).catch(async (error: unknown) => {
    await worker.close();
    throw error;
  });
  return {
    holder,
    async close() {
      await worker.close();
      await lease.close();
    },
  };
}

/** Ends a handler, frees its place, and has the ticket delivered again after a pause. */
export async function deliverAgainLater(delivery: Delivery, pauseMs: number): Promise<never> {
  await delivery.moveToDelayed(Date.now() + pauseMs, delivery.token);
  throw new DelayedError();
}
