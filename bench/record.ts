// What the record of a passing run costs, and whether it holds still, on real Flutter builds.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Runner } from '@maestrosmith/drivers';
import { diskTree, keepGreenRecord, readGreenRecord } from '@maestrosmith/project';
import { printRecord } from '@maestrosmith/runtime';
import { printTable } from './apps.ts';

const [rounds = '', ...pairs] = process.argv.slice(2);
if (!(Number(rounds) > 0) || pairs.length === 0 || !pairs.every((pair) => pair.includes('=')))
  throw new Error('With Chromium installed: npm run bench:record ROUNDS FLOW=BUILD [FLOW=BUILD ...]');

interface Cost {
  recordMs: number;
  runMs: number;
}

/** Two runs differ by more than the record costs, so its own work is timed within one. */
let recordMs = 0;

async function charged<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  recordMs += performance.now() - start;
  return result;
}

class TimedRunner extends Runner {
  override async openDriver(...given: Parameters<Runner['openDriver']>): ReturnType<Runner['openDriver']> {
    const driver = await super.openDriver(...given);
    const glance = driver.glance?.bind(driver);
    driver.glance = () => charged(() => glance?.());
    return driver;
  }
}

const runner = new TimedRunner({ env: process.env, allowed: 'any' });
const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };

async function costOfRun(file: string, url: string): Promise<Cost> {
  recordMs = 0;
  const { flows } = await runner.run(
    {
      tree: diskTree(),
      paths: [file],
      root: path.dirname(file),
      url,
      viewport: { width: 480, height: 860 },
      lastGreen: (flow, platform) => charged(() => readGreenRecord(flow, platform)),
    },
    control,
  );
  const [flow] = flows;
  if (flow?.status !== 'passed') throw new Error(`${url}: ${flow?.error}`);
  await charged(() => keepGreenRecord(file, flow));
  // The trace is made after the last step, and all of that time is put down to it.
  const lastStepEnd = Math.max(...flow.steps.map(({ startMs, durationMs }) => startMs + durationMs));
  return { recordMs: recordMs + flow.durationMs - lastStepEnd, runMs: flow.durationMs };
}

function shareOf(costs: Cost[]): string {
  const sum = (key: keyof Cost): number => costs.reduce((total, cost) => total + cost[key], 0);
  return `${((100 * sum('recordMs')) / sum('runMs')).toFixed(1)}%`;
}

const firsts: Cost[] = [];
const laters: Cost[] = [];
const rows: string[][] = [];
for (const pair of pairs) {
  const [flow = '', build = ''] = pair.split('=');
  const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
  const file = path.join(folder, 'flow.yaml');
  copyFileSync(flow, file);
  const costs: Cost[] = [];
  const texts: string[] = [];
  for (let round = 0; round <= Number(rounds); round++) {
    costs.push(await costOfRun(file, path.resolve(build)));
    const record = readGreenRecord(file, 'web');
    texts.push(record ? printRecord(record) : '');
  }
  rmSync(folder, { recursive: true });
  const later = costs.splice(1);
  firsts.push(...costs);
  laters.push(...later);
  const rewrites = texts.filter((text, at) => at > 0 && text !== texts[at - 1]).length;
  const size = `${(Buffer.byteLength(texts[0] ?? '') / 1024).toFixed(0)} KB`;
  const name = `${path.basename(path.dirname(flow))}/${path.parse(flow).name}`;
  rows.push([name, shareOf(costs), shareOf(later), size, `${rewrites} of ${rounds}`]);
}
await runner.close();
printTable(
  ['Flow', 'First run', 'Later runs', 'Size', 'Rewritten'],
  [...rows, ['All', shareOf(firsts), shareOf(laters), '', '']],
);
