import type { AppInput, ServiceJobKind } from '@maestrosmith/contracts';
import type { AppAccess } from '@maestrosmith/runtime';
import type { ClaimedJob } from '@maestrosmith/store';
import type { Backbone } from '../backbone.ts';
import { ChildJobs } from './child-jobs.ts';
import { withinLimits } from '../jobs/job-limits.ts';
import { holdLease, jobLease } from '../jobs/lease.ts';
import { remoteApp } from './remote-app.ts';
import type { Handler, JobContext, Outcome } from '../jobs/worker.ts';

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
  backbone: Backbone,
  handler: ParentHandler<Kind>,
  shutdown: AbortSignal,
): Handler<Kind> {
  return async (job, context) => {
    const lease = await holdLease(backbone.store, jobLease(job.id), context.logger);
    try {
      return await withinLimits(backbone, { job, context, shutdown }, async (limits) => {
        const children = new ChildJobs(backbone, job, { ...context, ...limits });
        const outcome = await handler(job, {
          ...context,
          signal: limits.signal,
          children,
          reach: (app) => remoteApp(backbone, children, app),
          say: (message) => context.emit({ type: 'progress', message, at: backbone.now().toISOString() }),
        });
        // What a handler concluded from an app that stopped answering is no result.
        limits.signal.throwIfAborted();
        return outcome;
      });
    } finally {
      await backbone.board.cancelChildren(job.id).finally(() => lease.close());
    }
  };
}
