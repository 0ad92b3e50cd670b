import { type BatchInput, type BatchRetry, isFinal, type Job, MaestroSmithError } from '@maestrosmith/contracts';
import type { Submission } from '@maestrosmith/jobs';
import type { ClaimedJob, Store } from '@maestrosmith/store';

type BatchJob = ClaimedJob<'batch'>;
export type RetryOrder = Omit<Submission<'batch'>, 'requestId'>;

/** The batch, its retry, the retry of that, and so on. */
async function triesOf(store: Store, job: BatchJob): Promise<BatchJob[]> {
  const next = await store.overview.jobs.retryOf(job);
  const retry = next && (await store.jobs.getWithInput(next.id));
  return [job, ...(retry ? await triesOf(store, retry as BatchJob) : [])];
}

/**
 * What it takes to try a batch's open cases again: a new batch that goes on from its last retry, or that retry itself
 * while it runs or has left nothing to try. Those who ask at once give the same key, and so get one batch.
 */
export async function batchRetryOf(
  store: Store,
  job: BatchJob,
  change: BatchRetry,
  senderKey: string | undefined,
): Promise<{ earlier: Job } | { order: RetryOrder }> {
  const tries = await triesOf(store, job);
  const repeated = tries.slice(1).find(({ input }) => senderKey !== undefined && input.senderKey === senderKey);
  if (repeated) return { earlier: repeated };
  const last = tries.at(-1) ?? job;
  const { casesDigest: _digest, ...options } = last.input;
  const { budgetUsd, halfPrice, engine } = { ...options, ...change };
  const wanted = { budgetUsd: budgetUsd ?? undefined, halfPrice, engine };
  if (!isFinal(last.status)) {
    if (Object.entries(wanted).every(([name, value]) => options[name as keyof typeof wanted] === value))
      return { earlier: last };
    throw new MaestroSmithError(
      'CONFLICT',
      `Batch ${last.id} is trying these cases again, with other options. Wait for its end, or cancel it.`,
    );
  }
  if (last !== job && !(await store.batches.hasRetriable(last.id))) return { earlier: last };
  const input: BatchInput = {
    ...options,
    ...wanted,
    retryOf: last.id,
    askedAt: options.askedAt ?? job.createdAt,
    senderKey,
  };
  return {
    order: {
      kind: 'batch',
      projectId: job.projectId,
      input,
      parts: last.progress.total,
      idempotencyKey: store.overview.jobs.retryKey(last.id),
      alongside: (tx, retryId) => tx.batches.createRetry(retryId, last.id, halfPrice),
    },
  };
}
