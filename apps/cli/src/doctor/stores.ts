import { accessSync, constants, existsSync } from 'node:fs';
import path from 'node:path';
import { rootCause, type Settings } from '@maestrosmith/contracts';
import { Redis } from 'ioredis';
import pg from 'pg';
import { broken, type Finding, ok } from './finding.ts';

const ANSWER_MS = 5000;
const OLDEST_POSTGRES = 13;
const OLDEST_REDIS = 5;

async function checkPostgres(url: string): Promise<Finding> {
  let client: pg.Client | undefined;
  try {
    client = new pg.Client({ connectionString: url, connectionTimeoutMillis: ANSWER_MS, query_timeout: ANSWER_MS });
    await client.connect();
    const { rows } = await client.query<{ version: string; writes: boolean }>(
      `SELECT current_setting('server_version') AS version, has_schema_privilege(current_schema(), 'CREATE') AS writes`,
    );
    const { version = '', writes = false } = rows[0] ?? {};
    if (Number.parseInt(version) < OLDEST_POSTGRES)
      return broken('PostgreSQL', `${version} is too old`, `Use ${OLDEST_POSTGRES} or later.`);
    return writes
      ? ok('PostgreSQL', version)
      : broken('PostgreSQL', 'this user cannot create tables', "Make the user the database's owner.");
  } catch (error) {
    return broken('PostgreSQL', rootCause(error), 'Start it, or correct DATABASE_URL.');
  } finally {
    await client?.end();
  }
}

async function checkRedis(url: string): Promise<Finding> {
  let fault: unknown;
  const options = { lazyConnect: true, connectTimeout: ANSWER_MS, commandTimeout: ANSWER_MS, retryStrategy: null };
  const client = new Redis(url, options).on('error', (error: unknown) => (fault = error));
  try {
    await client.connect();
    const info = await client.info();
    const field = (name: string): string => new RegExp(`^${name}:(\\S+)`, 'm').exec(info)?.[1] ?? '';
    const [version, policy] = [field('redis_version'), field('maxmemory_policy')];
    if (Number.parseInt(version) < OLDEST_REDIS)
      return broken('Redis', `${version} is too old`, `Use ${OLDEST_REDIS} or later.`);
    return policy === '' || policy === 'noeviction'
      ? ok('Redis', version)
      : broken('Redis', `it evicts keys (${policy})`, 'Set its maxmemory-policy to noeviction.');
  } catch (error) {
    return broken('Redis', rootCause(fault ?? error), 'Start it, or correct REDIS_URL.');
  } finally {
    client.disconnect();
  }
}

function checkDataFolder(folder: string): Finding {
  let nearest = path.resolve(folder);
  while (!existsSync(nearest)) nearest = path.dirname(nearest);
  try {
    accessSync(`${nearest}${path.sep}.`, constants.W_OK);
    return ok('Embedded database', `in ${folder}`);
  } catch {
    return broken(
      'Embedded database',
      `${nearest} is no folder that can be written`,
      'Choose another with --data-dir.',
    );
  }
}

export function checkStores({ DATABASE_URL, REDIS_URL }: Settings, dataDir: string): Promise<Finding[]> {
  return Promise.all([
    DATABASE_URL ? checkPostgres(DATABASE_URL) : checkDataFolder(dataDir),
    ...(REDIS_URL ? [checkRedis(REDIS_URL)] : []),
  ]);
}
