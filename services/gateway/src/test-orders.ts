import { deviceOf, type RunOrder } from '@maestrosmith/contracts';
import { recordRun } from '@maestrosmith/jobs';
import { patrolDevice } from '@maestrosmith/patrol/routing';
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
  return { kind: 'diagnose', projectId, input: { ...input, paths }, sealedEnv, needs: device };
}
