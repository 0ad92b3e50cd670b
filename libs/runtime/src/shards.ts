// One suite as several runs: how it is split, and how their reports become one.
import type { FlowReport, RunReport } from '@maestrosmith/contracts';
import { type FlowFile, flowName } from '@maestrosmith/flow';
import { withArtifactsIn } from './app-access.ts';
import { digest } from './digest.ts';
import type { FlowHeading } from './flow-log.ts';
import type { FlowGroup } from './plan.ts';

/** For a flow that was never timed. */
const GUESS_MS = { launch: 2000, command: 400 };
const MOST_NAMED = 10;

type NameOf = (file: string) => string;

/**
 * The files of each shard: the longest group goes to the lightest shard, and so on. It depends on nothing but its
 * arguments, and not on their order or on the machine's language.
 */
export function splitIntoShards(
  groups: FlowGroup[],
  count: number,
  { nameOf, timeOf }: { nameOf: NameOf; timeOf(file: string): number | undefined },
): string[][] {
  const msOf = ({ file, flow }: FlowFile): number =>
    Math.max(1, Math.round(timeOf(file) ?? GUESS_MS.launch + GUESS_MS.command * flow.commands.length));
  const loads = groups
    .map(({ flows }) => ({
      files: [...new Set(flows.map(({ file }) => nameOf(file)))],
      ms: flows.reduce((sum, flow) => sum + msOf(flow), 0),
    }))
    .toSorted((a, b) => b.ms - a.ms || (a.files.join() < b.files.join() ? -1 : 1));
  const shards = Array.from({ length: count }, () => ({ files: [] as string[], ms: 0 }));
  for (const { files, ms } of loads) {
    const lightest = shards.reduce((best, shard) => (shard.ms < best.ms ? shard : best));
    lightest.files.push(...files);
    lightest.ms += ms;
  }
  return shards.map(({ files }) => files);
}

/** What each shard says of the whole suite, so that a merge can tell what is missing. */
export function suiteOf(groups: FlowGroup[], nameOf: NameOf): { files: string[]; digest: string } {
  const texts = new Map(groups.flatMap(({ flows }) => flows.map(({ file, flow }) => [nameOf(file), flow.source])));
  const files = [...texts.keys()].toSorted();
  // Git may give one commit other line ends on another machine.
  const content = JSON.stringify(files.map((file) => [file, texts.get(file)?.replaceAll('\r', '')]));
  return { files, digest: digest(content) };
}

/** As it is written, for a flow that may never start. */
export function headingOf(flowFile: FlowFile, nameOf: NameOf): FlowHeading {
  const { header } = flowFile.flow;
  const testCaseId = header?.fields('properties')?.text('testCaseId');
  return {
    file: nameOf(flowFile.file),
    name: flowName(flowFile),
    tags: header?.texts('tags') ?? [],
    properties: testCaseId === undefined ? {} : { testCaseId },
  };
}

/** Stands for a flow of which no report came. */
export function unreportedFlow(
  heading: FlowHeading,
  outcome: Pick<FlowReport, 'status' | 'error' | 'startedAt' | 'attempts'>,
): FlowReport {
  return { ...heading, ...outcome, flaky: false, durationMs: 0, steps: [], time: {}, warnings: [], artifacts: [] };
}

/** One report of runs that went side by side. It lasts from the first start to the last end. */
export function joinReports(reports: RunReport[]): RunReport {
  const start = Math.min(...reports.map(({ startedAt }) => Date.parse(startedAt)));
  const end = Math.max(...reports.map(({ startedAt, durationMs }) => Date.parse(startedAt) + durationMs));
  const flows = reports.flatMap((report) => report.flows);
  const devices = reports.filter((report) => report.flows.length > 0).map(({ device }) => device);
  return {
    status: [...reports, ...flows].every(({ status }) => status === 'passed') ? 'passed' : 'failed',
    device: [...new Set(devices)].join(', '),
    startedAt: new Date(start).toISOString(),
    durationMs: end - start,
    flows,
    events: reports.flatMap(({ events }) => events).toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at)),
  };
}

export type ShardReport = RunReport & Required<Pick<RunReport, 'shard'>>;

export function folderOfShard({ shard }: ShardReport): string {
  return `shard-${shard.index}`;
}

function listed(names: (string | number)[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

function repeated<Item>(items: Item[]): Item[] {
  const seen = new Set<Item>();
  return [...new Set(items.filter((item) => seen.has(item) || !seen.add(item)))];
}

/** It passes only if every shard is there once, and every flow of the suite passed in exactly one. */
export function mergeShards(given: ShardReport[]): RunReport {
  const reports = given.toSorted((a, b) => a.shard.index - b.shard.index);
  const shards = reports.map(({ shard }) => shard);
  const joined = joinReports(reports.map((report) => withArtifactsIn(folderOfShard(report), report)));
  const indexes = shards.map(({ index }) => index);
  const counts = [...new Set(shards.map(({ count }) => count))];
  const absent = Array.from({ length: Math.max(...counts) }, (_each, at) => at + 1).filter(
    (index) => !indexes.includes(index),
  );
  const ran = joined.flows.map(({ file }) => file);
  const missing = [...new Set(shards.flatMap(({ files }) => files))].filter((file) => !ran.includes(file));
  const [twice, doubled] = [repeated(indexes), repeated(ran)];
  const sameTimes = 'Give every shard the same flows and the same times.json.';
  const faults = [
    counts.length > 1 && `The reports are of splits into ${counts.join(' and ')} shards. Merge those of one run.`,
    new Set(shards.map(({ digest }) => digest)).size > 1 &&
      'The shards were given different flows. Run each on the same commit, from the same folder, with the same paths and tags.',
    absent.length > 0 &&
      `There is no report of shard ${listed(absent)} of ${Math.max(...counts)}. See why its job left none.`,
    twice.length > 0 && `There is more than one report of shard ${listed(twice)}. Merge one of each.`,
    missing.length > 0 && `No shard reports ${listed(missing)}.${absent.length > 0 ? '' : ` ${sameTimes}`}`,
    doubled.length > 0 && `More than one shard ran ${listed(doubled)}.${twice.length > 0 ? '' : ` ${sameTimes}`}`,
  ].filter((fault) => fault !== false);
  const outcome = {
    status: 'cancelled',
    error: 'No shard reports this flow.',
    startedAt: joined.startedAt,
    attempts: 0,
  } as const;
  const unreported = missing.map((file) => unreportedFlow({ file, name: file, tags: [], properties: {} }, outcome));
  return faults.length === 0
    ? joined
    : { ...joined, status: 'failed', flows: [...joined.flows, ...unreported], faults };
}
