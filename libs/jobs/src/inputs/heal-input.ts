import {
  type HealInput,
  type HealOrder,
  type Job,
  MaestroSmithError,
  type RunOrder,
  type Target,
} from '@maestrosmith/contracts';
import { memoryPath } from '@maestrosmith/flow';
import type { ClaimedJob, Repositories, Store, Vault } from '@maestrosmith/store';
import { recordRun } from './run-input.ts';
import { envAfter } from './stored-env.ts';
import { readStoredFlows } from './tasks.ts';

function refusal(field: string, message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message, [{ field, message }]);
}

/** The flows of a run that are to be healed, as the report names them. */
function failedFlowsOf({ id, status, result, error }: Job<'run'>, wanted: string | undefined): string[] {
  const failed = (result?.flows ?? []).filter((flow) => flow.status === 'failed').map(({ file }) => file);
  const chosen = failed.filter((file) => wanted === undefined || file === wanted);
  if (chosen.length > 0) return chosen;
  if (failed.length > 0) throw refusal('path', `Name one of the run's failed flows in "path": ${failed.join(', ')}.`);
  const why = error?.message ?? `Its status is "${status}".`;
  throw new MaestroSmithError('CONFLICT', `Run ${id} has no failed flow to heal. ${why}`);
}

/** The order that runs the failed flows of an earlier run again, with whatever the request gives anew. */
async function orderFromRun(store: Repositories, vault: Vault, order: HealOrder, runId: string): Promise<RunOrder> {
  const { projectId, path, files, target, env, secrets = [], viewport, lostTaps } = order;
  const found = await store.jobs.getWithInput(runId);
  if (found?.kind !== 'run' || found.projectId !== projectId)
    throw new MaestroSmithError('NOT_FOUND', `This project has no run ${runId}. /api/jobs?kind=run lists them.`);
  const run = found as ClaimedJob<'run'>;
  const { input } = run;
  if (input.patrolTest !== undefined)
    throw refusal('runId', 'A Patrol test is healed where its files are. Run "maestrosmith heal" in the project.');
  const paths = failedFlowsOf(run, path).map((file) => memoryPath(`${input.root}/${file}`));
  const trial = { ...input, files: { ...input.files, ...files }, target: target ?? input.target };
  return {
    projectId,
    files: trial.files,
    paths,
    root: input.root,
    scriptId: input.scriptId,
    target: trial.target,
    env: await envAfter(store, vault, run, trial, env),
    secrets: [...input.secrets, ...secrets],
    viewport: viewport ?? input.viewport,
    lostTaps: lostTaps ?? input.lostTaps,
    executor: 'builtin',
    invalidFlows: 'fail',
  };
}

function orderAsSent({ engine: _engine, testFolders: _folders, ...order }: HealOrder): RunOrder {
  const { yaml, scriptId, path = '', env = {}, secrets = [] } = order;
  const paths = order.paths ?? (yaml === undefined && scriptId === undefined ? [path] : undefined);
  // The request's schema asks for a target wherever there is no run to take it from.
  return { ...order, paths, env, secrets, target: order.target as Target, executor: 'builtin', invalidFlows: 'fail' };
}

/** The same order, with the scripts that it names as files. */
async function withScripts(store: Store, { scriptIds, ...order }: HealOrder): Promise<HealOrder> {
  if (!scriptIds) return order;
  const found = await store.overview.flows.find(order.projectId, 'id', scriptIds);
  const missing = scriptIds.find((wanted) => !found.some(({ id }) => id === wanted));
  if (missing !== undefined) throw new MaestroSmithError('NOT_FOUND', `This project has no flow ${missing}.`);
  const { paths, files } = await readStoredFlows(store, 'layOut', { projectId: order.projectId, flows: found });
  return { ...order, paths, files: { ...order.files, ...files } };
}

/** Turns a request to heal into what its job records. */
export async function recordHeal(
  store: Store,
  vault: Vault,
  order: HealOrder,
): Promise<{ input: HealInput; sealedEnv: string; hasStoredEnv: boolean }> {
  const { runId, scriptIds, engine, testFolders, neverTouch } = order;
  const run =
    runId === undefined ? orderAsSent(await withScripts(store, order)) : await orderFromRun(store, vault, order, runId);
  const { input, sealedEnv } = await recordRun(store, vault, run);
  const hasStoredEnv = Object.keys(run.env).length > Object.keys(order.env ?? {}).length;
  return { input: { ...input, engine, testFolders, neverTouch, runId, scriptIds }, sealedEnv, hasStoredEnv };
}
