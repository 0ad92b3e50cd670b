import type { Engine } from '../engine.ts';
import { digestOf } from '../suite/provenance.ts';
import { bulkOf } from './bulk.ts';
import { editWithClaude } from './edit.ts';
import { Model, type ModelOptions } from './model.ts';
import { planWithClaude } from './plan.ts';
import { GENERATE_INSTRUCTIONS } from './prompt.ts';

export function claudeEngine(options: ModelOptions): Engine {
  const model = new Model(options);
  const { tariff } = options;
  const unpriced = tariff.prices
    ? []
    : [`No price is known for ${tariff.model}, so its cost shows as 0. Add it to MAESTROSMITH_MODEL_PRICES.`];
  const noted = <Result extends { warnings: string[] }>(result: Result): Result => ({
    ...result,
    warnings: [...result.warnings, ...unpriced],
  });
  return {
    name: 'claude',
    signature: `claude ${tariff.model} ${digestOf(GENERATE_INSTRUCTIONS)}`,
    model,
    speaker: model,
    bulk: bulkOf(model, tariff),
    plan: async (request, context) => noted(await planWithClaude(model, request, context)),
    edit: async (request, context) => noted(await editWithClaude(model, request, context)),
  };
}
