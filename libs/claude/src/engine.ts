import { digestOf } from '@maestrosmith/suite';
import { bulkOf } from './bulk.ts';
import type { Engine } from './choose-engine.ts';
import { editWithClaude } from './edit.ts';
import { askForFix } from './heal.ts';
import { Model, type ModelOptions } from './model.ts';
import { askForPatrolFix } from './patrol.ts';
import { planWithClaude } from './plan.ts';
import { GENERATE_INSTRUCTIONS } from './prompt.ts';
import { speakerOf } from './speaker.ts';
import { claudeWalker } from './walker.ts';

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
    speaker: speakerOf(model),
    healAdvisor: { advise: (question, context) => askForFix(model, question, context) },
    patrolAdvisor: { advise: (question, context) => askForPatrolFix(model, question, context) },
    walker: (session, setup) => claudeWalker(session, { ...setup, model }),
    bulk: bulkOf(model, tariff),
    plan: async (request, context) => noted(await planWithClaude(model, request, context)),
    edit: async (request, context) => noted(await editWithClaude(model, request, context)),
  };
}
