import { hostname } from 'node:os';
import type { DeviceOffer } from '@maestrosmith/contracts';
import { Runner, type RunnerSetup } from '@maestrosmith/drivers';
import { type Infrastructure, isExclusive, startDeviceWorkers } from '@maestrosmith/jobs';
import { projectOffer, openPatrolProject } from '@maestrosmith/patrol';
import type { Service } from '@maestrosmith/queue';
import { Vault } from '@maestrosmith/store';
import { patrolHealHandler } from './patrol-heal.ts';
import { runHandler } from './run.ts';
import { sessionHandler } from './session.ts';

export interface DeviceRunnerOptions {
  /** Where browsers and phones' tools are looked for. */
  env: RunnerSetup['env'];
  /** Whether runs may open any address on this machine. */
  allowLoopback?: boolean;
}

export async function startDeviceRunner(
  infrastructure: Infrastructure,
  { env, allowLoopback = false }: DeviceRunnerOptions,
): Promise<Service> {
  const { settings } = infrastructure;
  const vault = Vault.of(settings, 'it decrypts the variables of runs');
  const origins = settings.MAESTROSMITH_ALLOWED_TARGETS.map((target) => new URL(target).origin);
  const allowed = { origins, loopback: allowLoopback };
  // The real CLI has neither a sandbox nor a guard on targets, so finding it on the PATH is not enough.
  const executors: DeviceOffer['executors'] = settings.MAESTROSMITH_MAESTRO_CLI ? ['builtin', 'maestro'] : ['builtin'];
  const runner = new Runner({ env, allowed });
  const { FLUTTER_PROJECT: folder } = settings;
  const patrol = folder === undefined ? undefined : openPatrolProject({ env, allowed }, folder);
  const logger = infrastructure.logger.child({ service: 'device-runner' });

  /** A project that cannot be read for now must not take the devices with it. */
  function projects(): ReturnType<typeof projectOffer>[] {
    try {
      return patrol ? [projectOffer(patrol)] : [];
    } catch (error) {
      logger.warn({ err: error }, 'Patrol tests could not be listed');
      return [];
    }
  }
  const scan = async (): Promise<DeviceOffer[]> =>
    [...(await runner.devices()), ...projects()].map((offered) => ({
      ...offered,
      runner: `${hostname()}:${process.pid}`,
      slots: isExclusive(offered.id) ? 1 : settings.MAESTROSMITH_BROWSERS,
      executors,
      allowed,
    }));
  const parts = { infrastructure, runner, patrol, vault, executors };
  const handlers = { run: runHandler(parts), session: sessionHandler(parts), heal: patrolHealHandler(parts) };
  const workers = await startDeviceWorkers(infrastructure, scan, handlers, logger);
  return {
    async close() {
      await workers.close();
      await runner.close();
    },
  };
}
