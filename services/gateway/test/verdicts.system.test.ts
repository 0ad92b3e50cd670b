import { readFileSync } from 'node:fs';
import { openEmbeddedDatabase } from '@maestrosmith/store';
import { Deployment, lacks, STORES } from '@maestrosmith/testing/deployment';
import { strFromU8, unzipSync } from 'fflate';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { batchesOn } from './batch-kit.ts';

type Row = Record<string, string>;
/**
 * Rows that a version with no verdicts stored: a verified flow (V), one from a description, one whose marker was edited
 * away (E), and a batch of V, an unresolved case (U), a plain one (D) and E.
 */
const OLD: Record<string, Row[]> = JSON.parse(
  readFileSync(new URL('fixtures/record-before-verdicts.json', import.meta.url), 'utf8'),
);
const BATCH = OLD.Batch![0]!.id!;

async function putOldRecord(url: string) {
  const database = new pg.Client(url);
  await database.connect();
  for (const [table, rows] of Object.entries(OLD))
    for (const row of rows) {
      const now = new Date().toISOString();
      const fresh = {
        ...row,
        // Else the jobs would expire.
        ...(row.finishedAt && { createdAt: now, finishedAt: now }),
        // Whatever the engine's signature is now, this digest is not of it.
        ...(row.made && { made: row.made.replace('"inputs":"', '"inputs":"0') }),
      };
      const columns = Object.keys(fresh)
        .map((name) => `"${name}"`)
        .join(', ');
      const insert = `INSERT INTO "${table}" (${columns}) SELECT ${columns} FROM json_populate_record(NULL::"${table}", $1)`;
      await database.query(insert, [JSON.stringify(fresh)]);
    }
  await database.query(`
    ALTER TABLE "Project" DROP COLUMN "stepBook";
    ALTER TABLE "Batch" DROP COLUMN "stepBook";
    DROP INDEX "ModelCall_projectId_requestDigest_idx";
    DROP TABLE "GreenRecord";
    DELETE FROM _prisma_migrations WHERE migration_name ~ '_(batch_verdicts|step_book|green_records)$'`);
  await database.end();
}

for (const stores of STORES)
  describe.skipIf(lacks(stores))(`a record with no verdicts, on the ${stores} stores`, () => {
    let system: Deployment;
    const { get, jobOf, results, retry, run } = batchesOn(() => system);
    const verdictsOf = (list: { verdict: string }[]) => list.map(({ verdict }) => verdict);

    beforeAll(async () => {
      system = await Deployment.start(stores);
      await system.stopAll();
      const embedded = stores === 'embedded' ? await openEmbeddedDatabase(system.dataDir) : undefined;
      await putOldRecord(embedded?.url ?? system.env.DATABASE_URL!).finally(() => embedded?.close());
      await system.startAll();
    });
    afterAll(() => system.close());

    it('has an empty step book', async () => {
      expect(await get('/maestro/step-book?projectId=old')).toEqual({ data: {} });
    });

    it('has them in its jobs, batches and scripts', async () => {
      const jobs = (await get('/jobs?projectId=old&kind=generate')).data.toSorted((a: Row, b: Row) =>
        a.id!.localeCompare(b.id!),
      );
      expect(jobs.map(({ result }: { result: object }) => result)).toMatchObject([
        { verdict: 'verified', mismatches: [], steps: [{ verdict: 'verified' }] },
        { verdict: 'unproven', warnings: [expect.stringContaining('unproven'), expect.any(String)] },
        { verdict: 'unproven' },
      ]);
      expect((await jobOf(BATCH)).result).toMatchObject({
        total: 4,
        verdicts: { verified: 1, mismatch: 0, unproven: 1, draft: 2 },
      });
      expect(verdictsOf(await results(BATCH))).toEqual(['verified', 'unproven', 'draft', 'draft']);
      expect(verdictsOf((await get('/maestro/scripts?projectId=old&testCaseId=E')).data)).toEqual([
        'draft',
        'unproven',
      ]);
      const listed = (await get('/maestro/flows?projectId=old')).data;
      expect(verdictsOf(listed)).toEqual(['verified', 'unproven', 'draft', 'draft', 'unproven']);
      const details = await Promise.all(listed.map(({ id }: Row) => get(`/maestro/flows/${id}`)));
      expect(details.map(({ data }) => [data.verdict, data.notes.unresolved.length])).toEqual(
        listed.map(({ verdict, unresolved }: Row) => [verdict, unresolved]),
      );
      const zip = await fetch(`${system.url}/api/maestro/batches/${BATCH}/workspace.zip`, {
        headers: { authorization: `Bearer ${system.env.MAESTROSMITH_TOKEN}` },
      });
      const summary = unzipSync(new Uint8Array(await zip.arrayBuffer()))['SUMMARY.md']!;
      expect(strFromU8(summary)).toContain('Verified: 1. Mismatch: 0. Unproven: 1. Draft: 2.');
    });

    it('keeps a verified script that was edited, as a draft', async () => {
      const { id, code } = OLD.Script!.find(({ testCaseId }) => testCaseId === 'V')!;
      const saved = (await system.call(`POST /api/maestro/flows/${id}/versions`, { code: `${code}- back\n` })).body
        .data;
      expect((await get(`/maestro/flows/${saved.id}`)).data).toMatchObject({
        verdict: 'draft',
        steps: [{ verdict: 'draft' }],
      });
      expect((await get(`/maestro/scripts/${id}`)).data.verdict).toBe('verified');
      const batch = await run('old', [JSON.parse(OLD.BatchCase!.find(({ lineage }) => lineage === 'case:V')!.input!)]);
      expect(batch.result).toMatchObject({ kept: 1, verdicts: { verified: 0, draft: 1 } });
      expect(await results(batch.id)).toMatchObject([{ yaml: saved.code, verdict: 'draft', verified: false }]);
    });

    it('looks at the cases of such a batch again in its retry', async () => {
      const { id } = await retry(BATCH);
      expect((await results(id))[0]).toMatchObject({ status: 'kept', verdict: 'draft' });
    });
  });
