import { hostname } from 'node:os';
import { type DeviceOffer, requireSetting } from '@maestrosmith/contracts';
import { Runner, type RunnerSetup } from '@maestrosmith/drivers';
import { type Backbone, isExclusive, type Service, startDeviceWorkers } from '@maestrosmith/queue';
import { Vault } from '@maestrosmith/store';
import { runHandler } from './run.ts';

export interface DeviceRunnerOptions {
  /** Where browsers and phones' tools are looked for. */
  env: RunnerSetup['env'];
  /** Whether runs may open any address on this machine. */
  allowLoopback?: boolean;
}

export async function startDeviceRunner(
  backbone: Backbone,
  { env, allowLoopback = false }: DeviceRunnerOptions,
): Promise<Service> {
  const { settings } = backbone;
  const vault = new Vault(requireSetting(settings, 'MAESTROSMITH_ENCRYPTION_KEY', 'it decrypts the variables of runs'));
  const origins = settings.MAESTROSMITH_ALLOWED_TARGETS.map((target) => new URL(target).origin);
  const allowed = { origins, loopback: allowLoopback };
  // The real CLI has neither a sandbox nor a guard on targets, so finding it on the PATH is not enough.
  const executors: DeviceOffer['executors'] = settings.MAESTROSMITH_MAESTRO_CLI ? ['builtin', 'maestro'] : ['builtin'];
  const runner = new Runner({ env, allowed });

  const scan = async (): Promise<DeviceOffer[]> =>
    (await runner.devices()).map(({ id, platform, name }) => ({
      id,
      platform,
      name,
      runner: `${hostname()}:${process.pid}`,
      slots: isExclusive(id) ? 1 : settings.MAESTROSMITH_BROWSERS,
      executors,
      allowed,
    }));
  const handlers = { run: runHandler({ backbone, runner, vault, executors }) };
  const logger = backbone.logger.child({ service: 'device-runner' });
  const workers = await startDeviceWorkers(backbone, scan, handlers, logger);
  return {
    async close() {
      await workers.close();
      await runner.close();
    },
  };
}
