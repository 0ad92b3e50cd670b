import {
  type BatchCounts,
  countVerdicts,
  type Job,
  MaestroSmithError,
  type Progress,
  type Verdict,
  type VerdictCounts,
} from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { Batch, Store } from '@maestrosmith/store';
import { isHopeless, OUTSIDE_FAULTS } from '@maestrosmith/suite';
import { reportOf } from '@maestrosmith/suite/record';
import { budgetError } from '../model-limits.ts';

const CASES_PER_READ = 500;

export interface Tally extends Omit<BatchCounts, 'cancelled'> {
  pending: number;
  held: number;
  submitted: number;
}

export async function tallyOf({ store }: Infrastructure, id: string): Promise<Tally> {
  const counts = await store.batches.counts(id);
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return { total, generated: 0, cached: 0, kept: 0, failed: 0, pending: 0, held: 0, submitted: 0, ...counts };
}

export function openIn({ pending, held, submitted }: Tally): number {
  return pending + held + submitted;
}

function progressOf({ total, generated, cached, kept, failed }: Tally): Progress {
  return { total, succeeded: generated + cached + kept, failed };
}

/** Records and publishes the counts if they have changed, which is at most once a turn. */
export async function reportProgress({ store, events, now }: Infrastructure, job: Job, tally: Tally): Promise<void> {
  const progress = progressOf(tally);
  const { total, succeeded, failed } = progress;
  if (succeeded === job.progress.succeeded && failed === job.progress.failed) return;
  await store.jobs.setProgress(job.id, progress);
  const writer = events.writerFor(job);
  const message = `${succeeded + failed} of ${total} cases are done, of which ${failed} failed`;
  writer.add({ type: 'progress', message, progress, at: now().toISOString() });
  await writer.close();
}

async function verdictsIn({ batches }: Store, id: string, total: number): Promise<VerdictCounts> {
  const verdicts: Verdict[] = [];
  for (let offset = 0; offset < total; offset += CASES_PER_READ) {
    const { data } = await batches.cases(id, { limit: CASES_PER_READ, offset }, true);
    verdicts.push(...data.flatMap((each) => (each.script ? reportOf(each.script, each).verdict : [])));
  }
  return countVerdicts(verdicts);
}

export async function recordResult({ store }: Infrastructure, id: string, tally: Tally): Promise<void> {
  const { total, generated, cached, kept, failed } = tally;
  const usage = await store.modelCalls.totalOf(id);
  const verdicts = await verdictsIn(store, id, total);
  await store.jobs.setProgress(id, progressOf(tally));
  await store.jobs.setResult(id, { total, generated, cached, kept, failed, cancelled: openIn(tally), verdicts, usage });
}

async function spendLimitIn({ batches }: Store, id: string, { failed }: Tally): Promise<MaestroSmithError | undefined> {
  const first = failed > 0 && (await batches.failedWith(id, ['SPEND_LIMIT_REACHED'])).first;
  return first ? MaestroSmithError.from(first) : undefined;
}

export async function stopIfHopeless({ store }: Infrastructure, id: string, tally: Tally): Promise<void> {
  const spendLimit = await spendLimitIn(store, id, tally);
  if (spendLimit) throw spendLimit;
  const { failed, generated } = tally;
  const counts = { made: generated, total: failed + openIn(tally) };
  if (!isHopeless({ ...counts, faults: failed })) return;
  const { count, first } = await store.batches.failedWith(id, OUTSIDE_FAULTS);
  if (!isHopeless({ ...counts, faults: count })) return;
  const message = `The batch was stopped, as the model failed on ${count} cases and on none did it work. ${first?.message}`;
  throw new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
}

/** Failed cases fail their batch only where a limit on spending stopped it, or no case has a flow. */
async function errorOf({ store }: Infrastructure, batch: Batch, tally: Tally): Promise<MaestroSmithError | undefined> {
  const spendLimit = await spendLimitIn(store, batch.id, tally);
  if (spendLimit) return spendLimit;
  const { count: unpaid } = await store.batches.failedWith(batch.id, ['BUDGET_EXCEEDED']);
  if (unpaid > 0) return budgetError(batch, `${unpaid} of ${tally.total} cases`);
  if (tally.failed < tally.total) return undefined;
  const [first] = (await store.batches.cases(batch.id, { limit: 1, offset: 0 }, true)).data;
  const message = `Every case failed, and each says why. The first: ${first?.error?.message}`;
  return new MaestroSmithError(first?.error?.code ?? 'INTERNAL_ERROR', message);
}

export async function endBatch(infrastructure: Infrastructure, batch: Batch, tally: Tally): Promise<void> {
  const { store, events, now } = infrastructure;
  await recordResult(infrastructure, batch.id, tally);
  const error = await errorOf(infrastructure, batch, tally);
  const ended = await store.jobs.end(batch.id, error ? 'failed' : 'succeeded', now(), error?.toBody());
  if (ended) await events.announce(ended);
}
