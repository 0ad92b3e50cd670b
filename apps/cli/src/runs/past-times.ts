// How long each flow took, beside the flows and fit to commit. Shards are balanced by it.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { RunReport } from '@maestrosmith/contracts';
import { GREEN_FOLDER, writeBesideFlows } from '@maestrosmith/project';
import { toJson } from '../terminal.ts';

const FILE = `${GREEN_FOLDER}/times.json`;
/** A smaller change is noise, and would show in every commit. */
const WORTH_KEEPING = { ms: 2000, factor: 1.5 };

/** Milliseconds by file name. What is damaged counts as unknown, which is the same on every machine. */
function timesIn(read: () => string): Map<string, number> {
  try {
    const entries = Object.entries(JSON.parse(read()) as Record<string, number>);
    return new Map(entries.filter(([, ms]) => Number.isSafeInteger(ms) && ms >= 0));
  } catch {
    return new Map();
  }
}

function onDisk(folder: string): Map<string, number> {
  return timesIn(() => readFileSync(path.join(folder, FILE), 'utf8'));
}

/** In a git checkout only the commit counts, so that what one machine has run since cannot change its split. */
function shared(folder: string): Map<string, number> {
  const git = (...args: string[]): SpawnSyncReturns<string> =>
    spawnSync('git', args, { cwd: folder, encoding: 'utf8' });
  if (git('rev-parse', '--verify', 'HEAD').status !== 0) return onDisk(folder);
  return timesIn(() => git('cat-file', 'blob', `HEAD:./${FILE}`).stdout);
}

/** Gives the time of a flow's file, as every machine with these flows knows it. */
export function sharedTimes(): (file: string) => number | undefined {
  const known = new Map<string, Map<string, number>>();
  return (file) => {
    const folder = path.dirname(file);
    const times = known.get(folder) ?? shared(folder);
    known.set(folder, times);
    return times.get(path.basename(file));
  };
}

function isNews(old: number | undefined, ms: number): boolean {
  if (old === undefined) return true;
  return Math.abs(ms - old) > WORTH_KEEPING.ms && Math.max(ms, old) > WORTH_KEEPING.factor * Math.min(ms, old);
}

/** Only of flows that passed, as a failure's time is mostly its last wait. Gives why a file was not written, if so. */
export function keepTimes({ flows }: RunReport, root: string): string | undefined {
  const passed = flows
    .filter(({ status }) => status === 'passed')
    .map(({ file, durationMs }) => ({ file: path.resolve(root, file), durationMs }))
    .filter(({ file }) => existsSync(file));
  let fault: string | undefined;
  for (const folder of new Set(passed.map(({ file }) => path.dirname(file)))) {
    const times = onDisk(folder);
    const news = passed.filter(
      ({ file, durationMs }) => path.dirname(file) === folder && isNews(times.get(path.basename(file)), durationMs),
    );
    if (news.length === 0) continue;
    for (const { file, durationMs } of news) times.set(path.basename(file), Math.round(durationMs));
    const kept = [...times].filter(([name]) => existsSync(path.join(folder, name)));
    const text = toJson(Object.fromEntries(kept.toSorted(([a], [b]) => (a < b ? -1 : 1))));
    fault = writeBesideFlows(path.join(folder, FILE), text) ?? fault;
  }
  return fault && `The flows' times were not kept, so shards are balanced without them. ${fault}`;
}
