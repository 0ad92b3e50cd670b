// Which of a suite's flows a run takes: those of one shard, or those that failed last time.
import { MaestroSmithError, MAX_SHARDS, type RunReport } from '@maestrosmith/contracts';
import type { RunRequest } from '@maestrosmith/drivers';
import { relativeName } from '@maestrosmith/flow';
import { type FlowGroup, planRun, splitIntoShards, suiteOf } from '@maestrosmith/runtime';
import { count } from '../terminal.ts';
import { lastResultOf, lastResults } from './last-results.ts';
import { sharedTimes } from './past-times.ts';

export interface Selection extends Pick<RunReport, 'shard'> {
  only: string[];
  /** Says what was chosen. */
  note: string;
}

function planOf(request: RunRequest): { groups: FlowGroup[]; nameOf: (file: string) => string; files: string[] } {
  const nameOf = (file: string): string => relativeName(request.root, file);
  const { groups } = planRun(request.tree, request.paths, request, nameOf);
  return { groups, nameOf, files: [...new Set(groups.flatMap(({ flows }) => flows.map(({ file }) => file)))] };
}

export function shardOf(given: string, request: RunRequest): Selection {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(given)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total || total > MAX_SHARDS) {
    const message = `--shard is "${given}". Write it as 2/4, for the second of four. There may be up to ${MAX_SHARDS}.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }
  const { groups, nameOf, files } = planOf(request);
  const timeOf = sharedTimes();
  const only = splitIntoShards(groups, total, { nameOf, timeOf })[index - 1] ?? [];
  const timed = files.filter((file) => timeOf(file) !== undefined).length;
  return {
    only,
    shard: { index, count: total, ...suiteOf(groups, nameOf) },
    note: `Shard ${index} of ${total} has ${only.length} of ${count(files.length, 'flow')}. The split knows the times of ${timed}.`,
  };
}

/** With nothing to go by, running no flow would look like a pass. */
function noEarlierRun(): MaestroSmithError {
  const message = `--last-failed knows no earlier run of these flows from ${process.cwd()}. Run them without it first.`;
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

/** For `--last-failed` with no paths: those of the runs that left a failure. */
export function pathsOfLastFailures(): string[] {
  const results = lastResults();
  if (results.length === 0) throw noEarlierRun();
  return [...new Set(results.flatMap(({ passed, paths }) => (passed ? [] : paths)))].toSorted();
}

export function lastFailedOf(request: RunRequest): Selection {
  const { files, nameOf } = planOf(request);
  const results = files.flatMap((file) => lastResultOf(file) ?? []);
  if (files.length > 0 && results.length === 0) throw noEarlierRun();
  const only = results.filter(({ passed }) => !passed).map(({ file }) => nameOf(file));
  const unknown = files.length - results.length;
  const others = unknown > 0 ? ` Left out, as never run from here: ${count(unknown, 'flow')}.` : '';
  return { only, note: `${count(only.length, 'flow')} did not pass last time.${others}` };
}
