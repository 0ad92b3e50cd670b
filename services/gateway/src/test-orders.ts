import { deviceOf, type HealOrder, namesStoredFlows, type RunInput, type RunOrder } from '@maestrosmith/contracts';
import { scriptsAmong, textFilesOf } from '@maestrosmith/heal';
import { readStoredFlows, recordHeal, recordRun } from '@maestrosmith/jobs';
import { patrolDevice } from '@maestrosmith/patrol/routing';
import { unpackRunFiles } from '@maestrosmith/project';
import type { GatewayContext } from './context.ts';
import type { JobOrder } from './job-requests.ts';
import { checkAgainstRunners, onlyFlowOf } from './run-checks.ts';
import { runTask } from './tasks/index.ts';
import type { FlowToRun } from './tasks/run-flows.ts';

function flowsOf(context: GatewayContext, input: RunInput): Promise<FlowToRun[]> {
  return runTask(context, 'flowsOf', input, { doing: 'Checking these flows' });
}

export async function runOrderOf(context: GatewayContext, body: RunOrder): Promise<JobOrder<'run'>> {
  const { store, vault } = context;
  const { projectId, target, patrolTest } = body;
  const order = { kind: 'run' as const, projectId, ...(await recordRun(store, vault, body)) };
  if (patrolTest !== undefined) return { ...order, device: await patrolDevice(store, patrolTest, target) };
  const flows = await flowsOf(context, order.input);
  checkAgainstRunners(order.input, flows, await store.workerLeases.offers());
  return { ...order, device: deviceOf(target), parts: flows.length };
}

export async function diagnosisOrderOf(context: GatewayContext, body: RunOrder): Promise<JobOrder<'diagnose'>> {
  const { projectId, input, sealedEnv, device } = await runOrderOf(context, body);
  const paths = input.patrolTest === undefined ? [onlyFlowOf(await flowsOf(context, input)).file] : [];
  return { kind: 'diagnose', projectId, input: { ...input, paths, retries: undefined }, sealedEnv, needs: device };
}

export async function healOrderOf(context: GatewayContext, body: HealOrder): Promise<JobOrder<'heal'>> {
  const { store, vault } = context;
  const { projectId } = body;
  const { input, sealedEnv, hasStoredEnv } = await recordHeal(store, vault, body);
  const { tree, paths } = unpackRunFiles(input);
  const isOneFlow = paths.length === 1 && tree.kindOf(paths[0] ?? '') !== 'folder';
  // Among many, an invalid flow is one more cause of failure.
  const flows = await flowsOf(context, { ...input, invalidFlows: isOneFlow ? 'refuse' : 'fail' });
  checkAgainstRunners(input, flows, await store.workerLeases.offers());
  const order = { kind: 'heal' as const, projectId, sealedEnv, needs: deviceOf(input.target) };
  const scripts = namesStoredFlows(input) ? await scriptsAmong(store, projectId, input) : [];
  if (scripts.length === 0) return { ...order, input: { ...input, paths } };
  const [name] = textFilesOf(input).named;
  const scriptId = isOneFlow ? scripts.find(({ file }) => file === name)?.scriptId : undefined;
  const files = await readStoredFlows(store, 'withCallers', { projectId, files: input.files, paths });
  if (!hasStoredEnv) return { ...order, input: { ...input, paths, files, scriptId } };
  // Anybody may have stored a caller, and it would run with the variables of the run.
  const { texts } = textFilesOf(input);
  const leftOut = [...textFilesOf({ ...input, files }).texts.keys()].filter((file) => !texts.has(file));
  return { ...order, input: { ...input, paths, scriptId, leftOut } };
}
