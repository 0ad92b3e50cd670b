// Extracts a registry, beside parsing every Dart file once. Each run is a new process, as it is in CI.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { dartParser, extractRegistry, findProject } from '@maestrosmith/dart';
import manifest from '../package.json' with { type: 'json' };
import { printTable } from './apps.ts';
import { median } from './timing.ts';

const ROUNDS = 5;
const BUNDLE = path.join(import.meta.dirname, '../dist/bench-extract.js');

async function parseEverything(root: string): Promise<void> {
  const parser = await dartParser();
  for (const { absolute } of findProject(root).sources) parser.parse(readFileSync(absolute, 'utf8'))?.delete();
}

/** Fills a folder with whole copies of the apps, in turn, up to about so many Dart files. */
function copiesOf(apps: string[], files: number): string {
  const root = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
  const filter = (file: string): boolean => /\.(?:dart|arb|json|yaml)$/.test(file) || statSync(file).isDirectory();
  for (let [copy, count] = [0, 0]; count < files; copy++) {
    const app = apps[copy % apps.length] ?? '';
    cpSync(app, path.join(root, `copy${copy}`), { recursive: true, filter });
    count += findProject(app).sources.length;
  }
  return root;
}

function measure(name: string, root: string): (string | number)[] {
  const once = (job: string): [ms: number, megabytes: number] =>
    JSON.parse(execFileSync(process.execPath, [BUNDLE, job, root], { encoding: 'utf8' }));
  const rounds = Array.from({ length: ROUNDS }, () => ({ parse: once('--parse'), extract: once('--extract') }));
  const [parseMs, extractMs] = [
    median(rounds.map(({ parse }) => parse[0])),
    median(rounds.map(({ extract }) => extract[0])),
  ];
  const files = findProject(root).sources.length;
  const megabytes = Math.max(...rounds.map(({ extract }) => extract[1]));
  return [
    name,
    files,
    parseMs.toFixed(0),
    extractMs.toFixed(0),
    `${(parseMs / extractMs).toFixed(1)}x`,
    (extractMs / files).toFixed(2),
    megabytes.toFixed(0),
  ];
}

const [first, second = ''] = process.argv.slice(2);
if (!first) throw new Error('Give the folder that holds the apps. docs/benchmarks.md says how to fill it.');
if (first.startsWith('--')) {
  const start = performance.now();
  await (first === '--parse' ? parseEverything(second) : extractRegistry(second, { version: 'bench' }));
  console.log(JSON.stringify([performance.now() - start, process.resourceUsage().maxRSS / 1024]));
} else {
  // Bundled as the product is: tsx's helpers slow closures down.
  const { buildSync } = await import('esbuild');
  const external = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
  buildSync({
    entryPoints: [import.meta.filename],
    outfile: BUNDLE,
    bundle: true,
    format: 'esm',
    platform: 'node',
    external,
  });
  const apps = readdirSync(first).map((name) => path.join(first, name));
  const rows = apps.map((app) => measure(path.basename(app), app));
  // The app nearest to 500 files, so that the small and the large input are alike.
  const distance = (app: string): number => Math.abs(findProject(app).sources.length - 500);
  const typical = apps.toSorted((a, b) => distance(a) - distance(b)).slice(0, 1);
  for (const [name, sources] of [
    ['All apps, copied', apps],
    [`${path.basename(typical[0] ?? '')}, copied`, typical],
  ] as const) {
    const root = copiesOf(sources, 4900);
    rows.push(measure(name, root));
    rmSync(root, { recursive: true });
  }
  printTable(['Input', 'Files', 'Parse all, ms', 'Extract, ms', 'Faster', 'ms a file', 'Peak MB'], rows);
}
