// Verifies true and false manual cases on real apps, through the command line, and counts each verdict by truth.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { MAESTRO_MIN_WIDTH } from '@maestrosmith/drivers';
import { z } from 'zod';
import { givenChange, serveBuild } from '../tools/maestro/changed-apps.ts';
import { judge, type Judged } from '../tools/maestro/judge.ts';
import { printTable } from './apps.ts';
import { printAgreement } from './maestro/agreement.ts';

const USAGE = `Usage: npm run bench:cases -- BUILDS CASES... [--app NAME] [--out DIR] [--engine claude] [--cli FILE]
                             [--maestro] [--changed] [--change 'OLD=>NEW'] [--reuse]
BUILDS/NAME is an app's web build. CASES/NAME.json lists its cases, each with an "id" and "truth": true or false.
--maestro runs the verified flows under the real Maestro too. --changed adds, for each, an app with an asserted text changed,
and --change one with that edit of main.dart.js. --reuse takes the flows that are in --out, and generates nothing.`;
const SCRIPT = 'main.dart.js';
// "no flow" is a case that ended in an error, as on an app that does not start.
const OUTCOMES = ['verified', 'mismatch', 'unproven', 'no flow'];

const casesSchema = z.array(z.looseObject({ id: z.string(), truth: z.boolean() }));
const answerSchema = z.object({
  flows: z.array(z.object({ caseId: z.string(), verdict: z.string(), yaml: z.string() })).default([]),
  error: z.object({ message: z.string() }).optional(),
});

interface Result {
  id: string;
  truth: boolean;
  outcome: string;
  yaml?: string;
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    app: { type: 'string', multiple: true },
    out: { type: 'string' },
    engine: { type: 'string', default: 'rules' },
    cli: { type: 'string', default: path.join(import.meta.dirname, '../bin/maestrosmith.js') },
    maestro: { type: 'boolean', default: false },
    changed: { type: 'boolean', default: false },
    change: { type: 'string', multiple: true, default: [] },
    reuse: { type: 'boolean', default: false },
  },
});
const [builds, ...caseFolders] = positionals;
if (builds === undefined || caseFolders.length === 0 || (flags.reuse && flags.out === undefined)) {
  console.error(USAGE);
  process.exit(2);
}
const out = flags.out ?? mkdtempSync(path.join(tmpdir(), 'maestrosmith-cases-'));
const judging = flags.maestro || flags.changed || flags.change.length > 0;
const page = { width: judging ? MAESTRO_MIN_WIDTH : 480, height: 860 };

/** Its exit status is 1 whenever a case is not verified, so only the answer counts. */
function generate(args: string[]): Promise<string> {
  return new Promise((resolve) => {
    const command = [flags.cli, 'generate', ...args, '--engine', flags.engine, '--json'];
    execFile(process.execPath, command, { maxBuffer: Infinity }, (_error, stdout) => resolve(stdout));
  });
}

async function generateInto(folder: string, build: string, cases: z.infer<typeof casesSchema>): Promise<void> {
  const withoutTruth = path.join(folder, 'cases.json');
  // A flow that an earlier run verified would be kept, and count for this one.
  rmSync(path.join(folder, 'flows'), { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(withoutTruth, JSON.stringify(cases.map(({ truth: _truth, ...testCase }) => testCase)));

  const site = await serveBuild({ folder: build, script: SCRIPT });
  const size = `${page.width}x${page.height}`;
  const args = [withoutTruth, '--verify', site.origin, '--screen-size', size, '--out', path.join(folder, 'flows')];
  writeFileSync(path.join(folder, 'answer.json'), await generate(args).finally(() => site.close()));
}

async function verifyApp(build: string, casesFile: string, folder: string): Promise<Result[]> {
  const cases = casesSchema.parse(JSON.parse(readFileSync(casesFile, 'utf8')));
  if (!flags.reuse) await generateInto(folder, build, cases);
  const { flows, error } = answerSchema.parse(JSON.parse(readFileSync(path.join(folder, 'answer.json'), 'utf8')));
  if (error) console.error(`${build}: ${error.message}`);
  return cases.map(({ id, truth }) => {
    const flow = flows.find(({ caseId }) => caseId === id);
    return { id, truth, outcome: flow?.verdict ?? 'no flow', yaml: flow?.yaml };
  });
}

async function judgeApp(build: string, results: Result[], folder: string): Promise<Judged[]> {
  const flows = results.flatMap(({ id, outcome, yaml }) => (outcome === 'verified' && yaml ? { name: id, yaml } : []));
  const changes = { derived: flags.changed, given: flags.change.map(givenChange) };
  const judged = await judge({ folder: build, script: SCRIPT }, flows, page, changes);
  writeFileSync(path.join(folder, 'maestro.json'), JSON.stringify(judged, undefined, 2));
  return judged;
}

function countsOf(results: Result[]): number[] {
  return [true, false].flatMap((truth) =>
    OUTCOMES.map((outcome) => results.filter((each) => each.truth === truth && each.outcome === outcome).length),
  );
}

const rows: (string | number)[][] = [];
const wrong: Result[] = [];
const judged = new Map<string, Judged[]>();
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
    if (judging) judged.set(`${set}/${app}`, await judgeApp(build, results, path.join(out, set, app)));
    all.push(...results);
    allSeconds += seconds;
  }
  rows.push([`**${set}**`, ...countsOf(all), allSeconds]);
  wrong.push(...all.filter(({ truth, outcome }) => outcome === (truth ? 'mismatch' : 'verified')));
}

const columns = ['True', 'False'].flatMap((truth) => OUTCOMES.map((outcome) => `${truth}: ${outcome}`));
printTable(['Cases', ...columns, 'Seconds'], rows);
for (const { id, truth, outcome } of wrong) console.log(`Wrong: ${id} is ${truth}, and its verdict is ${outcome}.`);
if (judging) printAgreement(judged);
console.log(`The flows are in ${out}.`);
process.exitCode = wrong.some(({ truth }) => !truth) ? 1 : 0;
