import { requireSetting, type Settings } from '@maestrosmith/contracts';
import { openStore, type Store } from '@maestrosmith/store';
import type { Logger } from 'pino';
import { Doorbell, JobEvents } from './events.ts';
import { JobBoard } from './job-board.ts';
import { openPostgresTransport } from './postgres-transport.ts';
import { openRedisTransport } from './redis-transport.ts';
import { RegistryCache } from './registry-cache.ts';
import type { Transport } from './transport.ts';

export interface Service {
  close(): Promise<void>;
}

/** Everything that a service shares with the others. */
export interface Backbone extends Service {
  settings: Settings;
  logger: Logger;
  now: () => Date;
  store: Store;
  transport: Transport;
  events: JobEvents;
  board: JobBoard;
  registries: RegistryCache;
}

/** Connects to `DATABASE_URL`, and to `REDIS_URL` if it is set. Without Redis, PostgreSQL carries the queues too. */
export async function openBackbone(
  settings: Settings,
  logger: Logger,
  now: () => Date = () => new Date(),
): Promise<Backbone> {
  const databaseUrl = requireSetting(
    settings,
    'DATABASE_URL',
    'a service that runs alone needs PostgreSQL ("maestrosmith serve" does not)',
  );
  const store = await openStore(databaseUrl);
  const doorbell = new Doorbell();
  const hooks = {
    onEvent: (jobId: string) => doorbell.ring(jobId),
    onError: (error: Error) => logger.warn({ err: error }, 'queue connection error'),
  };
  const opening = settings.REDIS_URL
    ? openRedisTransport(settings.REDIS_URL, hooks)
    : openPostgresTransport(databaseUrl, store, hooks);
  const transport = await opening.catch(async (error: unknown) => {
    await store.close();
    throw error;
  });
  const events = new JobEvents({ transport, store, doorbell, logger });
  const board = new JobBoard({ store, transport, events, now });
  return {
    settings,
    logger,
    now,
    store,
    transport,
    events,
    board,
    registries: new RegistryCache(store, transport),
    async close() {
      await board.close();
      await transport.close();
      await store.close();
    },
  };
}
