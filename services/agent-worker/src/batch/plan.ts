import { chooseEngine, type Engine } from '@maestrosmith/claude';
import { type BatchOptions, type Lessons, mergeLessons, type TestCase } from '@maestrosmith/contracts';
import { agendaOf, type EngineContext, type Knowledge, OtherCases, type PlanRequest } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import { StepBook } from '@maestrosmith/steps';
import type { Batch, FlowState } from '@maestrosmith/store';
import type { Plan as CasePlan, Recipe } from '@maestrosmith/suite';
import { planForState } from '@maestrosmith/suite/record';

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

export function planOfCase(plan: Plan, testCase: TestCase, state: FlowState | undefined): CasePlan {
  const { force, overwrite } = plan.options;
  return planForState(state, { recipe: recipeOf(plan, testCase), catalog: plan.catalog, force, overwrite });
}
