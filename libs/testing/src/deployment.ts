import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import pg from 'pg';
import { inject } from 'vitest';
import type {} from './global-setup.ts';
import { WatchedProcess } from './processes.ts';
import type { ServerUrls } from './servers.ts';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const TOKEN = 'test-token-5f1c';
export const STORES = ['embedded', 'servers'] as const;
export type Stores = (typeof STORES)[number];

const SERVICES = ['gateway', 'registry-worker', 'agent-worker'] as const;
/** Device-runners start only where a test asks for them. A number tells one from another. */
type Program = (typeof SERVICES)[number] | 'serve' | 'device-runner' | `${'device-runner' | 'agent-worker'} ${number}`;

export interface Answer {
  status: number;
  headers: Headers;
  text: string;
  // oxlint-disable-next-line typescript/no-explicit-any -- tests look into replies of every shape
  body: any;
}

export function lacks(stores: Stores): boolean {
  return stores === 'servers' && inject('servers') === null;
}

/** An empty database on each of the shared servers. */
export async function ownDatabases({ redisUrl, databaseUrl }: ServerUrls): Promise<Record<string, string>> {
  const redis = new Redis(redisUrl);
  const number = await redis.incr('databases-handed-out');
  redis.disconnect();
  const client = new pg.Client(databaseUrl);
  await client.connect();
  await client.query(`CREATE DATABASE test_${number}`).finally(() => client.end());
  return { REDIS_URL: `${redisUrl}/${number}`, DATABASE_URL: databaseUrl.replace(/postgres$/, `test_${number}`) };
}

/** The built product as real processes: `serve` on the embedded stores, or each service alone on the servers. */
export class Deployment {
  url = '';
  readonly dataDir = mkdtempSync(path.join(tmpdir(), 'maestrosmith-data-'));
  readonly env: Record<string, string>;
  private readonly stores: Stores;
  private readonly running = new Map<Program, WatchedProcess>();
  private readonly everRun: WatchedProcess[] = [];

  private constructor(stores: Stores, env: Record<string, string>) {
    this.stores = stores;
    this.env = {
      MAESTROSMITH_TOKEN: TOKEN,
      MAESTROSMITH_ENCRYPTION_KEY: 'a key for tests alone',
      MAESTROSMITH_PORT: '0',
      ...env,
    };
  }

  /** Outside Vitest, `servers` has to be given. */
  static async start(
    stores: Stores,
    env: Record<string, string> = {},
    servers = stores === 'servers' ? inject('servers') : null,
  ): Promise<Deployment> {
    const own = servers ? { ...(await ownDatabases(servers)), MAESTROSMITH_ALLOWED_GITLAB_HOSTS: '127.0.0.1' } : {};
    const deployment = new Deployment(stores, { ...own, ...env });
    await deployment.startAll();
    return deployment;
  }

  get log(): string {
    return this.everRun.map(({ output }) => output).join('\n');
  }

  async startProgram(name: Program, env: Record<string, string> = {}): Promise<void> {
    const [entry] = name.split(' ');
    const args = name === 'serve' ? ['bin/maestrosmith.js', 'serve', '--data-dir', this.dataDir] : [`dist/${entry}.js`];
    const program = new WatchedProcess(process.execPath, args, { cwd: ROOT, env: { ...this.env, ...env } });
    this.running.set(name, program);
    this.everRun.push(program);
    const ready = entry === 'registry-worker' ? /worker ready/ : new RegExp(`${entry} ready`);
    const [, url] = await program.prints(name === 'serve' || name === 'gateway' ? /listening at (http:[^"]+)/ : ready);
    this.url = url ?? this.url;
  }

  pidOf(name: Program): number | undefined {
    return this.running.get(name)?.pid;
  }

  /** Gives the exit status. */
  async stopProgram(name: Program, signal?: NodeJS.Signals): Promise<number | null | undefined> {
    const program = this.running.get(name);
    this.running.delete(name);
    return program?.stop(signal);
  }

  /** The program that does the runs, which is all of the product on the embedded stores. */
  get runner(): Program {
    return this.stores === 'embedded' ? 'serve' : 'device-runner';
  }

  async startAll(): Promise<void> {
    await Promise.all(
      (this.stores === 'embedded' ? (['serve'] as const) : SERVICES).map((name) => this.startProgram(name)),
    );
  }

  stopAll(signal?: NodeJS.Signals): Promise<unknown[]> {
    return Promise.all([...this.running.keys()].map((name) => this.stopProgram(name, signal)));
  }

  async close(): Promise<void> {
    await this.stopAll('SIGKILL');
    rmSync(this.dataDir, { recursive: true, force: true });
  }

  /** Calls "METHOD /path" with the token. A string body is sent as it is. */
  async call(route: string, body?: unknown, headers: Record<string, string> = {}): Promise<Answer> {
    const [method, target] = route.split(' ');
    const response = await fetch(`${this.url}${target}`, {
      method,
      headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json', ...headers },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  }
}
