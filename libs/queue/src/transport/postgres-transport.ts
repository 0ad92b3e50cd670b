import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { CONNECT_TIMEOUT_MS, EVENT_CHANNEL, type Store } from '@maestrosmith/store';
import { createPostgresBackend, Queue, Worker } from 'bullmq';
import pg from 'pg';
import type { Transport, TransportHooks } from './transport.ts';

const RECONNECT_MS = 1000;

/** Listens for as long as the transport is open, across lost connections. Gives the function that stops it. */
async function listen(connectionString: string, { onEvent, onError }: TransportHooks): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;
  async function connect(): Promise<void> {
    client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_TIMEOUT_MS, keepAlive: true });
    client.on('error', onError);
    client.on('notification', ({ channel, payload }) => channel === EVENT_CHANNEL && payload && onEvent(payload));
    client.once('end', () => {
      if (!stopped) retry = setTimeout(() => void connect().catch(onError), RECONNECT_MS);
    });
    await client.connect();
    await client.query(`LISTEN ${EVENT_CHANNEL}`);
  }
  await connect();
  return async () => {
    stopped = true;
    clearTimeout(retry);
    await client.end();
  };
}

export async function openPostgresTransport(
  databaseUrl: string,
  store: Store,
  hooks: TransportHooks,
): Promise<Transport> {
  const connection = { connectionString: databaseUrl, connectionTimeoutMillis: 2 * CONNECT_TIMEOUT_MS, max: 3 };
  const migrator = new Queue('migrations', { connection: { ...connection, migrate: true } }, createPostgresBackend).on(
    'error',
    hooks.onError,
  );
  await migrator.waitUntilReady().catch((cause: unknown) => {
    const message = `PostgreSQL cannot carry the queues: ${rootCause(cause)}. Behind a pooler such as PgBouncer, set REDIS_URL.`;
    throw new MaestroSmithError('STORE_UNAVAILABLE', message);
  });
  await migrator.close();

  return {
    name: 'PostgreSQL',
    keepsOrder: false,
    async openQueue(name) {
      const queue = new Queue(name, { connection }, createPostgresBackend).on('error', hooks.onError);
      await queue.waitUntilReady();
      return queue;
    },
    openWorker: (name, handler, tuning) =>
      new Worker(name, handler, { ...tuning, connection }, createPostgresBackend).on('error', hooks.onError),
    appendEvent: (jobId, ...events) => store.jobEvents.append(jobId, ...events),
    notify: (name) => store.jobEvents.notify(name),
    readEvents: (jobId, skip) => store.jobEvents.read(jobId, skip),
    dropEvents: (...jobIds) => store.jobEvents.drop(...jobIds),
    // The record is as near as a cache would be.
    cached: (_key, load) => load(),
    ping: () => store.ping(),
    close: await listen(databaseUrl, hooks),
  };
}
