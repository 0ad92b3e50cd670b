import { generateFlow } from '@maestrosmith/agent';
import { MaestroSmithError } from '@maestrosmith/contracts';
import type { Backbone } from '@maestrosmith/queue';
import type { CaseRef } from '@maestrosmith/store';
import type { Logger } from 'pino';
import { admit } from '../model-limits.ts';
import type { BatchesInHand } from './in-hand.ts';
import { makingOf } from './making.ts';
import { reasonToSkip, recipeOf } from './plan.ts';

const MAX_ROUNDS = 5;

/** Says no if the flow was not stored, as when somebody saved the script meanwhile. The next round then sees that. */
async function trySettle(backbone: Backbone, inHand: BatchesInHand, ref: CaseRef): Promise<boolean> {
  const { batchCases, modelCalls } = backbone.store;
  const open = await batchCases.load(ref);
  if (!open) return true;
  const { testCase, newest } = open;
  const { batch, plan, ended, stopWaiting } = await inHand.get(ref.batchId);
  const status = reasonToSkip(plan, testCase, newest);
  if (status && newest) {
    await batchCases.settle(ref, { status, scriptId: newest.id });
    return true;
  }
  const { options, engine, catalog } = plan;
  const { projectId, appId, includeAssertions } = options;
  const { flow } = await generateFlow({ source: testCase, appId, includeAssertions }, engine, {
    catalog,
    signal: ended,
    // Under the batch's id, where the answers of a Message Batch are too.
    calls: modelCalls.logFor({ projectId, jobId: batch.id, userId: batch.userId }),
    beforeCall: () => admit(backbone, batch, stopWaiting),
  });
  return batchCases.store(ref, {
    // A case whose title changes keeps its file.
    name: newest?.name ?? flow.name,
    code: flow.yaml,
    engine: flow.engine,
    testCaseId: flow.caseId,
    version: (newest?.version ?? 0) + 1,
    made: makingOf(recipeOf(options, engine, testCase), flow, catalog),
  });
}

/** The job of one case. It may run twice: the answer is found again, and only a pending case is stored. */
export async function doCase(backbone: Backbone, inHand: BatchesInHand, ref: CaseRef, logger: Logger): Promise<void> {
  const { store } = backbone;
  try {
    for (let round = 0; round < MAX_ROUNDS; round++) if (await trySettle(backbone, inHand, ref)) return;
    throw new MaestroSmithError('CONFLICT', "Others kept saving this case's script. Retry when they are done.");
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
