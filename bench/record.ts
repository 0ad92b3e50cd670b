// What the record of a passing run costs, and whether it holds still, on real Flutter builds.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Runner } from '@maestrosmith/drivers';
import { diskTree, keepGreenRecord, readGreenRecord } from '@maestrosmith/project';
import { printRecord } from '@maestrosmith/runtime';
import { printTable } from './apps.ts';
import { median } from './timing.ts';

const [rounds = '', ...pairs] = process.argv.slice(2);
if (!(Number(rounds) > 0) || pairs.length === 0 || !pairs.every((pair) => pair.includes('=')))
  throw new Error('With Chromium installed: npm run bench:record ROUNDS FLOW=BUILD [FLOW=BUILD ...]');

const MODES = ['off', 'first', 'again'] as const;
type Mode = (typeof MODES)[number];

const runner = new Runner({ env: process.env, allowed: 'any' });
const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };

/** From reading the old record to writing the new one, in a browser that is already open. */
async function timeRun(file: string, url: string, mode: Mode): Promise<number> {
  const start = performance.now();
  const { flows } = await runner.run(
    {
      tree: diskTree(),
      paths: [file],
      root: path.dirname(file),
      url,
      viewport: { width: 480, height: 860 },
      tracing: mode !== 'off',
      lastGreen: readGreenRecord,
    },
    control,
  );
  if (flows[0]?.status !== 'passed') throw new Error(`${url}: ${flows[0]?.error}`);
  await keepGreenRecord(file, flows[0]);
  return performance.now() - start;
}

async function measure(flow: string, build: string): Promise<{ ms: Record<Mode, number>; text: string; rewrites: number }> {
  const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
  const copy = (name: string): string => {
    writeFileSync(path.join(folder, name), readFileSync(flow));
    return path.join(folder, name);
  };
  const kept = copy('kept.yaml');
  const textOfKept = (): string => {
    const record = readGreenRecord(kept, 'web');
    return record ? printRecord(record) : '';
  };
  const times: Record<Mode, number[]> = { off: [], first: [], again: [] };
  let rewrites = 0;
  await timeRun(kept, build, 'first');
  for (let round = 0; round < Number(rounds); round++) {
    const before = textOfKept();
    for (const mode of round % 2 === 0 ? MODES : MODES.toReversed())
      times[mode].push(await timeRun(mode === 'first' ? copy(`${round}.yaml`) : kept, build, mode));
    rewrites += Number(textOfKept() !== before);
  }
  const text = textOfKept();
  rmSync(folder, { recursive: true });
  return { ms: { off: median(times.off), first: median(times.first), again: median(times.again) }, text, rewrites };
}

const costOf = (ms: number, off: number): string => `${(100 * (ms / off - 1)).toFixed(1)}%`;
const total: Record<Mode, number> = { off: 0, first: 0, again: 0 };
const rows: string[][] = [];
for (const pair of pairs) {
  const [flow = '', build = ''] = pair.split('=');
  const { ms, text, rewrites } = await measure(flow, path.resolve(build));
  for (const mode of MODES) total[mode] += ms[mode];
  const size = `${(Buffer.byteLength(text) / 1024).toFixed(0)} KB`;
  const costs = [costOf(ms.again, ms.off), costOf(ms.first, ms.off)];
  rows.push([path.parse(flow).name, ms.off.toFixed(0), ...costs, size, `${rewrites} of ${rounds}`]);
}
await runner.close();
rows.push(['All', total.off.toFixed(0), costOf(total.again, total.off), costOf(total.first, total.off), '', '']);
printTable(['Flow', 'ms with no record', 'Cost with an earlier record', 'Cost of the first', 'Size', 'Rewritten'], rows);
