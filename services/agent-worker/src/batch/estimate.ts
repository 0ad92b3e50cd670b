import { chooseEngine } from '@maestrosmith/claude';
import type { PlanRequest } from '@maestrosmith/generate';
import type { Infrastructure, Handler } from '@maestrosmith/jobs';
import { checkCases } from '@maestrosmith/suite/record';
import { isUnpriced, knowledgeOf, reasonToSkip, requestOf } from './plan.ts';

/** Between two lots, the worker's other jobs get their turn. */
const CASES_PER_LOT = 200;

/** A job, as only an agent-worker knows the engine and its prices. */
export function estimate({ store, settings, registries }: Infrastructure): Handler<'estimate'> {
  return async ({ input: { cases, ...options } }, { signal }) => {
    const engine = await chooseEngine(settings, options.engine);
    const sorted = checkCases(cases);
    const wellFormed = sorted.flatMap(({ testCase }) => testCase ?? []);
    const knowledge = knowledgeOf(await store.projects.stepBook(options.projectId), options, wellFormed);
    const plan = { options, engine, knowledge, catalog: await registries.catalogOf(options.projectId) };
    const counts = { cached: 0, kept: 0, malformed: 0, toGenerate: 0 };
    const sums = { inputTokens: 0, outputTokens: 0, costUsd: 0, halfPriceUsd: 0 };
    for (let from = 0; from < sorted.length && !signal.aborted; from += CASES_PER_LOT) {
      const lot = sorted.slice(from, from + CASES_PER_LOT);
      const newest = await store.scripts.newestIn(
        options.projectId,
        lot.map(({ lineage }) => lineage),
      );
      const requests: PlanRequest[] = [];
      for (const { testCase, lineage } of lot) {
        const fate = testCase ? (reasonToSkip(plan, testCase, newest.get(lineage)) ?? 'toGenerate') : 'malformed';
        counts[fate]++;
        if (testCase && fate === 'toGenerate') requests.push(requestOf(plan, testCase));
      }
      const cost = engine.bulk?.estimate(requests, plan.catalog);
      for (const name of Object.keys(sums) as (keyof typeof sums)[])
        sums[name] = Number((sums[name] + (cost?.[name] ?? 0)).toFixed(6));
    }
    const unpriced = `No price is known for ${settings.MAESTROSMITH_MODEL}, so its cost shows as 0. Add it to MAESTROSMITH_MODEL_PRICES.`;
    const warnings = isUnpriced(engine) ? [unpriced] : [];
    return async () => ({ engine: engine.name, total: cases.length, ...counts, ...sums, warnings });
  };
}
