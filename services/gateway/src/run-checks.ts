import {
  deviceOf,
  type DeviceOffer,
  MaestroSmithError,
  noExecutorError,
  type RunInput,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import { isAllowed, refusal } from '@maestrosmith/drivers';
import { hasExpression } from '@maestrosmith/flow';
import type { FlowToRun } from './tasks/run-flows.ts';

/** The one flow that a diagnosis is about. */
export function onlyFlowOf([flow, ...others]: FlowToRun[]): FlowToRun {
  if (flow && others.length === 0) return flow;
  const message = `This takes one flow, and the request names ${others.length + Number(flow !== undefined)}. Send them one by one.`;
  throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'paths', message }]);
}

type Aim = Pick<RunInput, 'target' | 'executor'>;

/** The addresses that a run is sure to open. One with a variable in it is left to the runner. */
function addressesOf({ target }: Aim, flows: FlowToRun[]): string[] {
  if (target.url !== undefined) return [target.url];
  if (target.device !== WEB_DEVICE) return [];
  return flows.flatMap(({ url }) => url ?? []).filter((url) => !hasExpression(url));
}

/** Refuses what the living runners of the device would refuse, so that the caller need not wait to hear it. */
export function checkAgainstRunners(input: Aim, flows: FlowToRun[], allOffers: DeviceOffer[]): void {
  const device = deviceOf(input.target);
  const offers = allOffers.filter(({ id }) => id === device);
  if (offers.length === 0) return;
  if (!offers.some(({ executors }) => executors.includes(input.executor))) throw noExecutorError(device);
  const refused = addressesOf(input, flows).find((url) => !offers.some(({ allowed }) => isAllowed(url, allowed)));
  if (refused === undefined) return;
  const message = refusal(refused);
  throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'target', message }]);
}
