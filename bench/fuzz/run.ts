// Damages and stretches sound inputs, and reports what a reader mishandles. A seed always gives the same inputs.
// npx tsx bench/fuzz/run.ts [reader...] [--seed N] [--rounds N] [--seconds N] [--size CHARS] [--seeds FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { cpuMs, hotSpot, timed } from './measure.ts';
import { damage, grow, type Growth } from './mutate.ts';
import { Random } from './random.ts';
import { type Reader, textsIn } from './reader.ts';

const FAMILIES: [names: string[], load: () => Promise<{ readers: Record<string, Reader> }>][] = [
  [['flow', 'config'], () => import('./readers/flows.ts')],
  [['registry', 'json', 'regex'], () => import('./readers/data.ts')],
  [['csv', 'cell', 'xlsx', 'markdown', 'gherkin', 'cases-json'], () => import('./readers/cases.ts')],
  [['step', 'instruction', 'edited-flow'], () => import('./readers/rules.ts')],
  [['dump', 'junit', 'patrol', 'patrol-source', 'dart'], () => import('./readers/tools.ts')],
];
const GROWTH_EVERY = 8;
const FIRST_SIZE = 32_000;
/** Below this, time is mostly noise. */
const NOTICEABLE_MS = 40;
const SLOW_MS = 250;
/** For four times the input. Linear work takes 4, and quadratic 16. */
const SUPERLINEAR_RATIO = 9;
const SAVED_IN = path.join(tmpdir(), 'maestrosmith-fuzz');

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '1000' },
    seconds: { type: 'string', default: '60' },
    size: { type: 'string', default: String(FIRST_SIZE) },
    seeds: { type: 'string' },
  },
});

/** Starts small, so that a slow input is seen before it takes minutes. */
async function slowness(reader: Reader, growth: Growth, tried: (text: string) => string): Promise<string | undefined> {
  const top = Math.min(reader.limit, Number(options.size));
  let [size, before] = [top / 4, 0];
  while (size > FIRST_SIZE / 4) size /= 4;
  for (; size <= reader.limit && (size <= top || (size <= top * 4 && before > NOTICEABLE_MS)); size *= 4) {
    const text = tried(growth.at(size));
    const read = (): unknown => reader.read(text);
    const isSlow = (ms: number): boolean => ms > SLOW_MS && (before === 0 || ms > before * SUPERLINEAR_RATIO);
    let ms = await timed(read);
    // Compiling and collecting garbage strike once.
    if (isSlow(ms)) ms = Math.min(ms, await timed(read));
    if (isSlow(ms)) return `slow in ${await hotSpot(read)}\n    ${Math.round(ms)} ms for ${text.length} characters`;
    before = ms;
  }
  return undefined;
}

function describe(error: unknown): string {
  const { name, message, stack = '' } = error as Error;
  const place = /\/(?:libs|bench)\/[^\s)]+/.exec(stack)?.[0];
  return `${name} at ${place}\n    ${message.slice(0, 300).replaceAll('\n', ' ')}`;
}

async function fuzz(name: string, reader: Reader): Promise<number> {
  if (options.seeds && reader.files) reader.seeds.push(...textsIn(options.seeds, reader.files));
  for (const seed of reader.seeds.slice(0, 10)) await timed(() => reader.read(seed));
  const found = new Set<string>();
  const start = cpuMs();
  let round = 0;
  for (; round < Number(options.rounds) && cpuMs() - start < Number(options.seconds) * 1000; round++) {
    const random = new Random(Number(options.seed), round);
    const growth = round % GROWTH_EVERY === GROWTH_EVERY - 1 ? grow(reader, random) : undefined;
    let text = growth ? '' : damage(reader, random);
    let finding: string | undefined;
    try {
      if (growth) finding = await slowness(reader, growth, (tried) => (text = tried));
      else await timed(() => (reader.check ?? reader.read)(text));
    } catch (error) {
      finding = describe(error);
    }
    const kind = finding?.split('\n')[0];
    if (kind === undefined || found.has(kind)) continue;
    found.add(kind);
    const file = path.join(SAVED_IN, `${name}-${options.seed}-${round}.json`);
    mkdirSync(SAVED_IN, { recursive: true });
    writeFileSync(file, JSON.stringify(text));
    console.log(`  ${finding}\n    ${growth?.description ?? JSON.stringify(text.slice(0, 150))}\n    ${file}`);
  }
  console.log(`${name}: ${round} rounds, ${found.size} findings, ${((cpuMs() - start) / 1000).toFixed(1)} s of CPU`);
  return found.size;
}

const known = FAMILIES.flatMap(([names]) => names);
for (const name of positionals.length > 0 ? positionals : known) {
  const reader = (await FAMILIES.find(([names]) => names.includes(name))?.[1]())?.readers[name];
  if (!reader) console.error(`There is no reader "${name}". Choose from ${known.join(', ')}.`);
  if (!reader || (await fuzz(name, reader)) > 0) process.exitCode = 1;
}
