// Walks through public Flutter apps, and compares the icon that each control is given with its label.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { Runner } from '@maestrosmith/drivers';
import { isSameIcon } from '@maestrosmith/language';
import { captionOf, isControl } from '@maestrosmith/runtime';
import { printTable } from '../apps.ts';

interface Walk {
  /** `icons` has every control that is drawn as just an icon, by its centre as "x,y". */
  screens: { after: string[]; icons: Record<string, string> }[];
}

interface Judged {
  nameless: boolean;
  verdict: 'right' | 'not named' | 'wrong';
}

/** Engines round a box differently. */
const SLACK_PX = 4;

const { values, positionals } = parseArgs({ allowPositionals: true, options: { pictures: { type: 'string' } } });
const [builds, ...wanted] = positionals;
if (builds === undefined)
  throw new Error('Give the folder that holds the builds. docs/benchmarks.md says how to fill it.');

function centreOf({ box }: ScreenNode): [number, number] {
  return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}

function isAt(node: ScreenNode, place: string): boolean {
  return place.split(',').every((value, axis) => Math.abs(Number(value) - (centreOf(node)[axis] ?? 0)) <= SLACK_PX);
}

function judge({ nodes }: Screen, labels: Record<string, string>, where: string): Judged[] {
  const judged: Judged[] = [];
  const note = (node: ScreenNode, label: string | undefined): void => {
    const isRight = node.icon !== undefined && label !== undefined && isSameIcon(node.icon, label);
    const verdict = isRight ? 'right' : node.icon === undefined ? 'not named' : 'wrong';
    if (!isRight)
      console.error(`${where} at ${centreOf(node).join()}: ${label ?? 'no icon'}, named ${node.icon ?? 'nothing'}`);
    judged.push({ nameless: captionOf(node) === undefined, verdict });
  };
  for (const [place, label] of Object.entries(labels)) {
    const there = nodes.filter((node) => isControl(node) && isAt(node, place));
    const node = there.find(({ icon }) => icon !== undefined) ?? there.at(-1);
    if (!node) throw new Error(`${where} has no control at ${place}. Check that the build is of the listed commit.`);
    note(node, label);
  }
  for (const node of nodes)
    if (node.icon !== undefined && !Object.keys(labels).some((place) => isAt(node, place))) note(node, undefined);
  return judged;
}

async function walk(runner: Runner, name: string, url: string, { screens }: Walk): Promise<Judged[]> {
  const { pictures } = values;
  const saveArtifact = async (file: string, bytes: Uint8Array): Promise<void> => {
    if (pictures !== undefined) writeFileSync(path.join(pictures, path.basename(file)), bytes);
  };
  const control = { signal: new AbortController().signal, emit: () => {}, saveArtifact };
  const app = await runner.access({ url, viewport: { width: 480, height: 860 } }, control).open(url);
  const judged: Judged[] = [];
  try {
    for (const [at, { after, icons }] of screens.entries()) {
      const where = `${name}-${at + 1}`;
      const { screen, failure } = await app.perform(after.map((command) => `- ${command}`).join('\n'));
      if (pictures !== undefined) {
        await app.perform(`- takeScreenshot: ${where}`);
        writeFileSync(path.join(pictures, `${where}.json`), JSON.stringify(screen));
      }
      if (failure) throw new Error(`${where} was not reached: ${failure.message}`);
      judged.push(...judge(screen, icons, where));
    }
  } finally {
    await app.close();
  }
  return judged;
}

function rowOf(name: string, judged: Judged[]): (string | number)[] {
  const rightOf = (some: Judged[]): string =>
    `${some.filter(({ verdict }) => verdict === 'right').length} of ${some.length}`;
  return [
    name,
    rightOf(judged.filter(({ nameless }) => nameless)),
    rightOf(judged.filter(({ nameless }) => !nameless)),
    judged.filter(({ verdict }) => verdict === 'wrong').length,
  ];
}

const folder = new URL('icons/', import.meta.url);
const names = wanted.length > 0 ? wanted : readdirSync(folder).map((file) => path.basename(file, '.json'));
const runner = new Runner({ env: process.env, allowed: 'any' });
const readingMs: number[] = [];
const { openIconReader } = runner.host;
runner.host.openIconReader = async (assets, signal) => {
  const read = await openIconReader(assets, signal);
  if (!read) return undefined;
  return async (...screen) => {
    const before = process.cpuUsage();
    const icons = await read(...screen);
    const { user, system } = process.cpuUsage(before);
    readingMs.push(Math.round((user + system) / 1000));
    return icons;
  };
};
const results: [string, Judged[]][] = [];
if (values.pictures !== undefined) mkdirSync(values.pictures, { recursive: true });
try {
  for (const name of names) {
    const build = path.resolve(builds, name);
    const steps = JSON.parse(readFileSync(new URL(`${name}.json`, folder), 'utf8')) as Walk;
    if (existsSync(build)) results.push([name, await walk(runner, name, build, steps)]);
    else console.error(`Skipped: there is no build in ${build}.`);
  }
} finally {
  await runner.close();
}
results.push(['All', results.flatMap(([, judged]) => judged)]);
printTable(
  ['App', 'Nameless, right', 'With a tooltip or badge, right', 'Wrong'],
  results.map(([name, judged]) => rowOf(name, judged)),
);
readingMs.sort((a, b) => a - b);
console.log(
  `Processor time for a screenshot: median ${readingMs[readingMs.length >> 1]} ms, most ${readingMs.at(-1)} ms.`,
);
