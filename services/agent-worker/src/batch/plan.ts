import { chooseEngine, type Engine } from '@maestrosmith/claude';
import { type BatchOptions, type Lessons, mergeLessons, type TestCase } from '@maestrosmith/contracts';
import { agendaOf, type EngineContext, type Knowledge, OtherCases, type PlanRequest } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import { StepBook } from '@maestrosmith/steps';
import type { Batch, KnownScript } from '@maestrosmith/store';
import { inputsDigest, isCurrent, type Recipe } from '@maestrosmith/suite';

/** What the cases of a batch have in common. */
export interface Plan {
  options: BatchOptions;
  engine: Engine;
  catalog: EngineContext['catalog'];
  knowledge: Knowledge;
}

/** The project's step book with what a request adds to it, and the cases that may lend their steps. */
export function knowledgeOf(stored: Lessons, { stepBook }: { stepBook?: Lessons }, cases: TestCase[]): Knowledge {
  const book = new StepBook(mergeLessons(stored, stepBook));
  return { book, otherCases: new OtherCases(cases, book) };
}

export function requestOf({ options: { includeAssertions }, knowledge }: Plan, testCase: TestCase): PlanRequest {
  return agendaOf({ testCase, includeAssertions }, knowledge).request;
}

export async function planOf({ settings, registries, store }: Infrastructure, batch: Batch): Promise<Plan> {
  const { id, input, registryId, stepBook } = batch;
  return {
    options: input,
    engine: await chooseEngine(settings, input.engine),
    catalog: registryId === undefined ? undefined : await registries.catalogAt(registryId),
    knowledge: knowledgeOf(stepBook, input, await store.batches.lenders(id)),
  };
}

export function recipeOf(
  {
    options,
    engine,
    knowledge,
  }: Omit<Plan, 'options' | 'catalog'> & { options: Pick<BatchOptions, 'appId' | 'includeAssertions'> },
  testCase: TestCase,
): Recipe {
  const { appId, includeAssertions } = options;
  return { ...knowledge, testCase, appId, includeAssertions, engine: engine.signature ?? engine.name };
}

/** Why a case needs no new flow, if it needs none. */
export function reasonToSkip(
  plan: Plan,
  testCase: TestCase,
  newest: KnownScript | undefined,
): 'cached' | 'kept' | undefined {
  const { options, catalog } = plan;
  const recipe = recipeOf(plan, testCase);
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
