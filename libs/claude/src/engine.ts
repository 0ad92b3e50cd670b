import { PIPELINE_VERSION } from '@maestrosmith/generate';
import { digestOf } from '@maestrosmith/suite';
import { bulkOf } from './bulk.ts';
import type { Engine } from './choose-engine.ts';
import { editWithClaude } from './edit.ts';
import { askForFix } from './heal.ts';
import { Model, type ModelOptions } from './model.ts';
import { askForPatrolFix } from './patrol.ts';
import { DRAFT_INSTRUCTIONS } from './read/instructions.ts';
import { claudeReader } from './read/reader.ts';
import { speakerOf } from './speaker.ts';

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
    signature: `claude ${tariff.model} ${digestOf(DRAFT_INSTRUCTIONS)} pipeline ${PIPELINE_VERSION}`,
    speaker: speakerOf(model),
    healAdvisor: { advise: (question, context) => askForFix(model, question, context) },
    patrolAdvisor: { advise: (question, context) => askForPatrolFix(model, question, context) },
    bulk: bulkOf(model, tariff),
    open(request, context) {
      const reader = claudeReader(model, request, context);
      return { ...reader, finish: () => noted(reader.finish()) };
    },
    edit: async (request, context) => noted(await editWithClaude(model, request, context)),
  };
}
