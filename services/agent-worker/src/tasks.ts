// The rules engine and merges, which only compute. Work that waits for a model or an app would hold a thread idle.
import { rulesEngine } from '@maestrosmith/claude';
import type { BatchOptions, GeneratedFlow, Lessons, TestCase, Usage } from '@maestrosmith/contracts';
import { editFlow, type EditInstruction } from '@maestrosmith/edit';
import { withUnresolvedTag } from '@maestrosmith/flow';
import { generateFlow, type Knowledge, toAppMap } from '@maestrosmith/generate';
import { type Surroundings, taskRunner } from '@maestrosmith/jobs';
import { installedPath } from '@maestrosmith/store';
import type { Made } from '@maestrosmith/suite';
import { type Edit, madeFrom, mergeEdit } from '@maestrosmith/suite/record';
import { LRUCache } from 'lru-cache';
import { knowledgeOf, recipeOf } from './batch/plan.ts';

interface Draft {
  testCase: TestCase;
  options: Pick<BatchOptions, 'appId' | 'includeAssertions'>;
  registry: Parameters<Surroundings['catalogAt']>[0];
  appMap?: unknown;
}

/** By batch. All its cases share one, which may have thousands of others in it. */
const knowledgeOfBatches = new LRUCache<string, Knowledge>({ max: 4 });

async function draft(
  { testCase, options, registry, appMap }: Draft,
  knowledge: Knowledge,
  { catalogAt }: Surroundings,
): Promise<{ flow: GeneratedFlow; usage: Usage; made: Made }> {
  const engine = rulesEngine();
  const catalog = await catalogAt(registry);
  const map = appMap === undefined ? undefined : toAppMap(appMap, 'appMap');
  const { flow, usage } = await generateFlow({ ...options, source: testCase }, engine, { ...knowledge, catalog, map });
  const recipe = { ...recipeOf({ options, engine, knowledge }, testCase), map };
  return { flow, usage, made: madeFrom(recipe, flow, catalog) };
}

export const tasks = {
  async edit({ projectId, ...request }: EditInstruction & { projectId: string }, { store, catalogAt }: Surroundings) {
    return editFlow(request, rulesEngine(), { catalog: await catalogAt(await store.registries.current(projectId)) });
  },

  merge: async (edit: Omit<Edit, 'textOf'>, { store }: Surroundings) =>
    mergeEdit(store, edit, await store.scripts.newestOf(edit.scriptId)),

  tagIfUnresolved: (yaml: string): string => withUnresolvedTag(yaml),

  draft: (order: Draft & { stored: Lessons; stepBook?: Lessons; otherCases: TestCase[] }, surroundings: Surroundings) =>
    draft(order, knowledgeOf(order.stored, order, order.otherCases), surroundings),

  async draftInBatch({ batchId, ...order }: Draft & { batchId: string }, surroundings: Surroundings) {
    const { batches } = surroundings.store;
    let knowledge = knowledgeOfBatches.get(batchId);
    if (!knowledge) {
      const batch = await batches.get(batchId);
      if (!batch) throw new Error(`The record of batch ${batchId} is gone`);
      knowledge = knowledgeOf(batch.stepBook, batch.input, await batches.lenders(batchId));
      knowledgeOfBatches.set(batchId, knowledge);
    }
    return (await draft(order, knowledge, surroundings)).made;
  },
};

export const runTask = taskRunner(installedPath('dist', 'agent-worker-tasks.js'), tasks);
