import type { GeneratedFlow } from '@maestrosmith/contracts';
import type { EngineContext } from '@maestrosmith/generate';
import type { Making } from '@maestrosmith/store';
import { provenanceOf, type Recipe } from '@maestrosmith/suite';

/** What a later batch needs to reuse a script. */
export function makingOf(recipe: Recipe, flow: GeneratedFlow, catalog: EngineContext['catalog']): Making {
  const { yaml: _yaml, name: _name, ...rest } = flow;
  return { provenance: provenanceOf(recipe, flow, catalog), flow: rest, testCase: recipe.testCase };
}
