import type { Job, Page, PageRequest } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import { toJob } from '../jobs/jobs.ts';

/** Jobs on a device are told by `device`, and the others by their kind. */
export interface FailureFilter extends PageRequest {
  projectId?: string;
  kinds?: string[];
  device?: string;
}

export interface EndedRun {
  id: string;
  at: string;
  passed: number;
  failed: number;
}

const RETRY_PREFIX = 'retry:';

export class JobOverview {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** The idempotency key of the first job that tries this one again. It ties the two together. */
  retryKey(id: string): string {
    return RETRY_PREFIX + id;
  }

  async retryOf({ id, projectId }: { id: string; projectId: string }): Promise<{ id: string; status: string } | null> {
    const where = { projectId_idempotencyKey: { projectId, idempotencyKey: this.retryKey(id) } };
    return this.db.job.findUnique({ where, select: { id: true, status: true } });
  }

  /** The jobs that failed, wholly or in part, and that nobody has tried again, newest first. */
  async failures({ projectId, kinds, device, limit, offset }: FailureFilter): Promise<Page<Job>> {
    const [{ ids, total } = { ids: [], total: 0 }] = await this.db.$queryRaw<{ ids: string[]; total: number }[]>`
      WITH failed AS (
        SELECT id, "createdAt" FROM "Job" job
        WHERE (status = 'failed' OR status = 'succeeded' AND (progress::json ->> 'failed')::int > 0) AND "parentId" IS NULL
          AND (${projectId ?? null}::text IS NULL OR "projectId" = ${projectId ?? null})
          AND (${device ?? null}::text IS NULL OR device = ${device ?? null})
          AND (${kinds === undefined} OR kind = ANY(${kinds ?? []}::text[]))
          AND NOT EXISTS (
            SELECT FROM "Job" WHERE "projectId" = job."projectId" AND "idempotencyKey" = ${RETRY_PREFIX} || job.id
          )
      )
      SELECT ARRAY(SELECT id FROM failed ORDER BY "createdAt" DESC, id DESC LIMIT ${limit} OFFSET ${offset}) AS ids,
        (SELECT count(*)::int FROM failed) AS total`;
    const rows = await this.db.job.findMany({
      where: { id: { in: ids } },
      omit: { input: true, result: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    });
    return { data: rows.map((row) => toJob({ ...row, result: null })), total };
  }

  /** How many jobs of each queue wait or run. A queue's own counts include the tickets of cancelled jobs. */
  openByQueue(): Promise<{ queue: string; waiting: number; active: number }[]> {
    return this.db.$queryRaw`
      SELECT queue, count(*) FILTER (WHERE status = 'queued')::int AS waiting,
        count(*) FILTER (WHERE status = 'running')::int AS active
      FROM "Job" WHERE status IN ('queued', 'running') GROUP BY queue`;
  }

  /** What these jobs were asked to do, leaving out requests of more than `maxBytes`. */
  async inputs(ids: string[], maxBytes: number): Promise<Map<string, unknown>> {
    if (ids.length === 0) return new Map();
    const rows = await this.db.$queryRaw<{ id: string; input: string }[]>`
      SELECT id, input FROM "Job" WHERE id = ANY(${ids}::text[]) AND octet_length(input) <= ${maxBytes}`;
    return new Map(rows.map(({ id, input }) => [id, JSON.parse(input)]));
  }

  /** The latest runs in which a flow passed or failed. Those that are parts of a heal try out fixes, and do not count. */
  async endedRuns(projectId: string, limit: number): Promise<EndedRun[]> {
    // As one text, since a thousand rows cost several times as much to carry.
    const [{ runs } = { runs: null }] = await this.db.$queryRaw<{ runs: string | null }[]>`
      SELECT json_agg(json_build_array(id, extract(epoch FROM "createdAt") * 1000, progress::json))::text AS runs FROM (
        SELECT id, "createdAt", progress FROM "Job"
        WHERE "projectId" = ${projectId} AND kind = 'run' AND "parentId" IS NULL AND status IN ('succeeded', 'failed')
        ORDER BY "createdAt" DESC LIMIT ${limit}
      ) AS latest`;
    const rows = JSON.parse(runs ?? '[]') as [string, number, { succeeded: number; failed: number } | null][];
    return rows
      .map(([id, at, counts]) => ({
        id,
        at: new Date(at).toISOString(),
        passed: counts?.succeeded ?? 0,
        failed: counts?.failed ?? 0,
      }))
      .filter(({ passed, failed }) => passed + failed > 0);
  }
}
