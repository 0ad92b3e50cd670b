import { readdirSync, readFileSync } from 'node:fs';
import { installedPath, openEmbeddedDatabase } from '@maestrosmith/store';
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

/** The last migrations of the first version, and of the last with no table of flows. */
const FIRST_VERSION = '20261225122102_operations';
const BEFORE_FLOWS = '20261231115500_registry_turns';

const script = (id: string, lineage: string, name: string, second: number, more = {}) => ({
  id,
  projectId: 'twins',
  lineage,
  version: 1,
  name,
  engine: 'rules',
  jobId: `job${second}`,
  createdAt: new Date(second * 1000).toISOString(),
  code: `appId: a.b\n---\n- tapOn: ${id}\n`,
  ...more,
});
const TWINS = {
  Project: [{ id: 'twins' }],
  Script: [
    script('pay1', 'case:1', 'pay.yaml', 1),
    script('pay2', 'case:2', 'pay.yaml', 2),
    script('other', 'case:3', 'pay_2.yaml', 3),
    script('pay3', 'text:a', 'Pay.yaml', 4, { engine: 'manual' }),
    script('healed', 'case:2', 'pay.yaml', 5, { version: 2, edited: true, jobId: 'heal:pay2' }),
    script('login1', 'case:4', 'login.yaml', 6),
    script('login2', 'case:5', 'login.yaml', 7),
    script('caller', 'text:b', 'caller.yaml', 8, {
      engine: 'manual',
      code: 'appId: a.b\n---\n- runFlow: login.yaml\n',
    }),
  ],
} as unknown as Record<string, Row[]>;

async function insertAll(database: pg.Client, tables: Record<string, Row[]>) {
  for (const [table, rows] of Object.entries(tables))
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
}

async function putOldRecord(url: string) {
  const database = new pg.Client(url);
  await database.connect();
  const { rows } = await database.query(
    `SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename !~ '^_'`,
  );
  await database.query(`DROP TABLE ${rows.map(({ tablename }) => `"${tablename}"`).join(', ')} CASCADE`);
  await database.query('DELETE FROM _prisma_migrations WHERE migration_name > $1', [BEFORE_FLOWS]);
  for (const name of readdirSync(installedPath('prisma', 'migrations'))
    .sort()
    .filter((each) => each <= BEFORE_FLOWS)) {
    await database.query(readFileSync(installedPath('prisma', 'migrations', name, 'migration.sql'), 'utf8'));
    if (name === FIRST_VERSION) await insertAll(database, OLD);
  }
  await insertAll(database, TWINS);
  await database.end();
}

for (const stores of STORES)
  describe.skipIf(lacks(stores))(`a record of earlier versions, on the ${stores} stores`, () => {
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

    it('gives namesakes names of their own, and leaves a name that is called with the flow that the call reached', async () => {
      const listed = (await get('/maestro/flows?projectId=twins')).data;
      expect(Object.fromEntries(listed.map(({ id, name, standing }: Row) => [id, `${name} ${standing}`]))).toEqual({
        pay1: 'pay.yaml draft',
        other: 'pay_2.yaml draft',
        healed: 'pay_3.yaml healed',
        pay3: 'Pay_4.yaml edited',
        login2: 'login.yaml draft',
        login1: 'login_2.yaml draft',
        caller: 'caller.yaml edited',
      });
      expect((await get('/maestro/flows/healed')).data.versions).toHaveLength(2);
      const { files } = (await get('/maestro/suite?projectId=twins')).data;
      expect(listed.map(({ name }: Row) => name in files)).not.toContain(false);
    });

    it('has verdicts in its jobs, batches and scripts', async () => {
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

    it('finds the flow of each earlier request again', async () => {
      const before = (await get('/maestro/flows?projectId=old')).total;
      for (const { input } of OLD.Job!.filter(({ kind }) => kind === 'generate')) {
        const { target: _target, ...request } = JSON.parse(input!);
        expect((await system.call('POST /api/maestro/generate', request)).status).toBe(200);
      }
      expect((await get('/maestro/flows?projectId=old')).total).toBe(before);
    });
  });
