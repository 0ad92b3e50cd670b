import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { SETTING_NAMES } from '@maestrosmith/contracts';
import type { Environment } from '@maestrosmith/drivers';
import { Secrets } from '@maestrosmith/runtime';

const CREDENTIAL = /^PATROL_DEFINE_(.+)$/;
const FREE_PORT = '{port}';

export interface DefineRequest {
  /** Dart defines. `{port}` in a value becomes a free port. */
  env?: Record<string, string>;
  /** Names among them that are secret whatever they look like. */
  secrets?: string[];
}

export interface Defines {
  values: Record<string, string>;
  secrets: Secrets;
}

/** What one launch of the app has to itself. */
export interface Isolation {
  values: Record<string, string>;
  /** A JSON file of the values that only this user can read. `--dart-define` would corrupt commas. */
  file: string;
  ports: { testServer: number; appServer: number };
}

export function definesOf(shell: Environment, { env = {}, secrets: named = [] }: DefineRequest): Defines {
  const credentials = Object.entries(shell).flatMap(([variable, value]) => {
    const name = CREDENTIAL.exec(variable)?.[1];
    return name !== undefined && value ? [[name, value] as const] : [];
  });
  const secrets = new Secrets([...named, ...credentials.map(([name]) => name)]);
  for (const [name, value] of [...credentials, ...Object.entries(env)]) {
    if (!secrets.isSecretName(name) || value === FREE_PORT) continue;
    // Output is masked a line at a time, and Flutter hands defines to Gradle and Xcode in base64.
    for (const spelling of [value, ...value.split(/\r?\n/), Buffer.from(`${name}=${value}`).toString('base64')])
      secrets.add(spelling);
  }
  return { values: { ...Object.fromEntries(credentials), ...env }, secrets };
}

/** A build runs the project's own code, which has no business with our settings and keys. */
export function toolEnvironment(shell: Environment): Record<string, string> {
  const inherited = Object.entries(shell).flatMap(([name, value]) =>
    value === undefined || SETTING_NAMES.includes(name) || CREDENTIAL.test(name) ? [] : [[name, value] as const],
  );
  // Outside CI, Patrol checks online for an update, and fails when it cannot.
  const quiet = { CI: 'true', PATROL_ANALYTICS_ENABLED: 'false', DASH__SUPPRESS_ANALYTICS: 'true' };
  return { ...Object.fromEntries(inherited), ...quiet };
}

/** All are held at once, so that they differ. */
async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

export async function inIsolation<Result>(
  defines: Defines,
  work: (isolation: Isolation) => Promise<Result>,
): Promise<Result> {
  const own = { MAESTROSMITH_RUN_ID: randomUUID(), MAESTROSMITH_APP_PORT: FREE_PORT };
  const wanted = Object.entries({ ...defines.values, ...own });
  const needed = wanted.filter(([, value]) => value.includes(FREE_PORT)).length;
  const [testServer = 0, appServer = 0, ...spare] = await freePorts(2 + needed);
  const values = Object.fromEntries(
    wanted.map(([name, value]) => [
      name,
      value.includes(FREE_PORT) ? value.replaceAll(FREE_PORT, String(spare.pop())) : value,
    ]),
  );
  const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-patrol-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  try {
    const file = path.join(folder, 'defines.json');
    writeFileSync(file, JSON.stringify(values), { mode: 0o600 });
    return await work({ values, file, ports: { testServer, appServer } });
  } finally {
    process.off('exit', remove);
    remove();
  }
}
