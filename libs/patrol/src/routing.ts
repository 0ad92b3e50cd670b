import {
  type DeviceOffer,
  type ListedTest,
  MaestroSmithError,
  noDeviceError,
  type Target,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import type { Repositories } from '@maestrosmith/store';

/** The Patrol tests that some living runner has. */
export async function listOfferedTests({ workerLeases }: Repositories): Promise<ListedTest[]> {
  const tests = (await workerLeases.offers()).flatMap((offer) => offer.tests ?? []);
  return [...new Map(tests.map((test) => [test.name, test])).values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function projectsWith(test: string, offers: DeviceOffer[]): DeviceOffer[] {
  const found = offers.filter(({ tests }) => tests?.some(({ name }) => name === test));
  if (found.length > 0) return found;
  if (offers.some(({ tests }) => tests))
    throw new MaestroSmithError('NOT_FOUND', `No runner has the Patrol test "${test}". /api/maestro/tests lists them.`);
  throw new MaestroSmithError('NO_WORKER', 'No device-runner has a Flutter project. Set FLUTTER_PROJECT for one.');
}

/**
 * The device whose queue takes a Patrol test. For the web that is a project's own, as any runner may take a browser's
 * job. A phone keeps its queue, so that it does one thing at a time.
 */
export async function patrolDevice(store: Repositories, test: string, { device }: Target): Promise<string> {
  if (device === undefined) {
    const message = 'Patrol builds and serves the app itself, so it takes no address. Send {"device": "web"}.';
    throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'target', message }]);
  }
  const offers = await store.workerLeases.offers();
  const projects = projectsWith(test, offers);
  if (device === WEB_DEVICE) {
    const open = await store.jobs.openOnDevices();
    const load = ({ id }: DeviceOffer): number => open.filter((job) => job.device === id).length;
    return projects.reduce((best, next) => (load(next) < load(best) ? next : best)).id;
  }
  const holders = offers.filter(({ id }) => id === device);
  if (holders.length === 0) throw noDeviceError(device, offers);
  const lacking = holders.find(({ runner }) => !projects.some((project) => project.runner === runner));
  if (!lacking) return device;
  const message = `The runner ${lacking.runner} takes jobs for "${device}", and lacks the Patrol test "${test}". Set FLUTTER_PROJECT for it.`;
  throw new MaestroSmithError('NO_WORKER', message);
}
