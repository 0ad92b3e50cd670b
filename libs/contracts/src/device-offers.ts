import { MaestroSmithError } from './errors.ts';
import type { DeviceOffer } from './runs.ts';
import { WEB_DEVICE } from './targets.ts';

/** Leaves out the Flutter projects, which have queues but cannot be named as a target. */
export function realDevices(offers: DeviceOffer[]): DeviceOffer[] {
  return offers.filter(({ tests }) => tests === undefined);
}

export function noDeviceError(device: string, offers: DeviceOffer[]): MaestroSmithError {
  const others = [...new Set(realDevices(offers).map(({ id }) => id))];
  const problem =
    device === WEB_DEVICE
      ? 'No device-runner has a browser. Start one on a machine with Chromium, or set MAESTROSMITH_CHROMIUM for it.'
      : `No device-runner has the device "${device}". Connect it, or start a runner on its machine.`;
  const choice = others.length > 0 ? ` The runners have: ${others.join(', ')}.` : '';
  return new MaestroSmithError('NO_WORKER', problem + choice, { devices: others });
}
