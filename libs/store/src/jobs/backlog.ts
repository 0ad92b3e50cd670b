import type { Database } from '../database.ts';
import { SPREAD } from './spread.ts';

export interface UnheldJob {
  id: string;
  kind: string;
  requestId: string;
}

export interface QueueLoad {
  /** Devices count as `web` or `phones`. */
  queue: string;
  status: string;
  count: number;
  oldestSeconds: number;
}

/** What the record says is still to be done. */
export class Backlog {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The open jobs of a queue that no living worker has in hand, oldest first. */
  unheld(queue: string, olderThanSeconds: number, limit: number): Promise<UnheldJob[]> {
    return this.db.$queryRaw`
      SELECT id, kind, "requestId" FROM "Job" job
      WHERE status IN ('queued', 'running') AND queue = ${queue}
        AND "createdAt" < now() - make_interval(secs => ${olderThanSeconds})
        AND NOT EXISTS (SELECT FROM "WorkerLease" WHERE id = job.holder AND "expiresAt" > now())
      ORDER BY "createdAt" LIMIT ${limit}`;
  }

  async isHeld(jobId: string): Promise<boolean> {
    const rows = await this.db.$queryRaw<unknown[]>`
      SELECT 1 FROM "Job" job JOIN "WorkerLease" lease ON lease.id = job.holder
      WHERE job.id = ${jobId} AND lease."expiresAt" > now()`;
    return rows.length > 0;
  }

  async overdue(before: { job: Date; batch: Date }): Promise<string[]> {
    const where = {
      status: { in: ['queued', 'running'] },
      createdAt: { lt: before.job },
      OR: [{ kind: { not: 'batch' } }, { createdAt: { lt: before.batch } }],
    };
    return (await this.db.job.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  load(): Promise<QueueLoad[]> {
    return this.db.$queryRaw`
      SELECT queue, status, count(*)::int, extract(epoch FROM now() - min(since))::float8 AS "oldestSeconds" FROM (
        SELECT CASE WHEN device IS NULL THEN queue WHEN device = 'web' THEN 'web' ELSE 'phones' END AS queue,
          status, "createdAt" AS since
        FROM "Job" WHERE status IN ('queued', 'running') AND queue IS DISTINCT FROM ${SPREAD}
        UNION ALL
        SELECT 'cases', 'queued', job."createdAt" FROM "Job" job JOIN "BatchCase" ON "batchId" = job.id
        WHERE job.status IN ('queued', 'running') AND "BatchCase".status = 'pending'
      ) open GROUP BY queue, status`;
  }
}
