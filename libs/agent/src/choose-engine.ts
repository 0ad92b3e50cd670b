import { type EngineName, MaestroSmithError, type Settings } from '@maestrosmith/contracts';
import type { Engine } from './engine.ts';
import { rulesEngine } from './rules/engine.ts';
import { KNOWN_PRICES } from './usage.ts';

/** `claude` when there is a key, else `rules`, unless one is asked for. There is never a silent switch. */
export async function chooseEngine(settings: Settings, wanted?: EngineName): Promise<Engine> {
  const apiKey = settings.ANTHROPIC_API_KEY;
  if (wanted === 'rules' || (wanted === undefined && apiKey === undefined)) return rulesEngine();
  if (apiKey === undefined) {
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      'The claude engine needs ANTHROPIC_API_KEY. Set it, or use the rules engine.',
    );
  }
  // Loaded late: the SDK is large, and the rules engine does without it.
  const { claudeEngine } = await import('./claude/engine.ts');
  const model = settings.MAESTROSMITH_MODEL;
  return claudeEngine({
    apiKey,
    baseUrl: settings.ANTHROPIC_BASE_URL,
    timeoutMs: settings.MAESTROSMITH_MODEL_TIMEOUT_SECONDS * 1000,
    tariff: {
      model,
      prices: { ...KNOWN_PRICES, ...settings.MAESTROSMITH_MODEL_PRICES }[model],
      inrPerUsd: settings.MAESTROSMITH_INR_PER_USD,
    },
  });
}
