import { chooseEngine } from '@maestrosmith/claude';
import type { PlanRequest } from '@maestrosmith/generate';
import type { Infrastructure, Handler } from '@maestrosmith/jobs';
import { isUnpriced } from '@maestrosmith/suite';
import { checkCases, findFlows, wellFormed } from '@maestrosmith/suite/record';
import { knowledgeOf, planOfCase, requestOf } from './plan.ts';

/** Between two lots, the worker's other jobs get their turn. */
const CASES_PER_LOT = 200;
const FATES = { make: 'toGenerate', replay: 'cached', cached: 'cached', offer: 'kept', keep: 'kept' } as const;

/** A job, as only an agent-worker knows the engine and its prices. */
export function estimate({ store, settings, registries }: Infrastructure): Handler<'estimate'> {
  return async ({ input: { cases, sources, ...options } }, { signal }) => {
    const engine = await chooseEngine(settings, options.engine);
    const sorted = await findFlows(store, options.projectId, wellFormed(checkCases(cases, sources)));
    const lenders = sorted.map(({ testCase }) => testCase);
    const knowledge = knowledgeOf(await store.projects.stepBook(options.projectId), options, lenders);
    const plan = { options, engine, knowledge, catalog: await registries.catalogOf(options.projectId) };
    const counts = { cached: 0, kept: 0, malformed: cases.length - sorted.length, toGenerate: 0 };
    const sums = { inputTokens: 0, outputTokens: 0, costUsd: 0, halfPriceUsd: 0 };
    for (let from = 0; from < sorted.length && !signal.aborted; from += CASES_PER_LOT) {
      const lot = sorted.slice(from, from + CASES_PER_LOT);
      const states = await store.flows.among(
        options.projectId,
        lot.flatMap(({ key }) => key ?? []),
      );
      const requests: PlanRequest[] = [];
      for (const { testCase, key = '' } of lot) {
        const fate = FATES[planOfCase(plan, testCase, states.get(key)).action];
        counts[fate]++;
        if (fate === 'toGenerate') requests.push(requestOf(plan, testCase));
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
