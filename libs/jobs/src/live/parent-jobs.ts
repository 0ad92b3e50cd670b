import type { AppInput, ServiceJobKind } from '@maestrosmith/contracts';
import { holdLease, jobLease } from '@maestrosmith/queue';
import type { AppAccess } from '@maestrosmith/runtime';
import { type ClaimedJob, retryWhileStoreDown } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';
import { withinLimits } from '../job-limits.ts';
import type { Handler, JobContext, Outcome } from '../job-worker.ts';
import { ChildJobs } from './child-jobs.ts';
import { remoteApp } from './remote-app.ts';

export interface ParentJobContext extends JobContext {
  children: ChildJobs;
  reach(app: AppInput): AppAccess;
  say(message: string): void;
}

export type ParentHandler<Kind extends ServiceJobKind> = (
  job: ClaimedJob<Kind>,
  context: ParentJobContext,
) => Promise<Outcome<Kind>>;

/** Lets a handler act on an app through jobs on its device, none of which outlives it. */
export function withChildren<Kind extends ServiceJobKind>(
  infrastructure: Infrastructure,
  handler: ParentHandler<Kind>,
  shutdown: AbortSignal,
): Handler<Kind> {
  return async (job, context) => {
    const lease = await holdLease(infrastructure, jobLease(job.id), context.logger);
    try {
      return await withinLimits(infrastructure, { job, context, shutdown }, async (limits) => {
        const children = new ChildJobs(infrastructure, job, { ...context, ...limits });
        const outcome = await handler(job, {
          ...context,
          signal: limits.signal,
          children,
          reach: (app) => remoteApp(infrastructure, children, app),
          say: (message) => context.emit({ type: 'progress', message, at: infrastructure.now().toISOString() }),
        });
        // What a handler concluded from an app that stopped answering is no result.
        limits.signal.throwIfAborted();
        return outcome;
      });
    } finally {
      await retryWhileStoreDown(infrastructure.store, () => infrastructure.board.cancelChildren(job.id)).finally(() =>
        lease.close(),
      );
    }
  };
}
