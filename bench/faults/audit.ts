import pg from 'pg';
import type { World } from './workload.ts';

interface JobRow {
  id: string;
  key: string;
  kind: string;
  status: string;
  code: string | null;
  attempts: number;
  scripts: number;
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
      SELECT id, "idempotencyKey" AS key, kind, status, error::json->>'code' AS code, attempts,
        (SELECT count(*)::int FROM "Script" WHERE "jobId" = job.id) AS scripts
      FROM "Job" job WHERE "idempotencyKey" IS NOT NULL`);
    const count = async (sql: string): Promise<number> => (await client.query(sql)).rows.length;
    const ids = new Set(jobs.map(({ id }) => id));
    const among = (kind: string | undefined, test: (job: JobRow) => boolean): number =>
      jobs.filter((job) => (kind ?? job.kind) === job.kind && test(job)).length;
    const breaches = {
      'Accepted jobs that are lost': [...accepted.values()].filter((id) => !ids.has(id)).length,
      'Jobs left waiting': among(undefined, ({ status }) => status === 'queued' || status === 'running'),
      'Jobs failed by a fault of ours': among(undefined, ({ code }) => code !== null && !FAIR_FAILURES.has(code)),
      'Cases failed by a fault of ours': await count(`SELECT FROM "BatchCase" WHERE error LIKE '%INTERNAL_ERROR%'`),
      'Scripts missing, or stored for a failed job':
        among('generate', ({ status, scripts }) => scripts !== Number(status === 'succeeded')) +
        (await count(`SELECT FROM "BatchCase" WHERE (status = 'generated') <> ("scriptId" IS NOT NULL)`)),
      'Scripts or registries stored twice':
        (await count('SELECT FROM "Script" WHERE version > 1')) +
        (await count('SELECT FROM "RegistryVersion" OFFSET 1')),
      'Runs that paid twice': [...payments.values()].filter((times) => times > 1).length,
      'Runs that passed without paying': among(
        'run',
        ({ status, key }) => status === 'succeeded' && !payments.has(key),
      ),
      'Jobs with no webhook': among(undefined, ({ id }) => !notified.has(id)),
    };
    return { jobs, breaches };
  } finally {
    await client.end();
  }
}
