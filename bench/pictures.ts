// What the pictures of a passing run's checks cost, on real Flutter builds.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Runner } from '@maestrosmith/drivers';
import { diskTree, writeOutput } from '@maestrosmith/project';
import { printTable } from './apps.ts';

const [rounds = '', ...pairs] = process.argv.slice(2);
if (!(Number(rounds) > 0) || pairs.length === 0 || !pairs.every((pair) => pair.includes('=')))
  throw new Error('On Linux, with Chromium installed: npm run bench:pictures ROUNDS FLOW=BUILD [FLOW=BUILD ...]');

const MS_PER_TICK = 10;

/** Of this process and of all below it, also of those that have ended. */
function processorMs(): number {
  const all = readdirSync('/proc').flatMap((name) => {
    try {
      const fields =
        readFileSync(`/proc/${Number(name)}/stat`, 'utf8')
          .split(') ')
          .at(-1)
          ?.split(' ')
          .map(Number) ?? [];
      return { id: Number(name), parent: fields[1], ticks: fields.slice(11, 15).reduce((sum, each) => sum + each) };
    } catch {
      return [];
    }
  });
  const ticksOf = (id: number): number =>
    all.reduce((sum, each) => sum + (each.id === id ? each.ticks : each.parent === id ? ticksOf(each.id) : 0), 0);
  return ticksOf(process.pid) * MS_PER_TICK;
}

interface Cost {
  wallMs: number;
  processorMs: number;
  screens: number;
  screenshots: number;
}

const runner = new Runner({ env: process.env, allowed: 'any' });
const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
const control = {
  signal: new AbortController().signal,
  emit() {},
  saveArtifact: async (name: string, bytes: Uint8Array) => writeOutput(path.join(folder, name), bytes),
};

async function costOf(file: string, url: string, pictures: boolean): Promise<Cost> {
  const before = processorMs();
  const request = { tree: diskTree(), paths: [file], root: path.dirname(file), url, pictures };
  const [flow] = (await runner.run({ ...request, viewport: { width: 480, height: 860 } }, control)).flows;
  if (flow?.status !== 'passed') throw new Error(`${file}: ${flow?.error}`);
  const shots = flow.caseSteps?.flatMap((step) => step.shots) ?? [];
  const screenshots = shots.filter(({ screenshot }) => screenshot).length;
  return { wallMs: flow.durationMs, processorMs: processorMs() - before, screens: shots.length, screenshots };
}

function rowOf(name: string, runs: { with: Cost; without: Cost }[]): string[] {
  const sum = (side: 'with' | 'without', key: keyof Cost): number =>
    runs.reduce((total, run) => total + run[side][key], 0);
  const ratio = (key: keyof Cost): string => (sum('with', key) / sum('without', key)).toFixed(3);
  const seconds = `${(sum('without', 'wallMs') / runs.length / 1000).toFixed(1)} s`;
  return [
    name,
    seconds,
    ratio('wallMs'),
    ratio('processorMs'),
    `${sum('with', 'screenshots')} of ${sum('with', 'screens')}`,
  ];
}

const all: Parameters<typeof rowOf>[1] = [];
const rows: string[][] = [];
for (const pair of pairs) {
  const [file = '', url = ''] = pair.split('=').map((given) => path.resolve(given));
  // The first run warms the browser and the disk's cache up.
  await costOf(file, url, true);
  const runs: typeof all = [];
  for (let round = 0; round < Number(rounds); round++) {
    const leads = round % 2 === 0;
    const first = await costOf(file, url, leads);
    const second = await costOf(file, url, !leads);
    runs.push(leads ? { with: first, without: second } : { with: second, without: first });
  }
  all.push(...runs);
  rows.push(rowOf(path.parse(file).name, runs));
}
await runner.close();
rmSync(folder, { recursive: true });
printTable(['Flow', 'Without', 'Time', 'Processor time', 'Screenshots'], [...rows, rowOf('All', all)]);
