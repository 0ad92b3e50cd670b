import { lessonsSchema, MaestroSmithError, mergeLessons, parseInput } from '@maestrosmith/contracts';
import { memoryPath, memoryTree } from '@maestrosmith/flow';
import { type EngineContext, type Planner, refuseOutdated, type WorkbenchStore } from '@maestrosmith/generate';
import { recordsOfJob } from '@maestrosmith/jobs';
import type { ClaimedJob, Store } from '@maestrosmith/store';
import type { StoredCase } from '@maestrosmith/suite';
import { madeFrom, settlingOfResult, storedCase, storedCases } from '@maestrosmith/suite/record';

/** A project's scripts and step book, for the workbench on one of them. */
export function recordStore(
  store: Store,
  { id: jobId, projectId }: ClaimedJob,
  { key, testCase }: StoredCase,
  { engine, catalog }: { engine: Planner; catalog: EngineContext['catalog'] },
): WorkbenchStore {
  let saves = 0;
  return {
    lessons: () => store.projects.stepBook(projectId),
    cases: () => storedCases(store, projectId),
    keep: (change) =>
      store.transaction(async ({ projects }) => {
        await projects.lock(projectId);
        const book = await projects.stepBook(projectId);
        const taken = Object.keys(change.files ?? {}).find((file) => book.files?.[file] !== undefined);
        if (taken) throw new MaestroSmithError('CONFLICT', `${taken} was written meanwhile. Start again.`);
        const merged = mergeLessons(book, change);
        await projects.saveStepBook(projectId, parseInput(lessonsSchema, merged, 'The step book cannot take it'));
      }),
    async saveFlow(flow, { replay, overwrite, ...knowledge }) {
      const recipe = { ...knowledge, testCase, appId: flow.appId, includeAssertions: true, engine: engine.signature };
      // The screens are artifacts of this job, which a script outlives.
      const made = madeFrom(
        recipe,
        { ...flow, steps: flow.steps.map(({ screen: _screen, ...step }) => step) },
        catalog,
      );
      const saved = await store.transaction(async (tx) => {
        const newest = await storedCase(tx, key);
        refuseOutdated(testCase, newest);
        const stands = { name: newest?.flow.name ?? flow.name, scriptId: newest?.key };
        const state = await tx.flows.ofScript(key);
        if (!state || state.removed)
          throw new MaestroSmithError(
            'CONFLICT',
            `${stands.name} was removed, so nothing was saved. Restore it first.`,
          );
        if (newest?.flow.yaml === flow.yaml && newest.flow.verdict === flow.verdict) return stands;
        const asking = { jobId: `${jobId}_${++saves}`, askedAt: new Date(), overwrite };
        const { change, kept } = settlingOfResult(state, made, asking);
        const scriptId = (await tx.flows.change(state, change)).newest?.id;
        return kept ? { ...stands, isKept: true } : { ...stands, scriptId };
      });
      if (replay && !('isKept' in saved)) {
        const files = { tree: memoryTree({ [saved.name]: flow.yaml }), root: memoryPath('') };
        await recordsOfJob(store, projectId, files).keep(memoryPath(saved.name), replay);
      }
      return saved;
    },
  };
}
