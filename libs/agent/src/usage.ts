import type { ModelPrices, Usage } from '@maestrosmith/contracts';

/** USD per million tokens, as published on 2026-12-25. MAESTROSMITH_MODEL_PRICES overrides and extends it. */
export const KNOWN_PRICES: Readonly<Record<string, ModelPrices>> = {
  'claude-sonnet-5-6': { input: 2, output: 10, cacheWrite: 2.5, cacheRead: 0.1 },
  'claude-sonnet-5-5': { input: 2, output: 10, cacheWrite: 2.5, cacheRead: 0.2 },
  'claude-opus-5-6': { input: 4, output: 20, cacheWrite: 5, cacheRead: 0.2 },
  'claude-opus-5-5': { input: 4, output: 20, cacheWrite: 5, cacheRead: 0.2 },
  'claude-fable-5-1': { input: 10, output: 50, cacheWrite: 12.5, cacheRead: 0.25 },
};

export type TokenCounts = Pick<Usage, 'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheCreationTokens'>;

export interface Tariff {
  model: string;
  /** Absent for a model whose price nobody gave. */
  prices?: ModelPrices;
  inrPerUsd: number;
}

function round(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function noUsage(model: string, durationMs = 0): Usage {
  const tokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
  return { ...tokens, costUsd: 0, costInr: 0, model, durationMs: Math.round(durationMs) };
}

/** Anthropic's input count already leaves out cached tokens, so nothing is subtracted. */
export function priceUsage(tokens: TokenCounts, { model, prices, inrPerUsd }: Tariff, durationMs: number): Usage {
  const microUsd = prices
    ? tokens.inputTokens * prices.input +
      tokens.outputTokens * prices.output +
      tokens.cacheCreationTokens * prices.cacheWrite +
      tokens.cacheReadTokens * prices.cacheRead
    : 0;
  const usd = microUsd / 1e6;
  return { ...noUsage(model, durationMs), ...tokens, costUsd: round(usd, 6), costInr: round(usd * inrPerUsd, 4) };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheCreationTokens: a.cacheCreationTokens + b.cacheCreationTokens,
    costUsd: round(a.costUsd + b.costUsd, 6),
    costInr: round(a.costInr + b.costInr, 4),
    model: b.model,
    durationMs: a.durationMs + b.durationMs,
  };
}
