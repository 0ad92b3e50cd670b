import type { ModelCall, ModelPrices } from '@maestrosmith/contracts';
import type { Bulk, CostEstimate, PlanRequest } from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import { readAnswer, UNREADABLE } from './answer.ts';
import { tokensOf } from './exchange.ts';
import { type Model, replyOf } from './model.ts';
import { DRAFT_INSTRUCTIONS } from './read/instructions.ts';
import { caseBlocks, caseQuestion } from './read/reader.ts';
import { caseAnswerSchema } from './read/schema.ts';
import { CHARS_PER_TOKEN, priceUsage, type Tariff } from './prices.ts';

// Guesses on the high side, as thinking counts as output.
const OUTPUT_TOKENS_PER_CASE = 400;
const OUTPUT_TOKENS_PER_STEP = 150;

function halved(tariff: Tariff): Tariff {
  const entries = Object.entries(tariff.prices ?? {}).map(([name, price]) => [name, price / 2]);
  return { ...tariff, prices: tariff.prices && (Object.fromEntries(entries) as ModelPrices) };
}

function estimate(requests: Iterable<PlanRequest>, catalog: Catalog | undefined, tariff: Tariff): CostEstimate {
  let [cases, chars, sharedChars, outputTokens] = [0, 0, 0, 0];
  for (const request of requests) {
    cases++;
    for (const { text, cache_control } of caseBlocks(request, catalog))
      if (cache_control) sharedChars = text.length;
      else chars += text.length;
    outputTokens += OUTPUT_TOKENS_PER_CASE + OUTPUT_TOKENS_PER_STEP * request.testCase.steps.length;
  }
  const [own = 0, shared = 0] = [chars, DRAFT_INSTRUCTIONS.length + sharedChars].map((count) =>
    Math.ceil(count / CHARS_PER_TOKEN),
  );
  const cached = { cacheCreationTokens: shared * Math.min(1, cases), cacheReadTokens: shared * Math.max(0, cases - 1) };
  // The sum of many prompts is no long prompt.
  const { costUsd } = priceUsage(
    { inputTokens: own, outputTokens, ...cached },
    { ...tariff, longPrompt: undefined },
    0,
  );
  return { cases, inputTokens: own + shared * cases, outputTokens, costUsd, halfPriceUsd: costUsd / 2 };
}

async function* answers(model: Model, tariff: Tariff, id: string, signal?: AbortSignal): AsyncGenerator<ModelCall> {
  const lines = await model.withBatches((batches) => batches.results(id, {}, { signal }), signal);
  const reading = lines[Symbol.asyncIterator]();
  for (;;) {
    const { done, value } = await model.withBatches(() => reading.next(), signal);
    if (done) return;
    if (value.result.type !== 'succeeded') continue;
    const { message } = value.result;
    const reply = replyOf(message);
    const success = message.stop_reason === 'end_turn' && readAnswer(reply, caseAnswerSchema) !== undefined;
    const usage = priceUsage(tokensOf(message), halved(tariff), 0);
    yield {
      digest: value.custom_id,
      operation: 'generate',
      usage,
      success,
      reply,
      ...(!success && { error: UNREADABLE }),
    };
  }
}

/** Anthropic's Message Batches: the same answers within a day, at half the price. */
export function bulkOf(model: Model, tariff: Tariff): Bulk {
  return {
    estimate: (requests, catalog) => estimate(requests, catalog, tariff),
    async submit(plans, { catalog, signal }) {
      const made = plans.map((plan) => model.requestFor(caseQuestion(plan, catalog)));
      // Two equal cases are one request, as an id may not repeat.
      const requests = [
        ...new Map(made.map(({ digest, request }) => [digest, { custom_id: digest, params: request }])).values(),
      ];
      // Sent again after a lost answer, it would be paid for twice.
      const { id } = await model.withBatches(
        (batches) => batches.create({ requests }, { signal, maxRetries: 0 }),
        signal,
      );
      return { id, digests: made.map(({ digest }) => digest) };
    },
    hasEnded: async (id, signal) =>
      (await model.withBatches((batches) => batches.retrieve(id, {}, { signal }), signal)).processing_status ===
      'ended',
    answers: (id, signal) => answers(model, tariff, id, signal),
    cancel: async (id) => void (await model.withBatches((batches) => batches.cancel(id))),
  };
}
