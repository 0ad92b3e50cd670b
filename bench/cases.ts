// Verifies true and false manual cases on real apps, through the command line, and counts each verdict by truth.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { z } from 'zod';
import { printTable } from './apps.ts';

const USAGE = `Usage: npm run bench:cases -- BUILDS CASES... [--app NAME] [--out DIR] [--engine claude] [--cli FILE]
BUILDS/NAME is an app's web build. CASES/NAME.json lists its cases, each with an "id" and "truth": true or false.`;
const SCREEN_SIZE = '480x860';
// "no flow" is a case that ended in an error, as on an app that does not start.
const OUTCOMES = ['verified', 'mismatch', 'unproven', 'no flow'];

const casesSchema = z.array(z.looseObject({ id: z.string(), truth: z.boolean() }));
const answerSchema = z.object({
  flows: z.array(z.object({ caseId: z.string(), verdict: z.string() })).default([]),
  error: z.object({ message: z.string() }).optional(),
});

interface Result {
  id: string;
  truth: boolean;
  outcome: string;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    app: { type: 'string', multiple: true },
    out: { type: 'string' },
    engine: { type: 'string', default: 'rules' },
    cli: { type: 'string', default: path.join(import.meta.dirname, '../bin/maestrosmith.js') },
  },
});
const [builds, ...caseFolders] = positionals;
if (builds === undefined || caseFolders.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
const out = flags.out ?? mkdtempSync(path.join(tmpdir(), 'maestrosmith-cases-'));

/** Its exit status is 1 whenever a case is not verified, so only the answer counts. */
function generate(args: string[]): Promise<string> {
  return new Promise((resolve) => {
    const command = [flags.cli, 'generate', ...args, '--engine', flags.engine, '--json'];
    execFile(process.execPath, command, { maxBuffer: Infinity }, (_error, stdout) => resolve(stdout));
  });
}

async function verifyApp(build: string, casesFile: string, folder: string): Promise<Result[]> {
  const cases = casesSchema.parse(JSON.parse(readFileSync(casesFile, 'utf8')));
  const withoutTruth = path.join(folder, 'cases.json');
  mkdirSync(folder, { recursive: true });
  writeFileSync(withoutTruth, JSON.stringify(cases.map(({ truth: _truth, ...testCase }) => testCase)));

  const site = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root: path.resolve(build) });
  const url = await site.listen({ host: '127.0.0.1', port: 0 });
  const args = [withoutTruth, '--verify', url, '--screen-size', SCREEN_SIZE, '--out', path.join(folder, 'flows')];
  const printed = await generate(args).finally(() => site.close());
  writeFileSync(path.join(folder, 'answer.json'), printed);

  const { flows, error } = answerSchema.parse(JSON.parse(printed));
  if (error) console.error(`${build}: ${error.message}`);
  return cases.map(({ id, truth }) => ({
    id,
    truth,
    outcome: flows.find(({ caseId }) => caseId === id)?.verdict ?? 'no flow',
  }));
}

function countsOf(results: Result[]): number[] {
  return [true, false].flatMap((truth) =>
    OUTCOMES.map((outcome) => results.filter((each) => each.truth === truth && each.outcome === outcome).length),
  );
}

const rows: (string | number)[][] = [];
const wrong: Result[] = [];
for (const caseFolder of caseFolders) {
  const set = path.basename(caseFolder);
  const apps = readdirSync(caseFolder).flatMap((file) => (file.endsWith('.json') ? path.basename(file, '.json') : []));
  const all: Result[] = [];
  let allSeconds = 0;
  for (const app of apps.filter((name) => flags.app?.includes(name) ?? true)) {
    const build = path.join(builds, app);
    if (!existsSync(build)) throw new Error(`${build} is missing. Put the web build of ${app} there.`);
    const start = performance.now();
    const results = await verifyApp(build, path.join(caseFolder, `${app}.json`), path.join(out, set, app));
    const seconds = Math.round((performance.now() - start) / 1000);
    console.error(`${set}/${app}: ${results.map(({ id, outcome }) => `${id} ${outcome}`).join(', ')}`);
    rows.push([`${set}/${app}`, ...countsOf(results), seconds]);
    all.push(...results);
    allSeconds += seconds;
  }
  rows.push([`**${set}**`, ...countsOf(all), allSeconds]);
  wrong.push(...all.filter(({ truth, outcome }) => outcome === (truth ? 'mismatch' : 'verified')));
}

const columns = ['True', 'False'].flatMap((truth) => OUTCOMES.map((outcome) => `${truth}: ${outcome}`));
printTable(['Cases', ...columns, 'Seconds'], rows);
for (const { id, truth, outcome } of wrong) console.log(`Wrong: ${id} is ${truth}, and its verdict is ${outcome}.`);
console.log(`The flows are in ${out}.`);
process.exitCode = wrong.some(({ truth }) => !truth) ? 1 : 0;
