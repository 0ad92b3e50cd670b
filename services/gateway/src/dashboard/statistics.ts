import type { DayFigures, FlakyFlow, StatisticsFilter } from '@maestrosmith/contracts';
import type { PastFlow } from './run-history.ts';

export const DAY_MS = 24 * 3600 * 1000;
const MOST_FLAKY = 10;
/** One change is a break or a repair. */
const FLIPS_OF_A_FLAKY_FLOW = 2;

type Figures = Omit<DayFigures, 'day'>;

/** One entry for each of the last days in the time zone, oldest first. */
export function byDay(
  parts: (Figures & { at: Date })[],
  { days, timeZone }: StatisticsFilter,
  now: Date,
): DayFigures[] {
  // Swedish dates are written as ISO 8601 has them.
  const calendar = new Intl.DateTimeFormat('sv', { timeZone });
  const today = Date.parse(calendar.format(now));
  const entries = Array.from({ length: days }, (_, at) => ({
    day: new Date(today - (days - 1 - at) * DAY_MS).toISOString().slice(0, 10),
    passed: 0,
    failed: 0,
    modelCalls: 0,
    costUsd: 0,
  }));
  const entryOf = new Map(entries.map((entry) => [entry.day, entry]));
  for (const part of parts) {
    const entry = entryOf.get(calendar.format(part.at));
    if (entry) for (const name of ['passed', 'failed', 'modelCalls', 'costUsd'] as const) entry[name] += part[name];
  }
  return entries;
}

/** The flows whose result went back and forth with the same text on the same target, or within one run. `history` is newest first. */
export function flakyFlows(history: PastFlow[]): FlakyFlow[] {
  const flows = new Map<string, FlakyFlow & { last: string; wasRetried?: boolean }>();
  const retried = new Set(
    history.filter(({ status }) => status === 'flaky').map(({ jobId, file }) => `${jobId} ${file}`),
  );
  const results = history.flatMap(({ status, ...run }) =>
    (status === 'flaky' ? (['passed', 'failed'] as const) : [status]).map((each) => ({ ...run, status: each })),
  );
  for (const { file, text, target, status, jobId } of results) {
    const key = JSON.stringify([file, text, target]);
    const flow = flows.get(key) ?? { file, passed: 0, failed: 0, flips: 0, lastFailureId: '', last: status };
    flows.set(key, flow);
    flow[status]++;
    if (status !== flow.last) flow.flips++;
    if (status === 'failed') flow.lastFailureId ||= jobId;
    flow.last = status;
    flow.wasRetried ||= retried.has(`${jobId} ${file}`);
  }
  return [...flows.values()]
    .filter(({ flips, wasRetried }) => wasRetried || flips >= FLIPS_OF_A_FLAKY_FLOW)
    .sort((a, b) => b.flips - a.flips)
    .slice(0, MOST_FLAKY)
    .map(({ last: _last, wasRetried: _wasRetried, ...flow }) => flow);
}
