import type { Infrastructure } from '../infrastructure.ts';

/** Takes a spread run's next step now. It never fails: the search for orphaned jobs comes by every such run. */
export async function advanceSoon({ board, settings, logger }: Infrastructure, id: string): Promise<void> {
  await board
    .advance(id, settings.MAESTROSMITH_RUN_TIMEOUT_SECONDS)
    .catch((error: unknown) => logger.warn({ err: error, jobId: id }, 'run not advanced'));
}
