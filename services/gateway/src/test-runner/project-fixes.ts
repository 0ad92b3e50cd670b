import { type HealRecord, MaestroSmithError, type PatrolHealInput } from '@maestrosmith/contracts';
import { applyChanges } from '@maestrosmith/heal';
import type { ProjectFolder } from '@maestrosmith/project';
import type { ClaimedJob } from '@maestrosmith/store';
import type { GatewayContext } from '../context.ts';
import type { JobOrder } from '../job-requests.ts';

type Heal = ClaimedJob<'heal'> & { result: HealRecord };

function conflict(why: string): MaestroSmithError {
  return new MaestroSmithError('CONFLICT', `Nothing was written: ${why}.`);
}

/** The scope comes from the folder, and never from the request that made the heal. */
function write(project: ProjectFolder | undefined, { input, result }: Heal, approval: string): () => void {
  const flow = project?.flows().find(({ file }) => `/${project.relativeNameOf(file)}` === input.paths[0]);
  if (!project || !flow || input.scriptId !== undefined || input.root !== '.')
    throw conflict("this heal is not of a flow in the gateway's FLUTTER_PROJECT");
  const { files, scope } = project.writeAccessFor(flow.file);
  return applyChanges(files, scope, result.changes, approval);
}

/**
 * Approves a heal of the project's own files, once. A flow's fix is written at once, and a Patrol test's by its runner.
 */
export async function approveInProject(
  { store }: GatewayContext,
  project: ProjectFolder | undefined,
  id: string,
  approval: string,
): Promise<Heal> {
  let rollBack: (() => void) | undefined;
  const approving = store.transaction(async (tx) => {
    const job = (await tx.jobs.lock(id)) as ClaimedJob<'heal'> | undefined;
    if (job?.kind !== 'heal')
      throw new MaestroSmithError('NOT_FOUND', `There is no heal ${id}. /api/jobs?kind=heal lists them.`);
    if (job.result?.review !== 'pending') throw conflict(`heal ${id} has no diff that waits for approval`);
    if (job.result.approval !== approval) throw conflict('the approval is for another diff');
    const applied = job.input.patrolTest === undefined;
    const heal: Heal = { ...job, result: { ...job.result, review: 'approved', applied } };
    await tx.jobs.setResult(id, heal.result);
    if (applied) rollBack = write(project, heal, approval);
    return heal;
  });
  return approving.catch((error: unknown) => {
    rollBack?.();
    throw error;
  });
}

/** It goes to the queue that made the proposal, where the same files are. */
export function trialOf({ id, projectId, input, sealedEnv, device }: Heal): JobOrder<'heal'> {
  const trial: PatrolHealInput = { ...input, fixOf: id };
  return { kind: 'heal', projectId, input: trial, sealedEnv, device };
}
