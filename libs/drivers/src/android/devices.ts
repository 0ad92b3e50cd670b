import { DriverError } from '@maestrosmith/runtime';
import { type Environment, ProgramError, runProgram } from '../programs.ts';
import type { DeviceInfo, RunnerSetup } from '../run-request.ts';
import { Adb, findAdb } from './adb.ts';

/** The first call may have to start adb's server. */
const LIST_TIMEOUT_MS = 20_000;
const READY = 'device';
const ADVICE: Record<string, string | undefined> = {
  unauthorized: 'Unlock it, and accept "Allow USB debugging".',
  offline: 'Wait for it to boot, or run "adb reconnect offline".',
  'no permissions': 'Add a udev rule for it, and plug it in again.',
};
/** A serial of wireless debugging may hold spaces, so the state is what ends it. */
const LINE =
  /^(\S.*?)\s+(device|offline|unauthorized|authorizing|connecting|no permissions|bootloader|recovery|sideload|rescue)(?:\s+(?:\w+:|\(|;).*|;.*)?\s*$/;

interface Attached {
  serial: string;
  state: string;
  model?: string;
}

async function listAttached(program: string, env: Environment, signal?: AbortSignal): Promise<Attached[]> {
  const failed = (cause: string): DriverError =>
    new DriverError('device', `adb could not list devices: ${cause} Run "adb kill-server", and try again.`);
  const options = { env, signal, timeoutMs: LIST_TIMEOUT_MS };
  const { code, stdout, stderr } = await runProgram(program, ['devices', '-l'], options).catch((error: unknown) => {
    throw error instanceof ProgramError ? failed(error.message) : error;
  });
  if (code !== 0) throw failed(`${stderr.trim().split('\n').at(-1) || `exit code ${code}`}.`);
  return stdout
    .toString()
    .split(/\r?\n/)
    .flatMap((line) => {
      const [, serial, state] = (!line.startsWith('*') && LINE.exec(line)) || [];
      return serial && state ? { serial, state, model: /\bmodel:(\S+)/.exec(line)?.[1] } : [];
    });
}

/** The Android devices that are ready for a run. None where adb is absent or broken: opening one says why. */
export async function adbDevices({ env }: RunnerSetup): Promise<DeviceInfo[]> {
  const program = findAdb(env);
  const attached = program === undefined ? [] : await listAttached(program, env).catch(() => []);
  return attached
    .filter(({ state }) => state === READY)
    .map(({ serial, model }) => ({ id: serial, platform: 'android', name: model?.replaceAll('_', ' ') ?? serial }));
}

export async function connectAdb({ env }: RunnerSetup, serial: string, signal: AbortSignal): Promise<Adb> {
  const program = findAdb(env);
  if (program === undefined)
    throw new DriverError(
      'device',
      env.MAESTROSMITH_ADB?.trim()
        ? `MAESTROSMITH_ADB names "${env.MAESTROSMITH_ADB}", which is not a program. Set it to the path of adb.`
        : `adb was not found, so ${serial} cannot be opened. Install Android's platform-tools, or set MAESTROSMITH_ADB.`,
    );
  const attached = await listAttached(program, env, signal);
  const state = attached.find((device) => device.serial === serial)?.state;
  if (state === READY) return new Adb(program, serial, env, signal);
  if (state !== undefined)
    throw new DriverError(
      'device',
      `adb lists ${serial} as "${state}". ${ADVICE[state] ?? 'Let it boot into Android.'}`,
    );
  const others = attached.map((device) => device.serial).join(', ');
  const advice = others ? `Choose one of: ${others}.` : 'Start an emulator, or plug in a phone with USB debugging on.';
  throw new DriverError('device', `adb knows no device "${serial}". ${advice}`);
}
