import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { inject } from 'vitest';
import { copyEmbeddedTemplate, ownDatabases } from './databases.ts';
import type {} from './global-setup.ts';
import { type Program, type ProgramKind, spawnProgram, type StartProgram } from './programs.ts';
import type { ServerUrls } from './servers.ts';

export const TOKEN = 'test-token-5f1c';
export const STORES = ['embedded', 'servers'] as const;
export type Stores = (typeof STORES)[number];

const SERVICES = ['gateway', 'registry-worker', 'agent-worker'] as const;
/** Device-runners start only where a test asks for them. A number tells one from another. */
type ProgramName = ProgramKind | `${'device-runner' | 'agent-worker'} ${number}`;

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

/** The stores on which `npm test` runs a long suite: the servers, which are the faster, where there are any. */
export function quickStores(): Stores {
  return lacks('servers') ? 'embedded' : 'servers';
}

/** The stores that `quickStores` leaves to `test:full`. */
export function otherStores(): Stores {
  return lacks('servers') ? 'servers' : 'embedded';
}

function sharedServers(stores: Stores): ServerUrls | null {
  return stores === 'servers' ? inject('servers') : null;
}

/** The whole product: `serve` on the embedded stores, or each service alone on the servers. */
export class Deployment {
  url = '';
  readonly dataDir = mkdtempSync(path.join(tmpdir(), 'maestrosmith-data-'));
  readonly env: Record<string, string>;
  private readonly stores: Stores;
  private readonly launch: StartProgram;
  private readonly running = new Map<ProgramName, Program>();
  private readonly everRun: Program[] = [];

  private constructor(stores: Stores, env: Record<string, string>, launch: StartProgram) {
    this.stores = stores;
    this.launch = launch;
    this.env = {
      MAESTROSMITH_TOKEN: TOKEN,
      MAESTROSMITH_ENCRYPTION_KEY: 'a key for tests alone',
      MAESTROSMITH_PORT: '0',
      MAESTROSMITH_CHROMIUM_SANDBOX: 'false',
      ...env,
    };
  }

  /** In the test's own process. */
  static async start(stores: Stores, env: Record<string, string> = {}): Promise<Deployment> {
    const { startInProcess } = await import('./in-process.ts');
    return Deployment.open(stores, env, sharedServers(stores), startInProcess);
  }

  /** The built product as processes, which can be killed. Outside Vitest, `servers` has to be given. */
  static spawn(stores: Stores, env: Record<string, string> = {}, servers = sharedServers(stores)): Promise<Deployment> {
    return Deployment.open(stores, env, servers, spawnProgram);
  }

  private static async open(
    stores: Stores,
    env: Record<string, string>,
    servers: ServerUrls | null,
    launch: StartProgram,
  ): Promise<Deployment> {
    const own = servers ? { ...(await ownDatabases(servers)), MAESTROSMITH_ALLOWED_GITLAB_HOSTS: '127.0.0.1' } : {};
    const deployment = new Deployment(stores, { ...own, ...env }, launch);
    try {
      if (!deployment.env.DATABASE_URL) await copyEmbeddedTemplate(deployment.dataDir);
      await deployment.startAll();
    } catch (error) {
      await deployment.close();
      throw error;
    }
    return deployment;
  }

  get log(): string {
    return this.everRun.map((program) => program.log()).join('\n');
  }

  async startProgram(name: ProgramName, env: Record<string, string> = {}): Promise<void> {
    const program = this.launch(name.split(' ')[0] as ProgramKind, { ...this.env, ...env }, this.dataDir);
    this.running.set(name, program);
    this.everRun.push(program);
    this.url = (await program.ready) ?? this.url;
  }

  pidOf(name: ProgramName): number | undefined {
    return this.running.get(name)?.pid;
  }

  /** Gives the exit status. */
  async stopProgram(name: ProgramName, signal?: NodeJS.Signals): Promise<number | null | undefined> {
    const program = this.running.get(name);
    this.running.delete(name);
    return program?.stop(signal);
  }

  /** The program that does the runs, which is all of the product on the embedded stores. */
  get runner(): ProgramName {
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
    await Promise.all([...this.running.values()].map((program) => program.discard()));
    this.running.clear();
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
