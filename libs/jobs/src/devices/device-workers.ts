import type { DeviceJobKind, DeviceOffer } from '@maestrosmith/contracts';
import { holdLease, repeat, type Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';
import { Shutdown } from '../job-limits.ts';
import { type Handlers, startWorker } from '../job-worker.ts';
import { endOrphanedJobs } from '../recovery/orphaned-jobs.ts';
import { type DeviceHandler, type DeviceHandlers, onDevice } from './device-jobs.ts';
import { deviceQueue, isExclusive } from './devices.ts';

/** Every device-runner holds a lease under this name, even one with no device. */
export const RUNNER_LEASE = 'device-runner';

/** Takes jobs from the queue of each device that `scan` finds, for as long as it finds it. */
export async function startDeviceWorkers(
  infrastructure: Infrastructure,
  scan: () => Promise<DeviceOffer[]>,
  handlers: DeviceHandlers,
  logger: Logger,
): Promise<Service> {
  const workers = new Map<string, Service & { offer: DeviceOffer }>();
  const leaving = new Set<Promise<void>>();
  const shutdown = new Shutdown();
  const complain = (error: unknown): void => logger.warn({ err: error }, 'devices could not be updated');

  /** Does not wait: the worker may have a job in hand. */
  function drop(device: string): void {
    const closing = workers.get(device)?.close().catch(complain);
    if (!closing) return;
    workers.delete(device);
    leaving.add(closing);
    void closing.then(() => leaving.delete(closing));
    logger.info({ device }, 'device withdrawn');
  }

  /** A phone that has just died would otherwise fail every job in its queue. */
  async function confirm(device: string): Promise<void> {
    if (!isExclusive(device) || (await scan()).some(({ id }) => id === device)) return;
    drop(device);
    throw new Error(`${device} is gone, so the job goes back to its queue.`);
  }

  async function update(): Promise<void> {
    const offers = await scan();
    for (const device of workers.keys()) if (!offers.some(({ id }) => id === device)) drop(device);
    for (const offer of offers) {
      const device = offer.id;
      const known = workers.get(device);
      if (known) {
        // Its lease publishes this object at each renewal.
        known.offer.tests = offer.tests;
        continue;
      }
      const bound = Object.entries(handlers).map(([kind, handler]) => [
        kind,
        onDevice(infrastructure, handler as DeviceHandler<DeviceJobKind>, { device, shutdown: shutdown.signal }),
      ]);
      const worker = await startWorker(
        infrastructure,
        deviceQueue(device),
        Object.fromEntries(bound) as Handlers,
        logger.child({ device }),
        { offer, beforeJob: () => confirm(device) },
      );
      workers.set(device, { ...worker, offer });
    }
  }

  await update().catch(complain);
  const scans = repeat(infrastructure.timings.deviceScanMs, update, complain);
  const lease = await holdLease(infrastructure, RUNNER_LEASE, logger);
  // Here too, so that a device comes free even while no gateway is up.
  const orphans = endOrphanedJobs(infrastructure, logger);
  logger.info({ devices: [...workers.keys()] }, 'device-runner ready');
  return {
    async close() {
      await shutdown.during(async () => {
        const scansEnded = scans.close();
        for (const device of workers.keys()) drop(device);
        // A scan that was under way may have added some.
        await scansEnded;
        for (const device of workers.keys()) drop(device);
        await Promise.all([...leaving, orphans.close()]);
      });
      await lease.close();
    },
  };
}
