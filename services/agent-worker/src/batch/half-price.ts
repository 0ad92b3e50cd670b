import type { ModelCall } from '@maestrosmith/contracts';
import { MAX_BATCH_REQUESTS } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import { affordable } from '@maestrosmith/suite';
import { budgetError, budgetLeft } from '../model-limits.ts';
import type { BatchInHand } from './in-hand.ts';
import { planOfCase, requestOf } from './plan.ts';

/** A Message Batch is built in memory, in one go. */
const CASES_PER_BULK = Math.min(500, MAX_BATCH_REQUESTS);

/** Sends the next held cases to Anthropic, and hands those that need no model straight to their jobs. */
export async function submitHeld(infrastructure: Infrastructure, inHand: BatchInHand): Promise<void> {
  const { batchCases, flows } = infrastructure.store;
  const { batch, plan } = inHand;
  const { bulk } = plan.engine;
  const held = await batchCases.held(batch.id, CASES_PER_BULK);
  const states = await flows.among(
    plan.options.projectId,
    held.map(({ lineage }) => lineage),
  );
  const needy = held.filter(
    ({ testCase, lineage }) => bulk && planOfCase(plan, testCase, states.get(lineage)).action === 'make',
  );
  const free = held.filter((each) => !needy.includes(each));
  await batchCases.release(batch.id, free, { status: 'pending' });
  if (!bulk || needy.length === 0) return;

  const chosen = affordable(
    needy,
    await budgetLeft(infrastructure, batch),
    ({ testCase }) => bulk.estimate([requestOf(plan, testCase)], plan.catalog).halfPriceUsd,
  );
  if (chosen.length === 0) {
    return batchCases.release(batch.id, needy, { status: 'failed', error: budgetError(batch, 'this case').toBody() });
  }
  // With no signal: broken off, it might be accepted all the same, and then nobody could cancel it.
  const requests = chosen.map((each) => requestOf(inHand.plan, each.testCase));
  const { id: bulkId } = await bulk.submit(requests, { catalog: plan.catalog });
  await batchCases.release(batch.id, chosen, { status: 'submitted', bulkId });
}

/** Records the answers of each Message Batch that has ended, where the jobs of its cases find them. */
export async function collectAnswers(
  { store }: Infrastructure,
  { batch, plan }: BatchInHand,
  cancel: boolean,
): Promise<void> {
  const { bulk } = plan.engine;
  if (!bulk) return;
  const owner = { projectId: plan.options.projectId, jobId: batch.id, userId: batch.userId };
  for (const bulkId of await store.batchCases.awaitedBulks(batch.id)) {
    if (!(await bulk.hasEnded(bulkId))) {
      if (cancel) await bulk.cancel(bulkId);
      continue;
    }
    const calls: ModelCall[] = [];
    for await (const call of bulk.answers(bulkId)) calls.push(call);
    await store.transaction(async (tx) => {
      if (await tx.batchCases.markAnswered(batch.id, bulkId)) await tx.modelCalls.recordAll(owner, calls);
    });
  }
}
