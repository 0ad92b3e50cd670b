import { MaestroSmithError, type TestCase } from '@maestrosmith/contracts';
import { generateFlow } from '@maestrosmith/generate';
import { type Infrastructure, isHeavy } from '@maestrosmith/jobs';
import { caseJobId, type CaseRef, retryWhileStoreDown } from '@maestrosmith/store';
import type { Made } from '@maestrosmith/suite';
import { madeFrom, settlingOfResult, settlingOfSkip } from '@maestrosmith/suite/record';
import type { Logger } from 'pino';
import { runTask } from '../tasks.ts';
import type { BatchesInHand, BatchInHand } from './in-hand.ts';
import type { ModelGate } from './model-gate.ts';
import { planOfCase, recipeOf } from './plan.ts';

const MAX_ROUNDS = 10;

export interface CaseWork {
  infrastructure: Infrastructure;
  inHand: BatchesInHand;
  gate: ModelGate;
}

async function make({ infrastructure, gate }: CaseWork, batch: BatchInHand, testCase: TestCase): Promise<Made> {
  const { options, engine, catalog, knowledge } = batch.plan;
  const widgetCount = catalog?.registry.widgets.length ?? 0;
  if (engine.name === 'rules' && isHeavy(testCase, widgetCount)) {
    const { id: batchId, registryId } = batch.batch;
    const registry = registryId === undefined ? undefined : { id: registryId, widgetCount };
    const terms = { doing: 'Drafting this case', signal: batch.ended, alwaysInThread: true };
    return runTask(infrastructure, 'draftInBatch', { batchId, testCase, options, registry }, terms);
  }
  const input = { source: testCase, appId: options.appId, includeAssertions: options.includeAssertions };
  const { leave, ...paying } = gate.passage(batch);
  const { flow } = await generateFlow(input, engine, { ...knowledge, catalog, signal: batch.ended, ...paying }).finally(
    leave,
  );
  return madeFrom(recipeOf(batch.plan, testCase), flow, catalog);
}

/** Says no if somebody changed the flow meanwhile. The next round then sees that. */
async function trySettle(work: CaseWork, ref: CaseRef): Promise<boolean> {
  const { infrastructure, inHand } = work;
  const { batchCases, flows } = infrastructure.store;
  const open = await batchCases.load(ref);
  if (!open) return true;
  const { testCase, lineage } = open;
  const batch = await inHand.get(ref.batchId);
  const { projectId, overwrite } = batch.plan.options;
  const state = await flows.get(projectId, lineage);
  if (!state) throw new MaestroSmithError('NOT_FOUND', 'The record has no flow for this case. Send it again.');
  const asking = { jobId: caseJobId(ref), askedAt: batch.batch.askedAt, overwrite };
  const plan = planOfCase(batch.plan, testCase, state);
  if (plan.action === 'cached' || plan.action === 'keep') {
    const kept = plan.action === 'keep' ? plan.kept : undefined;
    return batchCases.settle(ref, state, settlingOfSkip(state, recipeOf(batch.plan, testCase), asking, kept));
  }
  const made = plan.action === 'offer' ? plan.offer : await make(work, batch, testCase);
  return batchCases.settle(ref, state, settlingOfResult(state, made, asking));
}

/** A used-up rate limit is no fault of the case, and is waited out. */
async function settle(work: CaseWork, ref: CaseRef): Promise<void> {
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    try {
      if (await trySettle(work, ref)) return;
    } catch (error) {
      if (!(error instanceof MaestroSmithError)) throw error;
      const { retryAfterMs } = (error.details ?? {}) as { retryAfterMs?: number };
      if (retryAfterMs === undefined || round === MAX_ROUNDS) throw error;
      await work.gate.pause(retryAfterMs * round);
    }
  }
  throw new MaestroSmithError('CONFLICT', "Others kept saving this case's script. Retry when they are done.");
}

/** The job of one case. It may run twice: the answer is found again, and only a pending case is stored. */
export async function doCase(work: CaseWork, ref: CaseRef, logger: Logger): Promise<void> {
  const { store } = work.infrastructure;
  try {
    await retryWhileStoreDown(store, () => settle(work, ref));
  } catch (cause) {
    // It was waiting for its turn, and stays pending.
    if (cause instanceof Error && cause.name === 'AbortError') return;
    const known = cause instanceof MaestroSmithError;
    if (known && cause.code === 'JOB_CANCELLED') return;
    // If the record is away, this throws and the case is queued again.
    if (!known) await store.ping();
    logger[known ? 'warn' : 'error']({ err: cause }, 'case failed');
    const message = `The case failed unexpectedly. The worker's log has the cause under job ${ref.batchId}, position ${ref.position}.`;
    const error = known ? cause : new MaestroSmithError('INTERNAL_ERROR', message);
    await store.batchCases.fail(ref, error.toBody());
  }
}
