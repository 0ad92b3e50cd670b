import path from 'node:path';
import { parseInput, portSchema, readSettings } from '@maestrosmith/contracts';
import { createLogger, stopRequested } from '@maestrosmith/queue';
import { GatewayClient } from '../gateway-client.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';
import { type ExampleRun, runExample } from './example.ts';
import { keptSecret } from './secrets.ts';
import { startServices } from './services.ts';

export interface ServeOptions {
  port?: string;
  host?: string;
  dataDir: string;
  example?: boolean;
  once?: boolean;
}

export async function serve(
  { port, host, dataDir, example, once }: ServeOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const given = readSettings(terminal.env);
  // A single pass needs no fixed port, and must not fail because that one is taken.
  const listenOn = port === undefined ? (once ? 0 : given.MAESTROSMITH_PORT) : parseInput(portSchema, port, '--port');
  const tokenFile = path.join(dataDir, 'token');
  const settings = {
    ...given,
    MAESTROSMITH_HOST: host ?? given.MAESTROSMITH_HOST,
    MAESTROSMITH_PORT: listenOn,
    MAESTROSMITH_TOKEN: given.MAESTROSMITH_TOKEN ?? keptSecret(tokenFile),
    MAESTROSMITH_ENCRYPTION_KEY: given.MAESTROSMITH_ENCRYPTION_KEY ?? keptSecret(path.join(dataDir, 'encryption-key')),
  };
  // Somebody who is looking at the example does not want it buried in log lines.
  const logger = createLogger({
    ...settings,
    MAESTROSMITH_LOG_LEVEL: given.MAESTROSMITH_LOG_LEVEL ?? (example ? 'warn' : 'info'),
  });
  const stopping = once ? Promise.resolve() : stopRequested();
  const stores = `${given.DATABASE_URL ? 'PostgreSQL' : `the embedded database in ${dataDir}`}${given.REDIS_URL ? ' and Redis' : ''}`;
  terminal.err(`Starting on ${stores}...\n`);

  const { url, close } = await startServices(settings, dataDir, logger);
  let run: ExampleRun = { files: [], lines: [] };
  try {
    if (example)
      run = await runExample(
        new GatewayClient(url, settings.MAESTROSMITH_TOKEN, 'example'),
        path.join(dataDir, 'example'),
      );
  } catch (error) {
    await close();
    throw error;
  }
  const token = given.MAESTROSMITH_TOKEN ? 'MAESTROSMITH_TOKEN' : `the file ${tokenFile}`;
  const serving = [
    `MaestroSmith is listening on ${url}`,
    `API reference: ${url}/docs`,
    `The API token is in ${token}. Ctrl-C stops.`,
  ];
  return {
    ok: true,
    json: { url, dataDir, flows: run.files },
    text: asLines([...run.lines, ...(once ? [`Served on ${url}, and stopped.`] : serving)]),
    done: stopping.then(close),
  };
}
