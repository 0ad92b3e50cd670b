import pg from 'pg';
import { MARKS, type Sort, type World } from './workload.ts';

interface JobRow {
  id: string;
  key: string;
  sort: Sort;
  status: string;
  code: string | null;
  attempts: number;
  scripts: number;
  verdict: string | null;
  review: string | null;
  /** The newest version of the flow that it was about. */
  newest: { code: string; version: number; verified: boolean } | null;
}

/** What the outside world's own faults, or a lost runner, may fail a job with. */
const FAIR_FAILURES = new Set(['EXTERNAL_SERVICE_ERROR', 'SYNC_FAILED', 'RUN_INTERRUPTED']);

/** Reads the record directly, and counts the breaches of each promise. */
export async function audit(
  databaseUrl: string,
  accepted: Map<string, string>,
  { payments, notified }: World,
): Promise<{ jobs: JobRow[]; breaches: Record<string, number> }> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    const { rows: jobs } = await client.query<JobRow>(`
      SELECT id, "idempotencyKey" AS key, split_part("idempotencyKey", '-', 1) AS sort, status,
        error::json->>'code' AS code, attempts, result::json->>'verdict' AS verdict, result::json->>'review' AS review,
        (
          SELECT json_build_object(
            'code', newest.code, 'version', newest.version,
            'verified', NOT newest.edited AND newest.made::json->'flow'->>'verdict' = 'verified'
          )
          FROM "Script" script JOIN "Flow" flow USING ("projectId", lineage) JOIN "Script" newest ON newest.id = flow."newestId"
          WHERE script.id = job.result::json->>'scriptId'
        ) AS newest,
        (SELECT count(*)::int FROM "Script" WHERE "jobId" = job.id) AS scripts
      FROM "Job" job WHERE "idempotencyKey" IS NOT NULL AND "parentId" IS NULL`);
    const count = async (sql: string): Promise<number> => (await client.query(sql)).rows.length;
    const ids = new Set(jobs.map(({ id }) => id));
    const among = (sort: Sort | undefined, test: (job: JobRow) => boolean): number =>
      jobs.filter((job) => (sort ?? job.sort) === job.sort && test(job)).length;
    const succeeded = (sort: Sort, test: (job: JobRow) => boolean = () => true): number =>
      among(sort, (job) => job.status === 'succeeded' && test(job));
    const isMiscounted = ({ status, scripts }: JobRow): boolean => scripts !== Number(status === 'succeeded');
    const breaches = {
      'Accepted jobs that are lost': [...accepted.values()].filter((id) => !ids.has(id)).length,
      'Jobs left waiting': among(undefined, ({ status }) => status === 'queued' || status === 'running'),
      'Jobs failed by a fault of ours': among(undefined, ({ code }) => code !== null && !FAIR_FAILURES.has(code)),
      'Cases failed by a fault of ours': await count(`SELECT FROM "BatchCase" WHERE error LIKE '%INTERNAL_ERROR%'`),
      'Scripts missing, or stored for a failed job':
        among('generate', isMiscounted) +
        among('edit', isMiscounted) +
        among('verify', ({ status, scripts }) => status !== 'succeeded' && scripts > 0) +
        (await count(`SELECT FROM "BatchCase" WHERE (status = 'generated') <> ("scriptId" IS NOT NULL)`)),
      'Scripts or registries stored twice':
        (await count(`SELECT FROM "Script" WHERE version > 1 AND "testCaseId" LIKE 'job%'`)) +
        (await count('SELECT FROM "RegistryVersion" OFFSET 1')),
      'Runs that paid twice': [...payments.values()].filter((times) => times > 1).length,
      'Runs that passed without paying': among(
        'run',
        ({ status, key }) => status === 'succeeded' && !payments.has(key),
      ),
      'Verifications or heals with a wrong verdict':
        succeeded('verify', ({ verdict }) => verdict !== 'verified') +
        succeeded('heal', ({ verdict }) => verdict !== 'healed'),
      'Verified flows that are lost': succeeded('verify', ({ newest }) => !newest?.verified),
      'Edits that are lost': succeeded('edit', ({ newest }) => !newest?.code.includes(MARKS.edit)),
      'Approved heals that are lost, or stored twice': succeeded(
        'heal',
        ({ review, newest }) => review !== 'approved' || newest?.version !== 2 || !newest.code.includes(MARKS.heal),
      ),
      'Sorts of job that never succeeded': [...new Set(jobs.map(({ sort }) => sort))].filter(
        (sort) => succeeded(sort) === 0,
      ).length,
      'Jobs with no webhook': among(undefined, ({ id }) => !notified.has(id)),
    };
    return { jobs, breaches };
  } finally {
    await client.end();
  }
}
