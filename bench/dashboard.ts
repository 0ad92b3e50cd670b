// Opens the dashboard's lists in Chromium, on a full record and on one with a single page of rows.
// With --servers the stores are Redis and PostgreSQL, and otherwise the embedded ones.
import { loadavg } from 'node:os';
import { openEmbeddedDatabase } from '@maestrosmith/store';
import { BANK_REGISTRY, LOGIN_CASE } from '@maestrosmith/testing/bank';
import { ChangingSite } from '@maestrosmith/testing/changing-site';
import { ownDatabases } from '@maestrosmith/testing/databases';
import { Deployment, TOKEN } from '@maestrosmith/testing/deployment';
import { startServers } from '@maestrosmith/testing/servers';
import pg from 'pg';
import { CHROMIUM, launch } from '../apps/dashboard/test/browser.ts';
import { printTable } from './apps.ts';
import { race } from './timing.ts';

const ROUNDS = 9;
const [FEW, MANY] = [
  { jobs: 50, flows: 50 },
  { jobs: 10_000, flows: 1000 },
];
const [projectId, appId] = ['bank', 'com.example.bank'];

/** Copies of the real run and the real generation, by turns, over the last ten days. */
const COPY_JOBS = `
  INSERT INTO "Job" (id, "projectId", kind, status, "requestId", input, device, progress, result, "createdAt", "startedAt", "finishedAt")
  SELECT id || n, "projectId", kind, status, "requestId", input, device, progress, result, at, at, at + interval '2 s'
  FROM generate_series(1, $1::int) AS n, LATERAL (SELECT now() - n * interval '10 days' / $1::int AS at) AS moment, "Job"
  WHERE kind = CASE WHEN n % 2 = 0 THEN 'run' ELSE 'generate' END`;

const servers = process.argv.includes('--servers') ? await startServers() : undefined;
if (process.argv.includes('--servers') && !servers) throw new Error('Start Docker, or install Redis and PostgreSQL.');
const [site, browser] = [await ChangingSite.open(), await launch()];
const systems: Deployment[] = [];

interface Filled {
  url: string;
  batchId: string;
}

async function fill({ jobs, flows }: typeof FEW): Promise<Filled> {
  const stores = servers ? await ownDatabases(servers) : {};
  // Either way it is one `serve`.
  const system = await Deployment.spawn('embedded', { ...stores, MAESTROSMITH_CHROMIUM: CHROMIUM ?? '' });
  systems.push(system);
  async function job(route: string, body: object): Promise<string> {
    const { jobId } = (await system.call(`POST /api/maestro/${route}`, body, { prefer: 'respond-async' })).body.data;
    const { text } = await system.call(`GET /api/jobs/${jobId}/events`);
    if (!text.includes('"type":"succeeded"')) throw new Error(`The job of ${route} failed: ${text.slice(-500)}`);
    return jobId;
  }
  await system.call(`PUT /api/maestro/registry?projectId=${projectId}`, BANK_REGISTRY);
  const testCase = { ...LOGIN_CASE, steps: LOGIN_CASE.steps.slice(0, 4) };
  await job('generate', { inputMethod: 'test_case', testCase, options: { projectId, appId } });
  await job('flows/run', { projectId, target: { url: site.origin } });
  const cases = Array.from({ length: flows }, (_, at) => ({ ...testCase, id: `TC-${at}`, title: `Login ${at}` }));
  const batchId = await job('batches', { projectId, appId, cases });

  await system.stopAll();
  const embedded = servers ? undefined : await openEmbeddedDatabase(system.dataDir);
  const client = new pg.Client(embedded?.url ?? system.env.DATABASE_URL);
  await client.connect();
  await client.query(COPY_JOBS, [jobs - 3]).finally(() => client.end());
  await embedded?.close();
  await system.startAll();
  const totals = await Promise.all(
    ['jobs', 'maestro/flows'].map(
      async (list) => (await system.call(`GET /api/${list}?projectId=${projectId}&limit=1`)).body.total,
    ),
  );
  console.error(`Filled with ${totals[0]} jobs and ${totals[1]} flows.`);
  return { url: system.url, batchId };
}

try {
  const [few, many] = [await fill(FEW), await fill(MANY)];
  const page = await browser.newPage();
  for (const { url } of [few, many]) {
    await page.goto(`${url}/settings?project=${projectId}#token=${TOKEN}`);
    await page.getByLabel('Branch').waitFor();
  }
  const pages: [string, (filled: Filled) => string, string][] = [
    ['Flows', () => '/flows?', 'tbody tr:nth-child(50)'],
    ['Flows, searched', () => '/flows?q=login+4&', 'tbody tr:nth-child(10)'],
    ['A batch', ({ batchId }) => `/batches/${batchId}?`, 'tbody tr:nth-child(50)'],
    ['Jobs', () => '/jobs?', 'tbody tr:nth-child(50)'],
    ['Jobs, last page', (filled) => `/jobs?page=${(filled === few ? FEW : MANY).jobs / 50}&`, 'tbody tr:nth-child(50)'],
    ['Overview', () => '/?', '.figure:nth-child(2) .muted'],
  ];
  const rows = [];
  for (const [name, addressOf, ready] of pages) {
    const firsts = new Map<Filled, number>();
    const open = (filled: Filled) => async (): Promise<void> => {
      const start = performance.now();
      await page.goto(`${filled.url}${addressOf(filled)}project=${projectId}`, { waitUntil: 'commit' });
      // Looks at every frame. A locator's wait backs off, and would blur the times.
      await page.waitForFunction((selector) => document.querySelector(selector), ready);
      if (!firsts.has(filled)) firsts.set(filled, performance.now() - start);
    };
    const ms = await race(ROUNDS, { few: open(few), many: open(many) });
    rows.push([
      name,
      ms.few.toFixed(0),
      ms.many.toFixed(0),
      (ms.many / ms.few).toFixed(2),
      firsts.get(many)?.toFixed(0) ?? '',
    ]);
  }
  printTable(['Page', 'Few, ms', 'Many, ms', 'Ratio', 'First visit with many, ms'], rows);
  console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
} finally {
  await browser.close();
  for (const system of systems) await system.close();
  site.close();
  await servers?.stop();
}
