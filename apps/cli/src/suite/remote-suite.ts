import { noUsage, parseInput, type Usage } from '@maestrosmith/contracts';
import type { CostEstimate } from '@maestrosmith/generate';
import { namedFlowSchema } from '@maestrosmith/suite';
import type { BatchOrder, RemoteBatches } from '../gateway/remote-batch.ts';
import type { KeyedEntry } from './entries.ts';
import { type SuiteWork, takeResult } from './make-suite.ts';
import { progressBar } from './progress-bar.ts';

const OVER_BUDGET = 'The budget is used up. Run it again to go on from here.';

export interface RemoteWork extends SuiteWork, Pick<BatchOrder, 'overwrite'> {
  batches: RemoteBatches;
  engineName: BatchOrder['engine'];
}

function orderOf(entries: KeyedEntry[], work: RemoteWork): BatchOrder {
  const {
    appId,
    includeAssertions,
    engineName: engine,
    budgetUsd,
    halfPrice = false,
    askAgain: force,
    overwrite,
    lessons: stepBook,
  } = work;
  const cases = entries.map(({ testCase }) => testCase);
  const sources = entries.flatMap(({ source }) => source ?? []);
  return { appId, includeAssertions, engine, budgetUsd, halfPrice, force, overwrite, stepBook, cases, sources };
}

export async function estimateRemotely(entries: KeyedEntry[], work: RemoteWork): Promise<CostEstimate> {
  const estimate = await work.batches.estimate(orderOf(entries, work));
  const { toGenerate: cases, inputTokens, outputTokens, costUsd, halfPriceUsd } = estimate;
  return { cases, inputTokens, outputTokens, costUsd, halfPriceUsd };
}

/** Fills in the entries through one batch. The gateway says which flows still stand. */
export async function makeSuiteRemotely(entries: KeyedEntry[], work: RemoteWork): Promise<Usage> {
  const { batches, ledger, terminal } = work;
  const [show, startedAt] = [progressBar(terminal, entries.length), performance.now()];
  const { cases, usage } = await batches.run(orderOf(entries, work), {
    signal: terminal.interruption?.() ?? new AbortController().signal,
    onProgress: ({ succeeded, failed }) => show(succeeded + failed, failed),
  });
  for (const [at, entry] of entries.entries()) {
    const result = cases[at];
    if (result?.yaml === undefined) {
      entry.error = result?.error?.code === 'BUDGET_EXCEEDED' ? OVER_BUDGET : (result?.error?.message ?? 'No result.');
      continue;
    }
    const flow = parseInput(namedFlowSchema, result, "The gateway's flow is not fit to use");
    takeResult(entry, flow, ledger, result.kept);
  }
  const { calls: _calls, ...paid } = usage;
  return { ...noUsage('', performance.now() - startedAt), ...paid };
}
