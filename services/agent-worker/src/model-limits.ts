import { MaestroSmithError } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { Batch } from '@maestrosmith/store';
import { budgetLeftOf } from '@maestrosmith/suite';

/** Counts a request against the model's rate limit, and gives the milliseconds until its turn. */
export async function takeTurn({ store, settings }: Infrastructure): Promise<number> {
  const { MAESTROSMITH_MODEL: model, MAESTROSMITH_MODEL_REQUESTS_PER_MINUTE: perMinute } = settings;
  return perMinute === undefined ? 0 : store.rateLimits.takeTurn(model, perMinute);
}

export async function budgetLeft({ store }: Infrastructure, { id, input: { budgetUsd } }: Batch): Promise<number> {
  return budgetLeftOf(budgetUsd, budgetUsd === undefined ? 0 : (await store.modelCalls.totalOf(id)).costUsd);
}

export function budgetError({ input }: Batch, what: string): MaestroSmithError {
  const message = `The budget of ${input.budgetUsd} USD did not reach to ${what}. To go on, retry the batch with a new budget.`;
  return new MaestroSmithError('BUDGET_EXCEEDED', message);
}
