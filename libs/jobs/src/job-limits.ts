import { setMaxListeners } from 'node:events';
import { type JobKind, MaestroSmithError } from '@maestrosmith/contracts';
import type { ClaimedJob } from '@maestrosmith/store';
import type { Infrastructure } from './infrastructure.ts';
import type { JobContext, Outcome } from './job-worker.ts';
import { cutOffMessage, deadlineError } from './recovery/cut-off.ts';

/** Leaves a job that has to be stopped the time to report, before the process must exit. */
const SHUTDOWN_GRACE_MS = 10_000;

export interface Limits {
  /** Fires when the job is cancelled, when it passes its deadline, and when its worker shuts down. */
  signal: AbortSignal;
  /** Why the signal fired, unless the job was cancelled. The job fails with this. */
  stoppedBy(): MaestroSmithError | undefined;
  /** Await this before anything acts on the app. From then on the job is never started again. */
  touchApp(): Promise<void>;
}

/** Stops the jobs that are still in hand some time after their worker began to close. */
export class Shutdown {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;

  constructor() {
    setMaxListeners(0, this.signal);
  }

  async during(closing: () => Promise<unknown>): Promise<void> {
    const grace = setTimeout(() => this.controller.abort(), SHUTDOWN_GRACE_MS);
    await closing().finally(() => clearTimeout(grace));
  }
}

/** Gives work what every job that acts on an app needs: a deadline, and no second start. */
export async function withinLimits<Kind extends JobKind>(
  { store, settings, now }: Infrastructure,
  { job, context, shutdown }: { job: ClaimedJob<Kind>; context: JobContext; shutdown: AbortSignal },
  work: (limits: Limits) => Promise<Outcome<Kind>>,
): Promise<Outcome<Kind>> {
  const seconds = settings.MAESTROSMITH_RUN_TIMEOUT_SECONDS;
  const controller = new AbortController();
  const stoppedBy = (): MaestroSmithError | undefined =>
    controller.signal.reason instanceof MaestroSmithError ? controller.signal.reason : undefined;
  const onShutdown = (): void =>
    controller.abort(new MaestroSmithError('RUN_INTERRUPTED', cutOffMessage(job, 'stopped', 'shut down')));
  const deadline = setTimeout(() => controller.abort(deadlineError(seconds)), seconds * 1000);
  shutdown.addEventListener('abort', onShutdown);
  context.signal.addEventListener('abort', () => controller.abort());
  if (context.signal.aborted) controller.abort();

  let touched: Promise<boolean> | undefined;
  async function touchApp(): Promise<void> {
    if (await (touched ??= store.jobs.touch(job.id, now()))) return;
    throw new MaestroSmithError('RUN_INTERRUPTED', 'The job had ended, or two workers took it at once. Send it again.');
  }
  try {
    const outcome = await work({ signal: controller.signal, stoppedBy, touchApp });
    return 'error' in outcome ? { ...outcome, error: stoppedBy() ?? outcome.error } : outcome;
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    throw stoppedBy() ?? new MaestroSmithError('JOB_CANCELLED', 'The job was cancelled.');
  } finally {
    clearTimeout(deadline);
    shutdown.removeEventListener('abort', onShutdown);
  }
}
