import type { Store } from '@maestrosmith/store';
import { openPostgresTransport } from './postgres-transport.ts';
import { openRedisTransport } from './redis-transport.ts';
import type { Transport, TransportHooks } from './transport.ts';

/** Without Redis, PostgreSQL carries the queues too. */
export function openTransport(
  { redisUrl, databaseUrl, store }: { redisUrl?: string; databaseUrl: string; store: Store },
  hooks: TransportHooks,
): Promise<Transport> {
  return redisUrl ? openRedisTransport(redisUrl, hooks) : openPostgresTransport(databaseUrl, store, hooks);
}
