import { deviceOf, type HealOrder, namesStoredFlows, type RunOrder } from '@maestrosmith/contracts';
import { scriptsAmong, textFilesOf } from '@maestrosmith/heal';
import { recordHeal, recordRun, StoredFlows } from '@maestrosmith/jobs';
import { patrolDevice } from '@maestrosmith/patrol/routing';
import { unpackRunFiles } from '@maestrosmith/project';
import type { GatewayContext } from './context.ts';
import type { JobOrder } from './job-requests.ts';
import { checkAgainstRunners, flowsOf, onlyFlowOf } from './run-checks.ts';

export async function runOrderOf({ store, vault }: GatewayContext, body: RunOrder): Promise<JobOrder<'run'>> {
  const { projectId, target, patrolTest } = body;
  const order = { kind: 'run' as const, projectId, ...(await recordRun(store, vault, body)) };
  if (patrolTest !== undefined) return { ...order, device: await patrolDevice(store, patrolTest, target) };
  const flows = flowsOf(order.input);
  checkAgainstRunners(order.input, flows, await store.workerLeases.offers());
  return { ...order, device: deviceOf(target), parts: flows.length };
}

export async function diagnosisOrderOf(context: GatewayContext, body: RunOrder): Promise<JobOrder<'diagnose'>> {
  const { projectId, input, sealedEnv, device } = await runOrderOf(context, body);
  const paths = input.patrolTest === undefined ? [onlyFlowOf(input).file] : [];
  return { kind: 'diagnose', projectId, input: { ...input, paths, retries: undefined }, sealedEnv, needs: device };
}

export async function healOrderOf({ store, vault }: GatewayContext, body: HealOrder): Promise<JobOrder<'heal'>> {
  const { projectId } = body;
  const { input, sealedEnv } = await recordHeal(store, vault, body);
  const { tree, paths } = unpackRunFiles(input);
  const isOneFlow = paths.length === 1 && tree.kindOf(paths[0] ?? '') !== 'folder';
  // Among many, an invalid flow is one more cause of failure.
  const flows = flowsOf({ ...input, invalidFlows: isOneFlow ? 'refuse' : 'fail' });
  checkAgainstRunners(input, flows, await store.workerLeases.offers());
  const order = { kind: 'heal' as const, projectId, sealedEnv, needs: deviceOf(input.target) };
  const scripts = namesStoredFlows(input) ? await scriptsAmong(store, projectId, input) : [];
  if (scripts.length === 0) return { ...order, input: { ...input, paths } };
  const [name] = textFilesOf(input).named;
  const scriptId = isOneFlow ? scripts.find(({ file }) => file === name)?.scriptId : undefined;
  const files = (await StoredFlows.of(store, projectId)).withCallers(input.files, paths);
  return { ...order, input: { ...input, paths, files, scriptId } };
}
