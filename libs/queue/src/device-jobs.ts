import path from 'node:path';
import { type DeviceJobKind, MaestroSmithError, type Progress } from '@maestrosmith/contracts';
import type { ClaimedJob } from '@maestrosmith/store';
import type { Backbone } from './backbone.ts';
import type { Handler, JobContext, Outcome } from './worker.ts';

const MAX_ARTIFACT_MEGABYTES = 200;
const CONTENT_TYPES: Record<string, string | undefined> = {
  '.png': 'image/png',
  '.mp4': 'video/mp4',
  '.json': 'application/json',
};

export interface DeviceJobContext extends JobContext {
  /** Fires when the job is cancelled, when it passes its deadline, and when the runner shuts down. */
  signal: AbortSignal;
  /** Why the signal fired, unless the job was cancelled. The job fails with this. */
  stoppedBy(): MaestroSmithError | undefined;
  device: string;
  /** Await this before anything acts on the app. From then on the job is never started again. */
  touchApp(): Promise<void>;
  saveArtifact(name: string, bytes: Uint8Array): Promise<void>;
  /** Records how far the job is. It never fails the job. */
  setProgress(progress: Progress): void;
}

export type DeviceHandler<Kind extends DeviceJobKind> = (
  job: ClaimedJob<Kind>,
  context: DeviceJobContext,
) => Promise<Outcome<Kind>>;
export type DeviceHandlers = { [Kind in DeviceJobKind]: DeviceHandler<Kind> };

function artifactSaver({ store }: Backbone, jobId: string): DeviceJobContext['saveArtifact'] {
  let bytesSaved = 0;
  return async (name, bytes) => {
    if (bytesSaved + bytes.length > MAX_ARTIFACT_MEGABYTES * 1024 ** 2) {
      const message = `${name} takes this run's files past ${MAX_ARTIFACT_MEGABYTES} MB. Take fewer screenshots and recordings, or split the run.`;
      throw new MaestroSmithError('PAYLOAD_TOO_LARGE', message);
    }
    bytesSaved += bytes.length;
    await store.artifacts.save(jobId, name, CONTENT_TYPES[path.extname(name)] ?? 'application/octet-stream', bytes);
  };
}

/** Gives a handler what every job on a device needs: a deadline, a place for files, and no second run. */
export function onDevice<Kind extends DeviceJobKind>(
  backbone: Backbone,
  handler: DeviceHandler<Kind>,
  { device, shutdown }: { device: string; shutdown: AbortSignal },
): Handler<Kind> {
  const { store, settings, now } = backbone;
  const seconds = settings.MAESTROSMITH_RUN_TIMEOUT_SECONDS;

  return async (job, context) => {
    const controller = new AbortController();
    const stop = (reason?: MaestroSmithError): void => controller.abort(reason);
    const stoppedBy = (): MaestroSmithError | undefined =>
      controller.signal.reason instanceof MaestroSmithError ? controller.signal.reason : undefined;
    const onShutdown = (): void => {
      const message = `The run was stopped because its device-runner shut down. It was not run again, as its steps may have had their effect. Check the app's state, and then send it again.`;
      stop(new MaestroSmithError('RUN_INTERRUPTED', message));
    };
    const deadline = setTimeout(() => {
      const message = `The run was stopped at its deadline of ${seconds} s. Split it, or raise MAESTROSMITH_RUN_TIMEOUT_SECONDS.`;
      stop(new MaestroSmithError('RUN_TIMEOUT', message));
    }, seconds * 1000);
    shutdown.addEventListener('abort', onShutdown);
    context.signal.addEventListener('abort', () => stop());

    let touched: Promise<boolean> | undefined;
    let progressSaved = Promise.resolve();
    try {
      const outcome = await handler(job, {
        ...context,
        signal: controller.signal,
        stoppedBy,
        device,
        async touchApp() {
          if (await (touched ??= store.jobs.touch(job.id, now()))) return;
          const message = 'The job had ended, or two runners took it at once. Send it again.';
          throw new MaestroSmithError('RUN_INTERRUPTED', message);
        },
        saveArtifact: artifactSaver(backbone, job.id),
        setProgress(progress) {
          progressSaved = progressSaved
            .then(() => store.jobs.setProgress(job.id, progress))
            .catch((error: unknown) => context.logger.warn({ err: error }, 'progress not recorded'));
        },
      });
      return 'error' in outcome ? { ...outcome, error: stoppedBy() ?? outcome.error } : outcome;
    } catch (error) {
      throw stoppedBy() ?? error;
    } finally {
      clearTimeout(deadline);
      shutdown.removeEventListener('abort', onShutdown);
      await progressSaved;
    }
  };
}
