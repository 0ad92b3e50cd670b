import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { freePort, WatchedProcess } from './processes.ts';

export interface ServerUrls {
  redisUrl: string;
  databaseUrl: string;
  /** The name of a migrated database to copy. */
  template?: string;
}

export interface Servers extends ServerUrls {
  description: string;
  /** Only of this machine's own servers. It calls `meanwhile` while the server is down. */
  restart?(name: 'Redis' | 'PostgreSQL', meanwhile: () => Promise<void>): Promise<void>;
  stop(): Promise<unknown>;
}

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const REDIS_ARGS = ['--save', '', '--maxmemory-policy', 'noeviction', '--databases', '256'];
// Files run side by side, and each of their services has a pool.
const POSTGRES_ARGS = ['-c', 'max_connections=400'];

function findProgram(...names: string[]): string | undefined {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...versions.map((version) => path.join(DEBIAN_POSTGRES, version, 'bin')),
    ...(process.env.PATH ?? '').split(path.delimiter),
  ];
  return (
    names.map((name) => which.sync(name, { path: folders.join(path.delimiter), nothrow: true })).find(Boolean) ??
    undefined
  );
}

async function inContainers(): Promise<Servers | undefined> {
  const { GenericContainer, getContainerRuntimeClient, Wait } = await import('testcontainers');
  if (!(await getContainerRuntimeClient().catch(() => undefined))) return undefined;
  const [redis, postgres] = await Promise.all([
    new GenericContainer('redis:7-alpine')
      .withCommand(['redis-server', ...REDIS_ARGS])
      .withExposedPorts(6379)
      .start(),
    new GenericContainer('postgres:17-alpine')
      .withCommand(['postgres', ...POSTGRES_ARGS])
      .withEnvironment({ POSTGRES_HOST_AUTH_METHOD: 'trust' })
      .withExposedPorts(5432)
      // The image starts the server once to set it up, and then again.
      .withWaitStrategy(Wait.forLogMessage(/ready to accept connections/, 2))
      .start(),
  ]);
  return {
    description: 'Redis and PostgreSQL in containers',
    redisUrl: `redis://${redis.getHost()}:${redis.getMappedPort(6379)}`,
    databaseUrl: `postgresql://postgres@${postgres.getHost()}:${postgres.getMappedPort(5432)}/postgres`,
    stop: () => Promise.all([redis.stop(), postgres.stop()]),
  };
}

/** PostgreSQL refuses to run as root. */
function unprivileged(): { uid: number; gid: number } | undefined {
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
}

/** With `durable`, PostgreSQL syncs to disk as it does in production. */
export async function fromThisMachine({ durable = false } = {}): Promise<Servers | undefined> {
  const [redisServer, initdb] = [findProgram('redis-server', 'valkey-server'), findProgram('initdb')];
  if (!redisServer || !initdb) return undefined;
  const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-servers-'));
  const user = unprivileged();
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  execFileSync(initdb, ['-D', 'pg', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'], {
    ...options,
    stdio: 'pipe',
  });

  const [redisPort, postgresPort] = [await freePort(), await freePort()];
  const redisArgs = [...REDIS_ARGS, '--bind', '127.0.0.1', '--port', `${redisPort}`];
  const postgresArgs = ['-D', 'pg', '-h', '127.0.0.1', '-p', `${postgresPort}`, '-k', '', ...(durable ? [] : ['-F'])];
  async function start(name: 'Redis' | 'PostgreSQL'): Promise<WatchedProcess> {
    const server =
      name === 'Redis'
        ? new WatchedProcess(redisServer ?? '', redisArgs, options)
        : new WatchedProcess(
            path.join(path.dirname(initdb ?? ''), 'postgres'),
            [...postgresArgs, ...POSTGRES_ARGS],
            options,
          );
    await server.prints(/ready to accept connections/i);
    return server;
  }
  const running = { Redis: await start('Redis'), PostgreSQL: await start('PostgreSQL') };
  return {
    description: "this machine's Redis and PostgreSQL",
    redisUrl: `redis://127.0.0.1:${redisPort}`,
    databaseUrl: `postgresql://postgres@127.0.0.1:${postgresPort}/postgres`,
    async restart(name, meanwhile) {
      // Both are crashes: PostgreSQL recovers from its log, and Redis from its last snapshot.
      await running[name].stop(name === 'Redis' ? 'SIGKILL' : 'SIGQUIT');
      await meanwhile();
      running[name] = await start(name);
    },
    async stop() {
      await Promise.all([running.Redis.stop(), running.PostgreSQL.stop('SIGINT')]);
      rmSync(folder, { recursive: true });
    },
  };
}

/** Throw-away Redis and PostgreSQL servers: in containers where Docker runs, else from this machine's programs. */
export async function startServers(): Promise<Servers | undefined> {
  const containers = await inContainers().catch((error: unknown) =>
    console.warn(`Docker runs, but the containers did not start: ${String(error)}`),
  );
  return containers ?? fromThisMachine();
}
