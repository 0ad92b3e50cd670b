import { type ModelPrices, noUsage, roundCost, type Settings, type Usage } from '@maestrosmith/contracts';

/** A guess on the high side, as identifiers and YAML make short tokens. */
export const CHARS_PER_TOKEN = 3.5;

export type TokenCounts = Pick<Usage, 'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheCreationTokens'>;

export interface Tariff {
  model: string;
  /** Absent for a model whose price nobody gave. */
  prices?: ModelPrices;
  /** A request with a longer prompt costs so many times as much. */
  longPrompt?: { tokens: number; times: number };
  inrPerUsd: number;
}

function usd(input: number, output: number, cacheWrite: number, cacheRead: number): Pick<Tariff, 'prices'> {
  return { prices: { input, output, cacheWrite, cacheRead } };
}

/** Per million tokens, as of December 2026. MAESTROSMITH_MODEL_PRICES overrides and extends it. */
export const KNOWN_PRICES: Readonly<Record<string, Pick<Tariff, 'prices' | 'longPrompt'>>> = {
  'claude-fable-5-2': usd(8, 40, 10, 0.2),
  'claude-fable-5-1': usd(10, 50, 12.5, 0.25),
  'claude-fable-5': usd(10, 50, 12.5, 1),
  'claude-mythos-5-1': usd(10, 50, 12.5, 0.25),
  'claude-mythos-5': usd(10, 50, 12.5, 1),
  'claude-opus-5-6': usd(4, 20, 5, 0.2),
  'claude-opus-5-5': usd(4, 20, 5, 0.2),
  'claude-opus-5': usd(5, 25, 6.25, 0.5),
  'claude-opus-4-8': usd(5, 25, 6.25, 0.5),
  'claude-opus-4-7': usd(5, 25, 6.25, 0.5),
  'claude-opus-4-6': usd(5, 25, 6.25, 0.5),
  'claude-opus-4-5': usd(5, 25, 6.25, 0.5),
  'claude-sonnet-5-6': usd(2, 10, 2.5, 0.1),
  'claude-sonnet-5-5': usd(2, 10, 2.5, 0.2),
  'claude-sonnet-5': usd(2, 10, 2.5, 0.2),
  'claude-sonnet-4-6': usd(3, 15, 3.75, 0.3),
  'claude-haiku-5-5': { ...usd(0.1, 0.5, 0.125, 0.01), longPrompt: { tokens: 100_000, times: 5 } },
  'claude-haiku-4-5': usd(1, 5, 1.25, 0.1),
};

/** A dated snapshot costs what its model does. */
export function tariffOf(settings: Settings): Tariff {
  const { MAESTROSMITH_MODEL: model, MAESTROSMITH_MODEL_PRICES: given, MAESTROSMITH_INR_PER_USD: inrPerUsd } = settings;
  const undated = model.replace(/-\d{8}$/, '');
  const prices = given[model] ?? given[undated];
  return { model, inrPerUsd, ...(prices ? { prices } : KNOWN_PRICES[undated]) };
}

/** Anthropic's input count already leaves out cached tokens, so nothing is subtracted. */
export function priceUsage(tokens: TokenCounts, tariff: Tariff, durationMs: number): Usage {
  const { model, prices, longPrompt, inrPerUsd } = tariff;
  const microUsd = prices
    ? tokens.inputTokens * prices.input +
      tokens.outputTokens * prices.output +
      tokens.cacheCreationTokens * prices.cacheWrite +
      tokens.cacheReadTokens * prices.cacheRead
    : 0;
  const prompt = tokens.inputTokens + tokens.cacheCreationTokens + tokens.cacheReadTokens;
  const cost = (microUsd / 1e6) * (longPrompt && prompt > longPrompt.tokens ? longPrompt.times : 1);
  return { ...noUsage(model, durationMs), ...tokens, ...roundCost(cost, cost * inrPerUsd) };
}
