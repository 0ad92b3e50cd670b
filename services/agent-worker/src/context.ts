import type { EngineContext } from '@maestrosmith/generate';
import type { Infrastructure } from '@maestrosmith/jobs';
import type { ClaimedJob, CurrentRegistry } from '@maestrosmith/store';
import { takeTurn } from './model-limits.ts';

export async function contextOf(
  infrastructure: Infrastructure,
  job: ClaimedJob,
  signal: AbortSignal,
  reusesReplies = false,
): Promise<EngineContext & { registry?: CurrentRegistry }> {
  const { store, registries } = infrastructure;
  const { id: jobId, projectId, userId } = job;
  const registry = await store.registries.current(projectId);
  return {
    registry,
    catalog: registry && (await registries.catalogAt(registry.id)),
    calls: store.modelCalls.logFor({ projectId, jobId, userId }, reusesReplies),
    signal,
    // Somebody is waiting, so it goes at once, and batches give up a turn for it.
    beforeCall: async () => void (await takeTurn(infrastructure)),
  };
}
