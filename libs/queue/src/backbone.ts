import { requireSetting, type Settings } from '@maestrosmith/contracts';
import { openStore, type Store } from '@maestrosmith/store';
import type { Logger } from 'pino';
import { Doorbell, JobEvents } from './jobs/events.ts';
import { JobBoard } from './jobs/job-board.ts';
import { Meter } from './monitoring/meter.ts';
import { openPostgresTransport } from './transport/postgres-transport.ts';
import { openRedisTransport } from './transport/redis-transport.ts';
import { RegistryCache } from './registries/registry-cache.ts';
import { repeat } from './repeat.ts';
import type { Transport } from './transport/transport.ts';

const FLUSH_EVERY_MS = 1000;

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
  meter: Meter;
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
  const meter = new Meter();
  const store = await openStore(databaseUrl, (call) => meter.modelCalled(call));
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
  const events = new JobEvents({ transport, store, doorbell, logger, meter });
  const board = new JobBoard({
    store,
    transport,
    events,
    now,
    notify: settings.MAESTROSMITH_WEBHOOK_URL !== undefined,
  });
  const flush = (): Promise<void> => meter.flush((amounts) => store.totals.add(amounts));
  const complain = (error: unknown): void => logger.warn({ err: error }, 'metrics not saved');
  const flushes = repeat(FLUSH_EVERY_MS, flush, complain);
  return {
    settings,
    logger,
    now,
    store,
    transport,
    events,
    board,
    registries: new RegistryCache(store, transport),
    meter,
    async close() {
      await flushes.close().then(flush).catch(complain);
      await board.close();
      await transport.close();
      await store.close();
    },
  };
}
