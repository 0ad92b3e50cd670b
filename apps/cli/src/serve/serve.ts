import path from 'node:path';
import { MaestroSmithError, parseInput, portSchema, readSettings, rootCause } from '@maestrosmith/contracts';
import { createLogger, stopRequested } from '@maestrosmith/jobs';
import { GatewayClient } from '../gateway/gateway-client.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';
import { keptSecret, makeDataFolder } from './data-folder.ts';
import { type ExampleResult, runExampleFlows } from './example-run.ts';
import { serveExampleSite, type Site } from './example-site.ts';
import { type ExampleRun, runExample } from './example.ts';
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
  if (example || given.DATABASE_URL === undefined) makeDataFolder(dataDir);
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
  const stopped = new AbortController();
  const fault = new AbortController();
  // It cannot be started again in this process, which would go on looking healthy.
  function onStoreStopped(cause: unknown): void {
    const message = `The embedded database in ${dataDir} has stopped: ${rootCause(cause)}. Make room on its disk if that is full, and start again. What was saved is kept.`;
    logger.fatal(message);
    fault.abort(new MaestroSmithError('STORE_UNAVAILABLE', message));
  }
  const stopping = stopRequested(fault.signal).then(() => stopped.abort());
  const stores = `${given.DATABASE_URL ? 'PostgreSQL' : `the embedded database in ${dataDir}`}${given.REDIS_URL ? ' and Redis' : ''}`;
  terminal.err(`Starting on ${stores}...\n`);

  const services = await startServices(settings, dataDir, logger, terminal.env, { onStoreStopped });
  const { url } = services;
  let site: Site | undefined;
  const close = (): Promise<void> => services.close().finally(() => site?.close());
  let made: ExampleRun = { files: [], lines: [] };
  let result: ExampleResult = { lines: [] };
  try {
    if (example) {
      const gateway = new GatewayClient(url, settings.MAESTROSMITH_TOKEN, 'example');
      const folder = path.join(dataDir, 'example');
      made = await runExample(gateway, folder);
      site = await serveExampleSite();
      if (made.files.length > 0)
        result = await runExampleFlows(gateway, { files: made.files, folder, url: site.url }, stopped.signal);
    }
  } catch (error) {
    await close();
    throw error;
  }
  const token = given.MAESTROSMITH_TOKEN ? 'MAESTROSMITH_TOKEN' : `the file ${tokenFile}`;
  const serving = [
    `MaestroSmith is listening on ${url}`,
    `Dashboard: ${url}/${example ? '?project=example' : ''} (sign in with the API token)`,
    `API reference: ${url}/docs`,
    `The API token is in ${token}. Ctrl-C stops.`,
  ];
  return {
    ok: !once || result.run?.status !== 'failed',
    json: { url, dataDir, flows: made.files, exampleUrl: site?.url, run: result.run },
    text: asLines([...made.lines, ...result.lines, ...(once ? [`Served on ${url}, and stopped.`] : serving)]),
    done: (once ? Promise.resolve() : stopping).then(close).finally(() => fault.signal.throwIfAborted()),
  };
}
