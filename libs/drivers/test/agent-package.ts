import type { AgentClient, AgentError, AgentPackage } from '../src/agent-device/client.ts';
import type { Request, StandInDaemon } from './agent-daemon.ts';

type Transport = StandInDaemon['transport'];
type RealPackage = AgentPackage & {
  createAgentDeviceClient(config: object, parts: { transport: Transport }): AgentClient;
};
type Options = Record<string, unknown>;

// Its client, unlike its daemon, also works on Node 20.
const name = process.env.MAESTROSMITH_TEST_AGENT_DEVICE ?? 'agent-device';
const real = (await import(/* @vite-ignore */ name).catch((error: unknown) => {
  if (name !== 'agent-device') throw error;
  console.warn('agent-device is not installed, so its client is a stand-in too.');
})) as RealPackage | undefined;

/** Makes the requests that the real client makes. */
function standInClient(transport: Transport): AgentClient {
  const call =
    (command: string, keys: string[] = [], more: (options: Options) => Partial<Request> = () => ({})) =>
    async (options: object): Promise<never> => {
      const flags = options as Options;
      const positionals = keys.flatMap((key) => (flags[key] === undefined ? [] : String(flags[key])));
      const response = await transport({ command, positionals, flags, ...more(flags) });
      if (!response.ok) throw response.error;
      return ('devices' in response.data ? response.data.devices : response.data) as never;
    };
  const pan = ({ x, y, dx, dy, durationMs }: Options) => ({
    input: { origin: { x, y }, delta: { x: dx, y: dy }, durationMs },
  });
  const setting = ({ setting, app }: Options) =>
    setting === 'clear-app-state' ? { positionals: [setting, String(app)] } : {};
  return {
    devices: { list: call('devices') },
    sessions: { close: call('close') },
    apps: {
      open: call('open', ['app', 'url']),
      close: call('close', ['app']),
      install: call('install', ['appPath']),
      reinstall: call('reinstall', ['app', 'appPath']),
    },
    capture: { snapshot: call('snapshot'), screenshot: call('screenshot', ['path']) },
    interactions: {
      press: call('press', ['x', 'y']),
      longPress: call('longpress', ['x', 'y', 'durationMs']),
      pan: call('gesture', [], pan),
      type: call('type', ['text']),
      fill: call('fill', ['x', 'y', 'text']),
    },
    command: {
      back: call('back'),
      home: call('home'),
      keyboard: call('keyboard', ['action']),
      hardwareButton: call('hardware-button', ['button']),
      orientation: call('orientation', ['orientation']),
    },
    settings: { update: call('settings', ['setting', 'state', 'permission', 'latitude', 'longitude'], setting) },
    recording: { record: call('record', ['action', 'path']) },
  };
}

/** The package with its real client where that is installed, talking to a stand-in. No daemon is ever started. */
export function packageOver({ transport }: StandInDaemon): () => Promise<AgentPackage> {
  return async () => ({
    ensureDaemon: async () => {},
    createAgentDeviceClient: (config) =>
      real?.createAgentDeviceClient(config, { transport }) ?? standInClient(transport),
    normalizeAgentDeviceError: real?.normalizeAgentDeviceError ?? ((error) => error as AgentError),
    isUnreadableCaptureContentError:
      real?.isUnreadableCaptureContentError ??
      ((error) => (error as AgentError).details?.androidSnapshotHelperFailureReason !== undefined),
  });
}
