import type { EngineContext } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { ClaimedJob } from '@maestrosmith/store';
import { takeTurn } from './model-limits.ts';

export async function contextOf(
  infrastructure: Infrastructure,
  job: ClaimedJob,
  signal: AbortSignal,
  reusesReplies = false,
): Promise<EngineContext> {
  const { store, registries } = infrastructure;
  const { id: jobId, projectId, userId } = job;
  return {
    catalog: await registries.catalogOf(projectId),
    calls: store.modelCalls.logFor({ projectId, jobId, userId }, reusesReplies),
    signal,
    // Somebody is waiting, so it goes at once, and batches give up a turn for it.
    beforeCall: async () => void (await takeTurn(infrastructure)),
  };
}
