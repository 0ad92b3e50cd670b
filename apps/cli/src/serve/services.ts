import { startAgentWorker } from '@maestrosmith/agent-worker';
import type { Settings } from '@maestrosmith/contracts';
import { type DeviceRunnerOptions, startDeviceRunner } from '@maestrosmith/device-runner';
import { type Gateway, startGateway } from '@maestrosmith/gateway';
import { openInfrastructure, type Timings } from '@maestrosmith/jobs';
import type { Service } from '@maestrosmith/queue';
import { startRegistryWorker } from '@maestrosmith/registry-worker';
import { openEmbeddedDatabase } from '@maestrosmith/store';
import type { Logger } from 'pino';

/** Starts the gateway and the workers in this process, on the embedded database unless `DATABASE_URL` is set. */
export async function startServices(
  settings: Settings,
  dataDir: string,
  logger: Logger,
  env: DeviceRunnerOptions['env'],
  { timings, onStoreStopped }: { timings?: Timings; onStoreStopped?(cause: unknown): void } = {},
): Promise<Gateway> {
  const started: Service[] = [];
  async function keep<Started extends Service>(starting: Promise<Started>): Promise<Started> {
    const service = await starting;
    started.unshift(service);
    return service;
  }
  async function close(): Promise<void> {
    for (const service of started.splice(0)) await service.close();
  }
  try {
    const embedded = settings.DATABASE_URL === undefined ? await keep(openEmbeddedDatabase(dataDir)) : undefined;
    embedded?.stopped.addEventListener('abort', () => onStoreStopped?.(embedded.stopped.reason));
    const databaseUrl = embedded?.url ?? settings.DATABASE_URL;
    const infrastructure = await keep(
      openInfrastructure({ ...settings, DATABASE_URL: databaseUrl }, logger, { timings }),
    );
    // They close side by side, as each may need all the time that a shutdown has.
    const workers: Service[] = [];
    started.unshift({ close: async () => void (await Promise.all(workers.map((worker) => worker.close()))) });
    workers.push(await startRegistryWorker(infrastructure, { allowLoopback: true }));
    workers.push(await startAgentWorker(infrastructure));
    workers.push(await startDeviceRunner(infrastructure, { env, allowLoopback: true }));
    return { url: (await keep(startGateway(infrastructure))).url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
