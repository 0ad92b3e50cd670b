import {
  describeProblems,
  deviceOf,
  type DeviceOffer,
  MaestroSmithError,
  noExecutorError,
  type RunInput,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import { isAllowed, refusal } from '@maestrosmith/drivers';
import { type FlowFile, hasExpression, relativeName } from '@maestrosmith/flow';
import { unpackRunFiles } from '@maestrosmith/project';
import { planRun, whyInvalid } from '@maestrosmith/runtime';

/** The flows that a run would start. Throws if there are none, or if one is invalid. */
export function flowsOf(input: RunInput): FlowFile[] {
  const { tree, paths, root } = unpackRunFiles(input);
  const nameOf = (file: string): string => relativeName(root, file);
  const { library, groups } = planRun(tree, paths, input, nameOf);
  const flows = [...new Set(groups.flatMap((group) => group.flows))];
  const faults = flows.flatMap((flow) => whyInvalid(library, flow, nameOf(flow.file)) ?? []);
  if (faults.length === 0 || input.invalidFlows === 'fail') return flows;
  const summary = describeProblems(faults.map((message) => ({ field: '', message })));
  const details = faults.slice(0, 100).map((message) => ({ field: 'files', message }));
  throw new MaestroSmithError('VALIDATION_ERROR', `Nothing was run. ${summary}`, details);
}

/** The one flow that a diagnosis is about. */
export function onlyFlowOf(input: RunInput): FlowFile {
  const [flow, ...others] = flowsOf(input);
  if (flow && others.length === 0) return flow;
  const message = `This takes one flow, and the request names ${others.length + Number(flow !== undefined)}. Send them one by one.`;
  throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'paths', message }]);
}

type Aim = Pick<RunInput, 'target' | 'executor'>;

/** The addresses that a run is sure to open. One with a variable in it is left to the runner. */
function addressesOf({ target }: Aim, flows: FlowFile[]): string[] {
  if (target.url !== undefined) return [target.url];
  if (target.device !== WEB_DEVICE) return [];
  return flows.flatMap(({ flow }) => flow.header?.text('url') ?? []).filter((url) => !hasExpression(url));
}

/** Refuses what the living runners of the device would refuse, so that the caller need not wait to hear it. */
export function checkAgainstRunners(input: Aim, flows: FlowFile[], allOffers: DeviceOffer[]): void {
  const device = deviceOf(input.target);
  const offers = allOffers.filter(({ id }) => id === device);
  if (offers.length === 0) return;
  if (!offers.some(({ executors }) => executors.includes(input.executor))) throw noExecutorError(device);
  const refused = addressesOf(input, flows).find((url) => !offers.some(({ allowed }) => isAllowed(url, allowed)));
  if (refused === undefined) return;
  const message = refusal(refused);
  throw new MaestroSmithError('VALIDATION_ERROR', message, [{ field: 'target', message }]);
}
