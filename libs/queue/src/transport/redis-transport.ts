import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { Ticket, Transport, TransportHooks } from './transport.ts';

const PREFIX = 'maestrosmith';
const KEEP_SECONDS = 7 * 24 * 3600;
const COMMAND_TIMEOUT_MS = 5000;

export async function openRedisTransport(url: string, { onEvent, onError }: TransportHooks): Promise<Transport> {
  let lastError: unknown;
  const watch = (client: Redis): Redis =>
    client.on('error', (error: Error) => {
      lastError = error;
      onError(error);
    });
  // Requests must fail at once while Redis is away. Workers and the subscriber wait for it instead.
  const commands = watch(
    new Redis(url, {
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 1,
      commandTimeout: COMMAND_TIMEOUT_MS,
    }),
  );
  try {
    await commands.connect();
    await commands.ping();
  } catch (cause) {
    commands.disconnect();
    throw new MaestroSmithError(
      'STORE_UNAVAILABLE',
      `Redis cannot be reached: ${rootCause(lastError ?? cause)}. Check REDIS_URL.`,
    );
  }
  const patient = watch(new Redis(url, { maxRetriesPerRequest: null }));
  const subscriber = watch(patient.duplicate());
  // Channels are shared by all the databases of a server.
  const channel = `${PREFIX}:${commands.options.db ?? 0}:events`;
  await subscriber.on('message', (_channel: string, jobId: string) => onEvent(jobId)).subscribe(channel);
  const eventsKey = (jobId: string): string => `${PREFIX}:events:${jobId}`;

  return {
    name: 'Redis',
    keepsOrder: true,
    async openQueue(name) {
      const queue = new Queue<Ticket>(name, { connection: commands, prefix: PREFIX }).on('error', onError);
      await queue.waitUntilReady();
      return queue;
    },
    openWorker: (name, handler, tuning) =>
      new Worker<Ticket>(name, handler, { ...tuning, connection: patient, prefix: PREFIX }).on('error', onError),
    async appendEvent(jobId, ...events) {
      await commands
        .multi()
        .rpush(eventsKey(jobId), ...events)
        .expire(eventsKey(jobId), KEEP_SECONDS)
        .publish(channel, jobId)
        .exec();
    },
    notify: async (name) => void (await commands.publish(channel, name)),
    readEvents: (jobId, skip) => commands.lrange(eventsKey(jobId), skip, -1),
    dropEvents: async (...jobIds) => void (await commands.unlink(jobIds.map(eventsKey))),
    async cached(key, load) {
      const kept = await commands.get(`${PREFIX}:${key}`).catch(onError);
      if (typeof kept === 'string') return kept;
      const value = await load();
      await commands.set(`${PREFIX}:${key}`, value, 'EX', KEEP_SECONDS).catch(onError);
      return value;
    },
    ping: async () => void (await commands.ping()),
    async close() {
      for (const client of [subscriber, patient, commands]) client.disconnect();
    },
  };
}
