import type { EngineContext } from '@maestrosmith/agent';
import type { Backbone } from '@maestrosmith/queue';
import type { ClaimedJob } from '@maestrosmith/store';

export async function contextOf(
  { store, registries }: Backbone,
  job: ClaimedJob,
  signal: AbortSignal,
): Promise<EngineContext> {
  const { id: jobId, projectId, userId } = job;
  return {
    catalog: await registries.catalogOf(projectId),
    calls: store.modelCalls.logFor({ projectId, jobId, userId }),
    signal,
  };
}
