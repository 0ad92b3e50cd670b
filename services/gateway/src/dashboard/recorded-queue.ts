import { randomUUID } from 'node:crypto';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import type { JobCounts, JobStatus, QueueJob } from '@bull-board/api/typings/app';
import type { JobSummary } from '@maestrosmith/contracts';
import type { Job as BullJob } from 'bullmq';
import type { GatewayContext } from '../context.ts';
import type { KnownQueue } from './queues.ts';
import { retryJob } from './retry.ts';

/** Bull Board does not say who asks, and a job with no user is the token's. */
const BOARD_USER = 'queue-board';

type FailedJob = Omit<JobSummary, 'title'>;

function asBullJob(context: GatewayContext, job: FailedJob): BullJob {
  const { id, kind, projectId, requestId, createdAt, startedAt, finishedAt, error } = job;
  const shown: Pick<QueueJob, 'opts' | 'getState' | 'retry' | 'toJSON'> = {
    opts: {},
    getState: async () => 'failed',
    retry: async () => void (await retryJob(context, id, { requestId: randomUUID(), userId: BOARD_USER })),
    toJSON: () => ({
      id,
      name: kind,
      data: { jobId: id, projectId, requestId },
      opts: {},
      progress: 0,
      attemptsMade: 1,
      timestamp: Date.parse(createdAt),
      processedOn: Date.parse(startedAt ?? createdAt),
      finishedOn: Date.parse(finishedAt ?? createdAt),
      failedReason: error ? `${error.code}: ${error.message}` : 'Failed',
      stacktrace: [],
      returnvalue: null,
    }),
  };
  return shown as BullJob;
}

/**
 * A queue as Bull Board shows it. A job that fails is ended in the record and its ticket is done with, so BullMQ knows
 * of no failure. The failed jobs here are the record's, and a retry goes through the record.
 */
export class RecordedQueue extends BullMQAdapter {
  private readonly context: GatewayContext;
  private readonly jobs: KnownQueue['jobs'];

  constructor(context: GatewayContext, { queue, label, service, jobs }: KnownQueue) {
    super(queue, {
      displayName: label,
      description: `Served by the ${service}`,
      externalJobUrl: ({ data }) => ({
        displayText: 'Open in MaestroSmith',
        href: `/jobs/${encodeURIComponent((data as { jobId: string }).jobId)}`,
      }),
    });
    this.context = context;
    this.jobs = jobs;
  }

  override getJobStatuses(): JobStatus[] {
    return ['active', 'waiting', 'delayed', 'failed'];
  }

  override async getJobCounts(): Promise<JobCounts> {
    const { total } = await this.context.store.overview.jobs.failures({ ...this.jobs, limit: 0, offset: 0 });
    return { ...(await super.getJobCounts()), failed: total };
  }

  override async getJobs(statuses: JobStatus[], start = 0, end = start): Promise<BullJob[]> {
    const others = statuses.filter((status) => status !== 'failed');
    const open = others.length > 0 ? await super.getJobs(others, start, end) : [];
    if (others.length === statuses.length) return open;
    const page = { limit: end - start + 1, offset: start };
    const { data } = await this.context.store.overview.jobs.failures({ ...this.jobs, ...page });
    return [...open, ...data.map((job) => asBullJob(this.context, job))];
  }

  override async getJob(id: string): Promise<BullJob | undefined> {
    const job = await this.context.store.jobs.get(id);
    const failed = job?.status === 'failed' || (job?.status === 'succeeded' && job.progress.failed > 0);
    return failed ? asBullJob(this.context, job) : super.getJob(id);
  }
}
