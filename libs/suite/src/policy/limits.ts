// When the making of a suite stops: at its budget, or when nothing works.
import { type ErrorCode, MaestroSmithError } from '@maestrosmith/contracts';
import type { Bulk } from '@maestrosmith/generate';

/** These say nothing about the case: the model or the app was out of order. */
export const OUTSIDE_FAULTS: ErrorCode[] = ['EXTERNAL_SERVICE_ERROR', 'RUN_FAILED'];
const HOPELESS_FAULTS = 10;

/** `faults` counts the cases that failed with one of `OUTSIDE_FAULTS`, of `total` that were to be made. */
export function isHopeless({ made, faults, total }: { made: number; faults: number; total: number }): boolean {
  return made === 0 && faults > 0 && faults >= Math.min(HOPELESS_FAULTS, total);
}

/** No request starts once this is 0 or less. Those under way still end. */
export function budgetLeftOf(budgetUsd: number | undefined, spentUsd: number): number {
  return (budgetUsd ?? Infinity) - spentUsd;
}

/** The first of them whose estimates fit together. */
export function affordable<Item>(items: Item[], leftUsd: number, costOf: (item: Item) => number): Item[] {
  let left = leftUsd;
  return left === Infinity ? items : items.filter((item) => (left -= costOf(item)) >= 0);
}

/** A model with no known price costs 0 in every count. */
export function isUnpriced({ bulk }: { bulk?: Bulk }): boolean {
  return bulk?.estimate([{ testCase: { title: 'Any', steps: [] }, includeAssertions: true }]).costUsd === 0;
}

export function refuseUnpricedBudget(engine: { bulk?: Bulk }, budgetUsd: number | undefined, model: string): void {
  if (budgetUsd === undefined || !isUnpriced(engine)) return;
  const message = `No price is known for ${model}, so no budget can hold. Add it to MAESTROSMITH_MODEL_PRICES.`;
  throw new MaestroSmithError('VALIDATION_ERROR', message);
}
