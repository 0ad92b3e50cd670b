import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Diagnosis, type FlowReport, notCheckedIn, type RunReport } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import { diagnoseFlow } from '@maestrosmith/heal';
import { readCatalog } from '@maestrosmith/project';
import { registryHistory } from '../healing/registry-history.ts';
import { diagnosePatrolTest, isPatrolTest } from '../patrol/index.ts';
import { joinReports, runPatrolTests } from '../patrol/run.ts';
import { keepRecords } from '../runs/green-records.ts';
import type { RunFolder } from '../runs/run-folder.ts';
import { testsOf } from './authoring.ts';
import { type McpContext, wrongCall } from './mcp-context.ts';
import type { Answer, Arguments, Call } from './tools.ts';

const MAX_LOG_LINES = 20;
const UNSAVED = 'unsaved-flow.yaml';

export function picturesIn(folder: RunFolder, names: (string | undefined)[]): Uint8Array[] {
  return names.flatMap((name) => (name && existsSync(folder.fileOf(name)) ? [readFileSync(folder.fileOf(name))] : []));
}

function withFile(tree: FileTree, file: string, text: string): FileTree {
  return {
    ...tree,
    kindOf: (other) => (other === file ? 'file' : tree.kindOf(other)),
    read: (other, limit) => (other === file ? Buffer.from(text) : tree.read(other, limit)),
  };
}

/** A whole report has every step and screen, which would crowd a model's context. */
function briefly(flow: FlowReport): object {
  const { file, name, status, durationMs, error, failure, warnings } = flow;
  return {
    file,
    name,
    status,
    durationMs,
    error,
    failureKind: failure?.kind,
    step: failure?.at,
    nearest: failure?.nearest,
    notChecked: notCheckedIn(flow),
    warnings,
  };
}

function filesOf(mcp: McpContext, { paths, tag, yaml }: Arguments<'run'>): string[] {
  if ([paths, tag, yaml].filter((given) => given !== undefined).length !== 1)
    throw wrongCall('Give one of "paths", "tag" and "yaml".');
  if (yaml !== undefined) return [path.join(mcp.project.root, UNSAVED)];
  const names = paths ?? testsOf(mcp, tag).map(({ file }) => file);
  if (names.length === 0) throw wrongCall(`No test has the tag "${tag}". list_tests gives the tags.`);
  return names.map((name) => mcp.testFile(name));
}

export async function run(mcp: McpContext, args: Arguments<'run'>, call: Call): Promise<Answer> {
  const { project, terminal, runner } = mcp;
  const [files, target, { control, folder }] = [filesOf(mcp, args), mcp.targetOf(args), mcp.controlFor(call)];
  const [inDart, paths] = [files.filter(isPatrolTest), files.filter((file) => !isPatrolTest(file))];
  const reports: RunReport[] = [];
  if (paths.length > 0) {
    const tree =
      args.yaml === undefined ? project.tree : withFile(project.tree, path.join(project.root, UNSAVED), args.yaml);
    const catalog = readCatalog(mcp.registryFile());
    const ran = await runner.run({ ...target, tree, root: project.root, paths, catalog }, control);
    if (args.yaml === undefined) await keepRecords(ran, project.root, terminal);
    reports.push(ran);
  }
  call.signal.throwIfAborted();
  // Beside flows, an address is meant for those.
  const forPatrol =
    paths.length > 0 && target.url !== undefined ? { ...target, url: undefined, device: 'web' } : target;
  if (inDart.length > 0) reports.push(await runPatrolTests(inDart, { target: forPatrol, terminal, control }));
  const report = reports.reduce(joinReports);
  const html = folder.exists ? project.relativeNameOf(folder.writeHtml(report)) : undefined;
  return {
    result: { status: report.status, durationMs: report.durationMs, flows: report.flows.map(briefly), report: html },
    images: picturesIn(
      folder,
      report.flows.map(({ failure }) => failure?.screenshot),
    ),
  };
}

/** Of the two screens, a model needs only what differs. */
export function shown(
  { project }: McpContext,
  folder: RunFolder,
  diagnosis: Diagnosis,
): Diagnosis & { differences?: string[] } {
  const { screenshot, logs, comparison, ...rest } = diagnosis;
  return {
    ...rest,
    differences: comparison?.differences.map(({ text }) => text),
    logs: logs.slice(-MAX_LOG_LINES),
    screenshot: screenshot && project.relativeNameOf(folder.fileOf(screenshot)),
  };
}

export async function diagnose(mcp: McpContext, args: Arguments<'diagnose'>, call: Call): Promise<Answer> {
  const { project, terminal, runner } = mcp;
  const [file, target, { control, folder }] = [mcp.testFile(args.test), mcp.targetOf(args), mcp.controlFor(call)];
  const registry = mcp.registryFile(args.registry);
  const known = { catalog: readCatalog(registry), history: registryHistory({ registry }) };
  const found = await (isPatrolTest(file)
    ? diagnosePatrolTest(file, { target, terminal, control })
    : diagnoseFlow(
        { tree: project.tree, root: project.root, file, ...known },
        runner.access({ ...target, catalog: known.catalog }, control),
      ));
  return { result: shown(mcp, folder, found), images: picturesIn(folder, [found.screenshot]) };
}
