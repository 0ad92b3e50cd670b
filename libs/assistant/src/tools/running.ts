import path from 'node:path';
import { type Diagnosis, type FlowReport, type HealGroup, notCheckedIn } from '@maestrosmith/contracts';
import type { FileTree } from '@maestrosmith/flow';
import { testsOf } from './authoring.ts';
import { type Answer, type Call, wrongCall } from './call.ts';
import type { FilesToRun, Machine } from './machine.ts';
import type { Arguments } from './table.ts';

const MAX_LOG_LINES = 20;
const MAX_PICTURE_BYTES = 16 * 1024 ** 2;
const UNSAVED = 'unsaved-flow.yaml';

function picturesOf({ project }: Machine, names: (string | undefined)[]): Uint8Array[] {
  const { tree, root } = project;
  const files = names.flatMap((name) => (name === undefined ? [] : path.join(root, name)));
  return files.filter((file) => tree.kindOf(file) === 'file').map((file) => tree.read(file, MAX_PICTURE_BYTES));
}

function withFile(tree: FileTree, file: string, text: string): FileTree {
  return {
    ...tree,
    kindOf: (other) => (other === file ? 'file' : tree.kindOf(other)),
    read: (other, limit) => (other === file ? Buffer.from(text) : tree.read(other, limit)),
  };
}

/** A whole report has every step and screen, which would crowd a model's context. */
function briefFlow(flow: FlowReport): object {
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

function filesOf(machine: Machine, { paths, tag, all, yaml }: Arguments<'run'>): FilesToRun {
  if ([paths, tag, all || undefined, yaml].filter((given) => given !== undefined).length !== 1)
    throw wrongCall('Give one of "paths", "tag", "all" and "yaml".');
  const { root, tree } = machine.project;
  const unsaved = path.join(root, UNSAVED);
  if (yaml !== undefined) return { files: [unsaved], tree: withFile(tree, unsaved, yaml) };
  const names = paths ?? testsOf(machine, tag).map(({ file }) => file);
  if (names.length > 0) return { files: names.map((name) => machine.testFile(name)) };
  throw wrongCall(
    all ? 'The project has no tests. generate writes one.' : `No test has the tag "${tag}". list_tests gives the tags.`,
  );
}

export async function run(machine: Machine, args: Arguments<'run'>, call: Call): Promise<Answer> {
  const { report, html } = await machine.run(filesOf(machine, args), args, call);
  const { status, durationMs, flows } = report;
  const screenshots = flows.map(({ failure }) => failure?.screenshot);
  return {
    result: { status, durationMs, flows: flows.map(briefFlow), report: html },
    images: picturesOf(machine, screenshots),
  };
}

/** Of the two screens, a model needs only what differs. */
function briefDiagnosis({ logs, comparison, ...rest }: Diagnosis): object {
  return { ...rest, differences: comparison?.differences.map(({ text }) => text), logs: logs.slice(-MAX_LOG_LINES) };
}

export async function diagnose(machine: Machine, args: Arguments<'diagnose'>, call: Call): Promise<Answer> {
  const found = await machine.diagnose(machine.testFile(args.test), args, call);
  return { result: briefDiagnosis(found), images: picturesOf(machine, [found.screenshot]) };
}

type Heal = Omit<HealGroup, 'flows'>;

function looksWrong({ verdict }: Pick<Heal, 'verdict'>): boolean {
  return verdict === 'app_bug' || verdict === 'unresolved';
}

/** The whole text of each changed file would crowd a model's context, and so would the evidence for what is healed. */
function briefHeal({ changes: _changes, fixes: _fixes, diagnosis, ...result }: Heal): object {
  const evidence = diagnosis && looksWrong(result) ? briefDiagnosis(diagnosis) : undefined;
  return { ...result, cause: diagnosis?.cause, diagnosis: evidence };
}

export async function heal(machine: Machine, args: Arguments<'heal'>, call: Call): Promise<Answer> {
  const { groups, ...whole } = await machine.heal(machine.testFile(args.test), args, call);
  const screenshots = [whole, ...(groups ?? [])].filter(looksWrong).map(({ diagnosis }) => diagnosis?.screenshot);
  return { result: { ...briefHeal(whole), groups: groups?.map(briefHeal) }, images: picturesOf(machine, screenshots) };
}
