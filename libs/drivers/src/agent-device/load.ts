import { rootCause } from '@maestrosmith/contracts';
import { DriverError } from '@maestrosmith/runtime';
import type { AgentPackage } from './client.ts';

const INSTALL = 'Run "npm install agent-device@0.21.36" beside MaestroSmith.';

/** `name` is not a literal in the import, so that neither the compiler nor the bundler looks for the package. */
export async function loadAgentDevice(node = process.versions.node, name = 'agent-device'): Promise<AgentPackage> {
  const [major = 0, minor = 0] = node.split('.').map(Number);
  if (major < 22 || (major === 22 && minor < 12))
    throw new DriverError(
      'device',
      `iOS devices are driven through agent-device, which needs Node 22.12 or later, and this is ${node}. Switch to a newer Node. ${INSTALL}`,
    );
  let loaded: Partial<AgentPackage>;
  try {
    loaded = (await import(name)) as Partial<AgentPackage>;
  } catch (error) {
    const absent = (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
    const cause = absent ? 'is not installed' : `could not be loaded (${rootCause(error)})`;
    throw new DriverError('device', `iOS devices are driven through agent-device, which ${cause}. ${INSTALL}`);
  }
  if (loaded.ensureDaemon && loaded.isUnreadableCaptureContentError) return loaded as AgentPackage;
  throw new DriverError('device', `The installed agent-device is not the version that we drive. ${INSTALL}`);
}
