import path from 'node:path';
import { type DeviceJobKind, MaestroSmithError, type Progress } from '@maestrosmith/contracts';
import { type ClaimedJob, retryWhileStoreDown } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';
import { type Limits, withinLimits } from '../job-limits.ts';
import type { Handler, JobContext, Outcome } from '../job-worker.ts';

const MAX_ARTIFACT_MEGABYTES = 200;
const CONTENT_TYPES: Record<string, string | undefined> = {
  '.png': 'image/png',
  '.mp4': 'video/mp4',
  '.json': 'application/json',
};

export interface DeviceJobContext extends JobContext, Limits {
  device: string;
  saveArtifact(name: string, bytes: Uint8Array): Promise<void>;
  /** Records how far the job is. It never fails the job. */
  setProgress(progress: Progress): void;
}

export type DeviceHandler<Kind extends DeviceJobKind> = (
  job: ClaimedJob<Kind>,
  context: DeviceJobContext,
) => Promise<Outcome<Kind>>;
export type DeviceHandlers = { [Kind in DeviceJobKind]?: DeviceHandler<Kind> };

function artifactSaver({ store }: Infrastructure, jobId: string): DeviceJobContext['saveArtifact'] {
  let bytesSaved = 0;
  return async (name, bytes) => {
    if (bytesSaved + bytes.length > MAX_ARTIFACT_MEGABYTES * 1024 ** 2) {
      const message = `${name} takes this run's files past ${MAX_ARTIFACT_MEGABYTES} MB. Take fewer screenshots and recordings, or split the run.`;
      throw new MaestroSmithError('PAYLOAD_TOO_LARGE', message);
    }
    bytesSaved += bytes.length;
    const contentType = CONTENT_TYPES[path.extname(name)] ?? 'application/octet-stream';
    await retryWhileStoreDown(store, () => store.artifacts.save(jobId, name, contentType, bytes));
  };
}

/** Gives a handler what every job on a device needs: a deadline, a place for files, and no second run. */
export function onDevice<Kind extends DeviceJobKind>(
  infrastructure: Infrastructure,
  handler: DeviceHandler<Kind>,
  { device, shutdown }: { device: string; shutdown: AbortSignal },
): Handler<Kind> {
  return async (job, context) => {
    let progressSaved = Promise.resolve();
    function setProgress(progress: Progress): void {
      progressSaved = progressSaved
        .then(() => infrastructure.store.jobs.setProgress(job.id, progress))
        .catch((error: unknown) => context.logger.warn({ err: error }, 'progress not recorded'));
    }
    const saveArtifact = artifactSaver(infrastructure, job.id);
    return withinLimits(infrastructure, { job, context, shutdown }, (limits) =>
      handler(job, { ...context, ...limits, device, saveArtifact, setProgress }),
    ).finally(() => progressSaved);
  };
}
