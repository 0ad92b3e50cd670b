import { type HealRecord, type Job, MaestroSmithError } from '@maestrosmith/contracts';
import { memoryPath, relativeName } from '@maestrosmith/flow';
import { unpackRunFiles } from '@maestrosmith/project';
import type { ClaimedJob, Repositories, Store } from '@maestrosmith/store';

function conflict(why: string): MaestroSmithError {
  return new MaestroSmithError('CONFLICT', `Nothing was changed: ${why}.`);
}

/** Decides on a heal's diff, once: the job stays locked until the decision is recorded. */
function review(
  store: Store,
  id: string,
  decide: (tx: Repositories, job: ClaimedJob<'heal'>, result: HealRecord) => Promise<Partial<HealRecord>>,
): Promise<HealRecord> {
  return store.transaction(async (tx) => {
    const job = await tx.jobs.lock(id);
    if (job?.kind !== 'heal')
      throw new MaestroSmithError('NOT_FOUND', `There is no heal ${id}. /api/jobs?kind=heal lists them.`);
    const { status, result } = job as Job<'heal'>;
    if (!result) throw conflict(`heal ${id} has no diff, as its status is "${status}"`);
    if (!result.review) throw conflict(`heal ${id} has no diff, as its verdict is "${result.verdict}"`);
    if (result.review !== 'pending') throw conflict(`heal ${id} was already ${result.review}`);
    const decided = { ...result, ...(await decide(tx, job as ClaimedJob<'heal'>, result)) };
    await tx.jobs.setResult(id, decided);
    return decided;
  });
}

/** Stores the healed script as its next version, if `approval` names this diff and the script has not moved on. */
export function approveHeal(store: Store, id: string, approval: string): Promise<HealRecord> {
  return review(store, id, async (tx, { input }, { changes, scriptId, engine, approval: expected }) => {
    if (approval !== expected) throw conflict('the approval is for another diff. Look at this one, and approve it');
    if (scriptId === undefined)
      throw conflict(
        'this heal is of files that were sent, not of a stored script. Apply its diff where they are kept',
      );
    const name = relativeName(unpackRunFiles(input).root, memoryPath(input.paths[0] ?? ''));
    const [change] = changes;
    const other = changes.find(({ file }) => file !== name);
    if (!change || other)
      throw conflict(`the diff changes ${other?.file}, which is not stored here. Apply it where that file is kept`);
    const newest = await tx.scripts.newestOf(scriptId);
    if (newest.id !== scriptId || newest.code !== change.before)
      throw conflict(
        `the diff is not of ${newest.name} as it is now, at version ${newest.version}. Heal script ${newest.id}`,
      );
    const healed = await tx.scripts.addVersionOf(scriptId, { code: change.after, engine, jobId: id });
    return { review: 'approved', applied: true, healedScriptId: healed.id };
  });
}

export function rejectHeal(store: Store, id: string): Promise<HealRecord> {
  return review(store, id, async () => ({ review: 'rejected' }));
}
