import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import { diskTree, readCatalog, writeOutput } from '@maestrosmith/project';
import { csvReport, junitReport, withoutPassedTraces } from '@maestrosmith/runtime';
import { GatewayClient, type RegistryOptions } from '../gateway/gateway-client.ts';
import { isPatrolTest } from '../patrol/project.ts';
import { runPatrolTests, withTestNames } from '../patrol/run.ts';
import { keepRecords } from '../runs/green-records.ts';
import { showProgress } from '../runs/progress.ts';
import { RunFolder } from '../runs/run-folder.ts';
import { summarise } from '../runs/summary.ts';
import { interruptionOf, readTarget, type TargetOptions, withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

const MAX_PARALLEL = 64;

export interface RunOptions extends TargetOptions, RegistryOptions {
  includeTags?: string[];
  excludeTags?: string[];
  retryTaps: boolean;
  record: boolean;
  parallel: string;
  executor?: RunRequest['executor'];
  out?: string;
  junit?: string;
  html?: string;
  csv?: string;
}

function tagsOf(lists: string[] = []): string[] {
  return lists.flatMap((list) => list.split(',').map((tag) => tag.trim())).filter(Boolean);
}

export async function run(paths: string[], options: RunOptions, terminal: Terminal): Promise<Outcome> {
  const parallel = Number(options.parallel);
  if (!Number.isInteger(parallel) || parallel < 1 || parallel > MAX_PARALLEL)
    throw new MaestroSmithError('VALIDATION_ERROR', `--parallel takes a number from 1 to ${MAX_PARALLEL}.`);
  const target = { ...readTarget(options, terminal), executor: options.executor };
  // A passing run leaves no report behind, unless it was asked to.
  const wantsReport = (options.html ?? options.out) !== undefined;
  const request: RunRequest = {
    ...target,
    tree: diskTree(),
    paths: paths.map((given) => path.resolve(given)),
    root: process.cwd(),
    includeTags: tagsOf(options.includeTags),
    excludeTags: tagsOf(options.excludeTags),
    lostTaps: options.retryTaps ? 'repeat' : 'report',
    catalog: readCatalog(options.registry),
    parallel,
    pictures: wantsReport,
  };
  const folder = new RunFolder(options.out);
  const control: RunControl = {
    signal: interruptionOf(terminal),
    emit: showProgress(terminal, parallel > 1),
    saveArtifact: folder.saveArtifact,
  };
  const gateway = GatewayClient.from(options, terminal);
  const inDart = paths.some(isPatrolTest);
  const ran = inDart
    ? await runPatrolTests(paths, { target, terminal, control, gateway })
    : await (gateway?.run(request, control) ?? withRunner(options, terminal, (runner) => runner.run(request, control)));
  // A gateway keeps the records of its own runs.
  if (options.record && !gateway) await keepRecords(ran, request.root, terminal);
  const report = withoutPassedTraces(ran);

  if (options.junit !== undefined) writeOutput(options.junit, junitReport(report));
  if (options.csv !== undefined) writeOutput(options.csv, csvReport(report));
  const html = wantsReport || folder.exists ? folder.writeHtml(report, options.html) : undefined;
  return {
    ok: report.status === 'passed',
    json: { ...report, ...(folder.exists && { artifactsDir: folder.path }), html },
    text: asLines([
      ...summarise(inDart ? withTestNames(report) : report, folder),
      ...(html ? [`Report: ${html}`] : []),
    ]),
  };
}
