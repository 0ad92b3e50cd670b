import { createHash } from 'node:crypto';
import { type Device, realDevices, WEB_DEVICE } from '@maestrosmith/contracts';
import type { Repositories } from '@maestrosmith/store';
import type { AnyQueueName } from '../queue-names.ts';

/** Hashed, as an id may hold characters that a queue's name may not. */
export function deviceQueue(device: string): AnyQueueName {
  return `device-${createHash('sha256').update(device).digest('hex').slice(0, 24)}`;
}

/** A phone does one job at a time, however many runners see it. */
export function isExclusive(device: string): boolean {
  return device !== WEB_DEVICE;
}

/** The devices of all living runners, each with its load. */
export async function listDevices({ workerLeases, jobs }: Repositories): Promise<Device[]> {
  const [offers, open] = await Promise.all([workerLeases.offers(), jobs.openOnDevices()]);
  return [...new Map(realDevices(offers).map((offer) => [offer.id, offer])).values()].map(({ id, platform, name }) => {
    const same = offers.filter((offer) => offer.id === id);
    const count = (status: string): number => open.filter((job) => job.device === id && job.status === status).length;
    return {
      id,
      platform,
      name,
      runners: same.map(({ runner }) => runner),
      executors: [...new Set(same.flatMap(({ executors }) => executors))],
      slots: isExclusive(id) ? 1 : same.reduce((sum, { slots }) => sum + slots, 0),
      running: count('running'),
      queued: count('queued'),
    };
  });
}
