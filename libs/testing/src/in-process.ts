import { startAgentWorker } from '@maestrosmith/agent-worker';
import { startServices } from '@maestrosmith/cli/services';
import { readSettings } from '@maestrosmith/contracts';
import { startDeviceRunner } from '@maestrosmith/device-runner';
import { startGateway } from '@maestrosmith/gateway';
import { createLogger, DEFAULT_TIMINGS, type Infrastructure, openInfrastructure } from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import { startRegistryWorker } from '@maestrosmith/registry-worker';
import type { DestinationStream } from 'pino';
import type { ProgramKind, StartProgram } from './programs.ts';

type Env = Record<string, string>;
type Started = Service & { url?: string };

// These programs cannot die unseen, and on a busy machine a short lease would make a living one look dead.
const timings = { ...DEFAULT_TIMINGS, leaseSeconds: 120 };

const SERVICES: Record<
  Exclude<ProgramKind, 'serve'>,
  (infrastructure: Infrastructure, env: Env) => Promise<Started>
> = {
  gateway: (infrastructure) => startGateway(infrastructure),
  'registry-worker': (infrastructure) => startRegistryWorker(infrastructure),
  'agent-worker': (infrastructure) => startAgentWorker(infrastructure),
  'device-runner': (infrastructure, env) => startDeviceRunner(infrastructure, { env }),
};

async function start(kind: ProgramKind, env: Env, dataDir: string, log: DestinationStream): Promise<Started> {
  const settings = readSettings(env);
  const logger = createLogger(settings, log);
  if (kind === 'serve') return startServices(settings, dataDir, logger, env, { timings });
  // Each has its own connections, so that they share no more than processes would.
  const infrastructure = await openInfrastructure(settings, logger, { timings });
  const service = await SERVICES[kind](infrastructure, env).catch(async (error: unknown) => {
    await infrastructure.close();
    throw error;
  });
  return { url: service.url, close: () => service.close().finally(() => infrastructure.close()) };
}

/** Starts the program from its source, in this process, which saves the seconds that loading it again would take. */
export const startInProcess: StartProgram = (kind, env, dataDir) => {
  let log = '';
  const starting = start(kind, env, dataDir, { write: (line) => void (log += line) });
  async function stop(signal?: NodeJS.Signals): Promise<number> {
    if (signal) throw new Error(`Only a process can be sent ${signal}. Use Deployment.spawn, in a *.full.test.ts.`);
    const started = await starting.catch(() => undefined);
    await started?.close();
    return 0;
  }
  return { ready: starting.then(({ url }) => url), pid: undefined, log: () => log, stop, discard: () => stop() };
};
