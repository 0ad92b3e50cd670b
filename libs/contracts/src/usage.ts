import type { Usage } from './flows.ts';
import type { ModelCallLog } from './flows.ts';

/** What every request to a model is made with. */
export interface CallContext {
  signal?: AbortSignal;
  /** Where model calls are recorded, and where an answer that was already paid for is found. */
  calls?: ModelCallLog;
  /** Awaited before each request that is paid for. It may wait for a rate limit, or throw at a budget. */
  beforeCall?(): Promise<void>;
}

export function roundCost(usd: number, inr: number): Pick<Usage, 'costUsd' | 'costInr'> {
  return { costUsd: Number(usd.toFixed(6)), costInr: Number(inr.toFixed(4)) };
}

export function noUsage(model: string, durationMs = 0): Usage {
  const tokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheCreationTokens: 0 };
  return { ...tokens, costUsd: 0, costInr: 0, model, durationMs: Math.round(durationMs) };
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheCreationTokens: a.cacheCreationTokens + b.cacheCreationTokens,
    ...roundCost(a.costUsd + b.costUsd, a.costInr + b.costInr),
    model: b.model,
    durationMs: a.durationMs + b.durationMs,
  };
}
