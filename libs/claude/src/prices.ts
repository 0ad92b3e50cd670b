import { type ModelPrices, noUsage, roundCost, type Usage } from '@maestrosmith/contracts';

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

/** Anthropic's input count already leaves out cached tokens, so nothing is subtracted. */
export function priceUsage(tokens: TokenCounts, { model, prices, inrPerUsd }: Tariff, durationMs: number): Usage {
  const microUsd = prices
    ? tokens.inputTokens * prices.input +
      tokens.outputTokens * prices.output +
      tokens.cacheCreationTokens * prices.cacheWrite +
      tokens.cacheReadTokens * prices.cacheRead
    : 0;
  const usd = microUsd / 1e6;
  return { ...noUsage(model, durationMs), ...tokens, ...roundCost(usd, usd * inrPerUsd) };
}
