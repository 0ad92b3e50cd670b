import { chooseEngine, type Engine } from '@maestrosmith/claude';
import type { BatchOptions, TestCase } from '@maestrosmith/contracts';
import type { EngineContext } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { Batch, KnownScript } from '@maestrosmith/store';
import { inputsDigest, isCurrent, type Recipe } from '@maestrosmith/suite';

/** What the cases of a batch have in common. */
export interface Plan {
  options: BatchOptions;
  engine: Engine;
  catalog: EngineContext['catalog'];
}

export async function planOf({ settings, registries }: Infrastructure, { input, registryId }: Batch): Promise<Plan> {
  return {
    options: input,
    engine: await chooseEngine(settings, input.engine),
    catalog: registryId === undefined ? undefined : await registries.catalogAt(registryId),
  };
}

export function recipeOf(
  { appId, includeAssertions }: Pick<BatchOptions, 'appId' | 'includeAssertions'>,
  engine: Engine,
  testCase: TestCase,
): Recipe {
  return { testCase, appId, includeAssertions, engine: engine.signature ?? engine.name };
}

/** Why a case needs no new flow, if it needs none. */
export function reasonToSkip(
  { options, engine, catalog }: Plan,
  testCase: TestCase,
  newest: KnownScript | undefined,
): 'cached' | 'kept' | undefined {
  const recipe = recipeOf(options, engine, testCase);
  if (newest?.edited) {
    if (options.overwrite) return undefined;
    // Its widgets are not compared: a change of theirs is what a heal or a rename answers.
    return !options.force && newest.made?.provenance.inputs === inputsDigest(recipe) ? 'cached' : 'kept';
  }
  if (!newest?.made || options.force) return undefined;
  const { provenance, flow } = newest.made;
  const made = { yaml: newest.code, unresolved: flow.unresolved };
  return isCurrent(provenance, recipe, made, catalog) ? 'cached' : undefined;
}

/** A model with no known price costs 0 in every count. */
export function isUnpriced({ bulk }: Engine): boolean {
  return bulk?.estimate([{ testCase: { title: 'Any', steps: [] }, includeAssertions: true }]).costUsd === 0;
}
