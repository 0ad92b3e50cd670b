import { randomUUID } from 'node:crypto';
import type { DeviceOffer } from '@maestrosmith/contracts';
import type { Store } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { Service } from './service.ts';

const RENEW_MS = 1500;

export interface LeaseParts {
  store: Store;
  timings: { leaseSeconds: number };
}

/** The name under which a worker says that it is still at one job. */
export function jobLease(jobId: string): string {
  return `job:${jobId}`;
}

/** Tells the other services that a queue has a living worker, until it is closed. */
export async function holdLease(
  { store: { workerLeases }, timings }: LeaseParts,
  queue: string,
  logger: Logger,
  offer?: DeviceOffer,
  id: string = randomUUID(),
): Promise<Service> {
  const complain = (error: unknown): void => logger.warn({ err: error }, 'the record cannot be reached');
  const renew = (): Promise<void> => workerLeases.renew(id, queue, timings.leaseSeconds, offer);
  let renewal = renew();
  await renewal;
  const timer = setInterval(() => (renewal = renew().catch(complain)), RENEW_MS);
  return {
    async close() {
      clearInterval(timer);
      await renewal;
      await workerLeases.release(id).catch(complain);
    },
  };
}
