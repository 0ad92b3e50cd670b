import { noDeviceError } from '@maestrosmith/contracts';
import { repeat, type Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';

/** Long enough for a living runner to renew its lease after the record was away. */
const CUT_OFF_AFTER_MS = 10_000;

/** Ends the jobs whose device no runner has had for some time. Nothing else would ever look at them. */
export function endStrandedJobs({ store, board, settings, now, timings }: Infrastructure, logger: Logger): Service {
  let strandedSince = new Map<string, number>();

  async function look(): Promise<void> {
    const open = await store.jobs.openOnDevices();
    const offers = open.length > 0 ? await store.workerLeases.offers() : [];
    const stranded = open.filter(({ device }) => !offers.some(({ id }) => id === device));
    const at = now().getTime();
    strandedSince = new Map(stranded.map(({ id }) => [id, strandedSince.get(id) ?? at]));
    for (const { id, device, touched } of stranded) {
      const waitedMs = at - (strandedSince.get(id) ?? at);
      if (waitedMs < (touched ? CUT_OFF_AFTER_MS : settings.MAESTROSMITH_WAIT_SECONDS * 1000)) continue;
      const ended = await (touched ? board.endAsCutOff(id) : board.end(id, 'failed', noDeviceError(device, offers)));
      if (ended) logger.warn({ jobId: id, requestId: ended.requestId, device }, 'job had no runner');
    }
  }

  return repeat(timings.strandedJobsMs, look, (error) => {
    strandedSince.clear();
    logger.warn({ err: error }, 'the record cannot be reached');
  });
}
