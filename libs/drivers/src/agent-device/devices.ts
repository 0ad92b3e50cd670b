import { randomUUID } from 'node:crypto';
import type { DeviceInfo, RunnerSetup } from '../run-request.ts';
import type { AgentClient, AgentDevice, AgentPackage } from './client.ts';
import { driverErrorOf } from './errors.ts';
import { loadAgentDevice } from './load.ts';

export type Phone = AgentDevice & { platform: 'ios' | 'android' };

const LIST_TIMEOUT_MS = 60_000;

/** A client with a session of its own. It only attaches, so that it never replaces the daemon under another run. */
export async function connect(
  agent: AgentPackage,
  signal: AbortSignal,
): Promise<{ client: AgentClient; phones: Phone[] }> {
  try {
    signal.throwIfAborted();
    await agent.ensureDaemon();
    const client = agent.createAgentDeviceClient({
      session: `maestrosmith-${randomUUID()}`,
      daemonLifecycle: 'attach',
    });
    const devices = await client.devices.list({ signal });
    return {
      client,
      phones: devices.filter((device): device is Phone => ['ios', 'android'].includes(device.platform)),
    };
  } catch (error) {
    signal.throwIfAborted();
    throw driverErrorOf(agent.normalizeAgentDeviceError(error), 'to list devices');
  }
}

/** The phones and simulators that are running. None where agent-device is absent or broken: opening one says why. */
export async function agentDevices(_setup: RunnerSetup, load = loadAgentDevice): Promise<DeviceInfo[]> {
  try {
    const { phones } = await connect(await load(), AbortSignal.timeout(LIST_TIMEOUT_MS));
    return phones.filter(({ booted }) => booted !== false).map(({ id, platform, name }) => ({ id, platform, name }));
  } catch {
    return [];
  }
}
