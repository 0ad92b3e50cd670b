import { requireSetting, type Settings } from '@maestrosmith/contracts';
import { Notifier, openTransport, repeat, type Service, type Transport } from '@maestrosmith/queue';
import { openStore, type Store } from '@maestrosmith/store';
import type { Logger } from 'pino';
import { JobBoard } from './job-board.ts';
import { JobEvents } from './job-events.ts';
import { Meter } from './monitoring/meter.ts';
import { RegistryCache } from './registry-cache.ts';
import { DEFAULT_TIMINGS, type Timings } from './timings.ts';

const FLUSH_EVERY_MS = 1000;

/** Everything that a service shares with the others. */
export interface Infrastructure extends Service {
  settings: Settings;
  logger: Logger;
  now: () => Date;
  timings: Timings;
  store: Store;
  transport: Transport;
  events: JobEvents;
  board: JobBoard;
  registries: RegistryCache;
  meter: Meter;
}

/** Connects to `DATABASE_URL`, and to `REDIS_URL` if it is set. Without Redis, PostgreSQL carries the queues too. */
export async function openInfrastructure(
  settings: Settings,
  logger: Logger,
  { now = () => new Date(), timings = DEFAULT_TIMINGS }: Partial<Pick<Infrastructure, 'now' | 'timings'>> = {},
): Promise<Infrastructure> {
  const databaseUrl = requireSetting(
    settings,
    'DATABASE_URL',
    'a service that runs alone needs PostgreSQL ("maestrosmith serve" does not)',
  );
  const meter = new Meter();
  const store = await openStore(databaseUrl, (call) => meter.modelCalled(call));
  const notifier = new Notifier();
  const hooks = {
    onEvent: (jobId: string) => notifier.notify(jobId),
    onError: (error: Error) => logger.warn({ err: error }, 'queue connection error'),
  };
  const transport = await openTransport({ redisUrl: settings.REDIS_URL, databaseUrl, store }, hooks).catch(
    async (error: unknown) => {
      await store.close();
      throw error;
    },
  );
  const events = new JobEvents({ transport, store, notifier, logger, meter });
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
    timings,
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
