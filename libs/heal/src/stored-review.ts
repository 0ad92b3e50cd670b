import { type FileChange, type HealRecord, type Job, MaestroSmithError } from '@maestrosmith/contracts';
import type { ClaimedJob, Repositories, Store } from '@maestrosmith/store';
import { approve, refusal, reject } from './approval.ts';
import type { Written } from './changes.ts';
import { withMerged } from './rebase.ts';
import { storeChanges } from './stored-files.ts';

export type EndedHeal = ClaimedJob<'heal'> & { result: HealRecord };

/** Writes where the files are kept, if that is not in the store. */
export type WriteElsewhere = (heal: EndedHeal, writes: FileChange[]) => Written;

/** The job stays locked until the decision is recorded, so each diff is decided once. */
function review(
  store: Store,
  id: string,
  decide: (tx: Repositories, job: EndedHeal) => Promise<HealRecord>,
): Promise<EndedHeal> {
  return store.transaction(async (tx) => {
    const job = await tx.jobs.lock(id);
    if (job?.kind !== 'heal')
      throw new MaestroSmithError('NOT_FOUND', `There is no heal ${id}. /api/jobs?kind=heal lists them.`);
    if (!(job as Job<'heal'>).result) throw refusal(`heal ${id} has no diff, as its status is "${job.status}"`);
    const result = await decide(tx, job as EndedHeal);
    await tx.jobs.setResult(id, result);
    return { ...(job as EndedHeal), result };
  });
}

/** Approves a diff of a heal job, and stores it unless it is to go `elsewhere`. */
export function approveHeal(
  store: Store,
  id: string,
  approval: string,
  elsewhere?: WriteElsewhere,
): Promise<EndedHeal> {
  let rollBack: (() => void) | undefined;
  return review(store, id, async (tx, job) => {
    const { heal, writes } = approve(job.result, approval);
    if (elsewhere) {
      const written = elsewhere(job, writes);
      rollBack = written.rollBack;
      return withMerged(heal, written.merged);
    }
    const merged = await storeChanges(tx, job, { changes: writes, engine: heal.engine });
    return {
      ...withMerged(heal, merged),
      healedScriptId: heal.scriptId && (await tx.scripts.newestOf(heal.scriptId)).id,
    };
  }).catch((error: unknown) => {
    rollBack?.();
    throw error;
  });
}

export function rejectHeal(store: Store, id: string, approval?: string): Promise<EndedHeal> {
  return review(store, id, async (_tx, { result }) => reject(result, approval));
}
