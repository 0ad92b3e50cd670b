import { MaestroSmithError } from '@maestrosmith/contracts';
import { generateFlow } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import { type CaseRef, retryWhileStoreDown } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { BatchesInHand } from './in-hand.ts';
import { makingOf } from './making.ts';
import type { ModelGate } from './model-gate.ts';
import { reasonToSkip, recipeOf } from './plan.ts';

const MAX_ROUNDS = 10;

export interface CaseWork {
  infrastructure: Infrastructure;
  inHand: BatchesInHand;
  gate: ModelGate;
}

/** Says no if the flow was not stored, as when somebody saved the script meanwhile. The next round then sees that. */
async function trySettle({ infrastructure, inHand, gate }: CaseWork, ref: CaseRef): Promise<boolean> {
  const { batchCases } = infrastructure.store;
  const open = await batchCases.load(ref);
  if (!open) return true;
  const { testCase, newest } = open;
  const batch = await inHand.get(ref.batchId);
  const status = reasonToSkip(batch.plan, testCase, newest);
  if (status && newest) {
    await batchCases.settle(ref, { status, scriptId: newest.id });
    return true;
  }
  const { options, engine, catalog, knowledge } = batch.plan;
  const input = { source: testCase, appId: options.appId, includeAssertions: options.includeAssertions };
  const { leave, ...paying } = gate.passage(batch);
  const { flow } = await generateFlow(input, engine, { ...knowledge, catalog, signal: batch.ended, ...paying }).finally(
    leave,
  );
  return batchCases.store(ref, {
    // A case whose title changes keeps its file.
    name: newest?.name ?? flow.name,
    code: flow.yaml,
    engine: flow.engine,
    testCaseId: flow.caseId,
    version: (newest?.version ?? 0) + 1,
    made: makingOf(recipeOf(batch.plan, testCase), flow, catalog),
  });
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
    // If the record is away, this throws and the case is queued again.
    if (!known) await store.ping();
    logger[known ? 'warn' : 'error']({ err: cause }, 'case failed');
    const message = `The case failed unexpectedly. The worker's log has the cause under job ${ref.batchId}, position ${ref.position}.`;
    const error = known ? cause : new MaestroSmithError('INTERNAL_ERROR', message);
    await store.batchCases.settle(ref, { status: 'failed', error: error.toBody() });
  }
}
