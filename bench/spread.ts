// Times one run of a suite in the service, on one device-runner and on two, each with one browser.
// Usage: npm run bench:spread -- WEB_BUILD FLOWS [ROUNDS]
import { loadavg } from 'node:os';
import path from 'node:path';
import fastifyStatic from '@fastify/static';
import { diskTree, packRun } from '@maestrosmith/project';
import { Deployment } from '@maestrosmith/testing/deployment';
import { fromThisMachine } from '@maestrosmith/testing/servers';
import Fastify from 'fastify';
import { printTable } from './apps.ts';
import { median } from './timing.ts';

const [build, flows, rounds = '3'] = process.argv.slice(2);
if (!build || !flows) throw new Error('Give the folder of a web build, and a folder of flows that pass on it.');
const { files, paths } = packRun({ tree: diskTree(), paths: [path.resolve(flows)], root: path.resolve(flows) });
const site = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root: path.resolve(build) });
const url = await site.listen({ host: '127.0.0.1', port: 0 });
const servers = await fromThisMachine();
if (!servers) throw new Error('This needs redis-server and PostgreSQL on this machine.');
const settings = { PATH: process.env.PATH ?? '', MAESTROSMITH_BROWSERS: '1', MAESTROSMITH_ALLOWED_TARGETS: url };
const system = await Deployment.spawn('servers', settings, servers);

async function secondsOfRun(parallel?: number): Promise<number> {
  const order = { projectId: 'bench', files, paths, parallel, target: { url }, viewport: { width: 480, height: 860 } };
  const { jobId } = (await system.call('POST /api/maestro/runs', order)).body.data;
  await system.call(`GET /api/jobs/${jobId}/events`);
  const { status, error, createdAt, finishedAt } = (await system.call(`GET /api/jobs/${jobId}`)).body.data;
  if (status !== 'succeeded') throw new Error(error.message);
  return (Date.parse(finishedAt) - Date.parse(createdAt)) / 1000;
}

try {
  await Promise.all([system.startProgram('device-runner 1'), system.startProgram('device-runner 2')]);
  // Starts both browsers.
  await secondsOfRun();
  const rows: number[][] = [];
  for (let round = 0; round < Number(rounds); round++) {
    // With `parallel: 1`, one runner takes the whole run.
    const one = await secondsOfRun(1);
    const two = await secondsOfRun();
    rows.push([one, two, one / two, loadavg()[0] ?? 0]);
  }
  printTable(
    ['One runner, s', 'Two, s', 'Ratio', 'Load'],
    rows.map((row) => row.map((figure) => figure.toFixed(2))),
  );
  console.log(`Median ratio: ${median(rows.map(([, , ratio = 0]) => ratio)).toFixed(2)}`);
} finally {
  await system.stopAll();
  await system.close();
  await site.close();
  await servers.stop();
}
