import { rmSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, MAX_PARALLEL_FLOWS, MAX_RUN_RETRIES, type RunReport } from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import { diskTree, readCatalog, withFileErrors } from '@maestrosmith/project';
import { withoutPassedTraces } from '@maestrosmith/runtime';
import { numberOf } from '../flags.ts';
import { GatewayClient, type RegistryOptions } from '../gateway/gateway-client.ts';
import { isPatrolTest } from '../patrol/project.ts';
import { runPatrolTests, withTestNames } from '../patrol/run.ts';
import { keepRecords } from '../runs/green-records.ts';
import { keepResults } from '../runs/last-results.ts';
import { keepTimes } from '../runs/past-times.ts';
import { showProgress } from '../runs/progress.ts';
import { deliver, REPORT_FILE, type ReportOptions, wantsReport } from '../runs/reports.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { lastFailedOf, pathsOfLastFailures, type Selection, shardOf } from '../runs/selection.ts';
import { withStaleOnes } from '../runs/stale-flows.ts';
import { interruptionOf, readTarget, type TargetOptions, withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

export interface RunOptions extends TargetOptions, RegistryOptions, ReportOptions {
  includeTags?: string[];
  excludeTags?: string[];
  retryTaps: boolean;
  record: boolean;
  parallel?: string;
  retries?: string;
  shard?: string;
  lastFailed?: boolean;
  executor?: RunRequest['executor'];
}

function tagsOf(lists: string[] = []): string[] {
  return lists.flatMap((list) => list.split(',').map((tag) => tag.trim())).filter(Boolean);
}

function pathsOf(given: string[], { lastFailed }: RunOptions): string[] {
  if (given.length > 0) return given.map((each) => path.resolve(each));
  if (lastFailed) return pathsOfLastFailures();
  throw new MaestroSmithError('VALIDATION_ERROR', 'Name the flows or folders to run, as in "run flows".');
}

function selectionOf({ shard, lastFailed }: RunOptions, request: RunRequest): Selection | undefined {
  if (shard !== undefined) return shardOf(shard, request);
  return lastFailed ? lastFailedOf(request) : undefined;
}

function runOfNothing(): RunReport {
  return { status: 'passed', device: '', startedAt: new Date().toISOString(), durationMs: 0, flows: [], events: [] };
}

export async function run(paths: string[], options: RunOptions, terminal: Terminal): Promise<Outcome> {
  const folder = new RunFolder(options.out);
  // If this run breaks off, a merge must not take an earlier run's report for its own.
  withFileErrors('write', folder.path, () => rmSync(folder.fileOf(REPORT_FILE), { force: true }));
  const parallel = numberOf('--parallel', options.parallel, 1, MAX_PARALLEL_FLOWS);
  const retries = numberOf('--retries', options.retries, 0, MAX_RUN_RETRIES);
  const target = { ...readTarget(options, terminal), executor: options.executor };
  const inDart = paths.some(isPatrolTest);
  if (inDart && (retries || options.shard !== undefined || options.lastFailed))
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      '--retries, --shard and --last-failed are for flows. Run Patrol tests without them.',
    );
  const suite: RunRequest = {
    ...target,
    tree: diskTree(),
    paths: pathsOf(paths, options),
    root: process.cwd(),
    includeTags: tagsOf(options.includeTags),
    excludeTags: tagsOf(options.excludeTags),
    lostTaps: options.retryTaps ? 'repeat' : 'report',
    catalog: readCatalog(options.registry),
    parallel,
    retries,
    pictures: wantsReport(options),
  };
  const { only, shard, note } = selectionOf(options, suite) ?? {};
  if (note) terminal.err(asLines([note]));
  const request = { ...suite, only };
  const isOneFlow = request.paths.length === 1 && request.tree.kindOf(request.paths[0] ?? '') !== 'folder';
  const control: RunControl = {
    signal: interruptionOf(terminal),
    emit: showProgress(terminal, parallel !== 1 && !isOneFlow && !inDart),
    saveArtifact: folder.saveArtifact,
  };
  const gateway = GatewayClient.from(options, terminal);
  if (inDart) {
    const report = await runPatrolTests(paths, { target, terminal, control, gateway });
    return deliver(report, folder, options, withTestNames(report));
  }
  const ran =
    only?.length === 0
      ? runOfNothing()
      : await (gateway?.run(request, control) ??
          withRunner(options, terminal, (runner) => runner.run(request, control)));
  // A gateway keeps the records of its own runs.
  if (options.record && !gateway) await keepRecords(ran, request.root, terminal);
  // A shard leaves the times to the merge, as the next shard on this machine has to find them as they were.
  const keepsTimes = options.record && !shard && !isOneFlow;
  const notes = [keepResults(ran, request), keepsTimes ? keepTimes(ran, request.root) : undefined];
  const report = { ...(await withStaleOnes(withoutPassedTraces(ran), request.root)), shard };
  return { ...deliver(report, folder, options), notes: notes.filter((each) => each !== undefined) };
}
