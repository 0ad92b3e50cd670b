import { type DeviceOffer, type JobKind, type QueueState, WEB_DEVICE } from '@maestrosmith/contracts';
import type { Queue } from 'bullmq';
import type { GatewayContext } from '../context.ts';

type QueueName = Parameters<GatewayContext['board']['queue']>[0];

export interface KnownQueue extends Pick<QueueState, 'label' | 'service' | 'workers'> {
  name: QueueName;
  /** Which of the record's jobs are this queue's. */
  jobs: { kinds: JobKind[] } | { device: string };
  queue: Queue;
}

const SERVICE_QUEUES: [name: QueueName, label: string, service: string, kinds: JobKind[]][] = [
  ['sync', 'Registry syncs', 'registry-worker', ['sync']],
  ['generate', 'Generating and editing', 'agent-worker', ['generate', 'edit', 'estimate']],
  ['live', 'Diagnosing and healing', 'agent-worker', ['diagnose', 'heal', 'workbench']],
  ['batch', 'Batches', 'agent-worker', ['batch']],
  ['cases', 'Cases of batches', 'agent-worker', []],
];

/** The queues of the services, and those of the devices that a living runner has. */
export async function knownQueues({ store, board }: GatewayContext): Promise<KnownQueue[]> {
  const served = await store.overview.servedQueues();
  const ofServices = SERVICE_QUEUES.map(([name, label, service, kinds]) => {
    // One lease covers batches and their cases.
    const lease = served.find(({ queue }) => queue === (name === 'batch' ? 'cases' : name));
    return { name, label, service, workers: lease?.workers ?? 0, jobs: { kinds } };
  });
  const ofDevices = served.flatMap(({ queue, workers, offer }) => {
    if (offer === null) return [];
    const { id: device, name } = JSON.parse(offer) as DeviceOffer;
    return {
      name: queue as QueueName,
      label: device === WEB_DEVICE ? 'Runs in browsers' : `Runs on ${name}`,
      service: 'device-runner',
      workers,
      jobs: { device },
    };
  });
  // Both transports give BullMQ's own queue.
  const open = async (name: QueueName): Promise<Queue> => (await board.queue(name)) as Queue;
  return Promise.all([...ofServices, ...ofDevices].map(async (known) => ({ ...known, queue: await open(known.name) })));
}

/** Cases are no jobs, and only their queue knows which of the open ones are in a worker's hands. */
async function casesIn({ store }: GatewayContext, queue: Queue): Promise<Pick<QueueState, 'waiting' | 'active'>> {
  const open = (await store.backlog.load()).find((load) => load.queue === 'cases')?.count ?? 0;
  const active = Math.min(open, await queue.getActiveCount());
  return { waiting: open - active, active };
}

export async function queueStates(context: GatewayContext): Promise<QueueState[]> {
  const open = await context.store.overview.jobs.openByQueue();
  return Promise.all(
    (await knownQueues(context)).map(async ({ queue, name, label, service, workers }) => {
      const counts = name === 'cases' ? await casesIn(context, queue) : open.find((jobs) => jobs.queue === name);
      const { waiting = 0, active = 0 } = counts ?? {};
      return { name, label, service, workers, waiting, active, paused: await queue.isPaused() };
    }),
  );
}
