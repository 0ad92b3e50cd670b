import type { Speaker } from '@maestrosmith/assistant';
import { type EngineName, MaestroSmithError, type Settings } from '@maestrosmith/contracts';
import { type Editor, rulesEditor } from '@maestrosmith/edit';
import { type Planner, rulesPlanner } from '@maestrosmith/generate';
import type { HealEngine } from '@maestrosmith/heal';
import type { PatrolEngine } from '@maestrosmith/patrol';
import { tariffOf } from './prices.ts';

/** Everything that the other packages ask of an engine. */
export interface Engine extends Planner, Editor, HealEngine, PatrolEngine {
  readonly speaker?: Speaker;
}

export function rulesEngine(): Engine {
  return { ...rulesPlanner(), ...rulesEditor() };
}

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
  const { claudeEngine } = await import('./engine.ts');
  return claudeEngine({
    apiKey,
    baseUrl: settings.ANTHROPIC_BASE_URL,
    timeoutMs: settings.MAESTROSMITH_MODEL_TIMEOUT_SECONDS * 1000,
    tariff: tariffOf(settings),
  });
}
