import { jobLease, repeat, type Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';
import { advanceSoon } from '../spread/advance.ts';

const LOOK_EVERY_MS = 2000;
/** Long enough for a living worker to renew its lease after the record was away. */
const CUT_OFF_AFTER_MS = 6000;

/**
 * Ends the jobs whose agent-worker died after they had touched the app, and so frees the devices of their parts.
 * Moves on the runs that are spread over runners, as a part may have ended with nobody left to do that.
 */
export function endOrphanedJobs(infrastructure: Infrastructure, logger: Logger): Service {
  const { store, board, now } = infrastructure;
  let lostSince = new Map<string, number>();

  async function look(): Promise<void> {
    for (const id of await store.runParts.openRuns()) await advanceSoon(infrastructure, id);
    const parents = await store.jobs.openParents();
    const held = parents.length > 0 ? await store.workerLeases.servedQueues() : [];
    const at = now().getTime();
    lostSince = new Map(
      parents.filter((id) => !held.includes(jobLease(id))).map((id) => [id, lostSince.get(id) ?? at]),
    );
    for (const [id, since] of lostSince) {
      const ended = at - since >= CUT_OFF_AFTER_MS && (await board.endAsCutOff(id));
      if (ended) logger.warn({ jobId: id, requestId: ended.requestId }, 'job had no agent-worker');
    }
  }

  return repeat(LOOK_EVERY_MS, look, (error) => {
    lostSince.clear();
    logger.warn({ err: error }, 'the record cannot be reached');
  });
}
