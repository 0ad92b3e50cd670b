import path from 'node:path';
import {
  MaestroSmithError,
  type PushedSuite,
  type Standing,
  SUITE_BASE_FILE,
  type Verdict,
} from '@maestrosmith/contracts';
import { diskTree, writeOutput } from '@maestrosmith/project';
import { RemoteFlows } from '../gateway/remote-flows.ts';
import { withWorkspaceLock } from '../suite/ledger.ts';
import { ledgerIn, removeFlow, renameFlow, restoreFlow } from '../suite/manage.ts';
import { pullInto, suiteFilesIn } from '../suite/sync.ts';
import { flowsIn } from '../suite/write-suite.ts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

export interface SuiteOptions {
  server?: string;
  project: string;
  removed?: boolean;
  overwrite?: boolean;
}

interface Listed {
  name: string;
  standing?: Standing;
  verdict?: Verdict;
  caseId?: string;
  title?: string;
  source?: string;
}

function listedIn(folder: string, removed: boolean): Listed[] {
  const ledger = ledgerIn(folder);
  const lines = [...ledger.cases.values()].filter((line) => (line.removed !== undefined) === removed);
  const verdicts = new Map(flowsIn(ledger).map(({ name, verdict }) => [name, verdict]));
  const made = lines.flatMap(({ case: key, name, source, testCase: { id, title } }) => {
    if (name === undefined || !(removed || verdicts.has(name))) return [];
    const verdict = removed ? undefined : verdicts.get(name);
    return { name, standing: ledger.stored(key)?.standing, verdict, caseId: id || undefined, title, source };
  });
  const byHand = removed ? [] : ledger.strangers().map((name) => ({ name, standing: 'edited' as const }));
  return [...made, ...byHand];
}

function gatewayOf({ server, project }: SuiteOptions, terminal: Terminal): RemoteFlows | undefined {
  return server === undefined ? undefined : new RemoteFlows(server, project, terminal);
}

export async function list(folder: string, options: SuiteOptions, terminal: Terminal): Promise<Outcome> {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const removed = options.removed === true;
  const remote = (await gatewayOf(options, terminal)?.list(removed))?.map(
    ({ name, standing, verdict, testCaseId }): Listed => ({ name, standing, verdict, caseId: testCaseId ?? undefined }),
  );
  const flows = (remote ?? listedIn(folder, removed)).sort((a, b) => compare(a.name, b.name));
  const width = flows.reduce((most, { name }) => Math.max(most, name.length), 0);
  const lines = flows.map(({ name, standing = '', verdict, caseId, title, source }) => {
    const state = verdict === 'mismatch' || verdict === 'unproven' ? `${standing}, ${verdict}` : standing;
    const label = [caseId, title, source && `(${source})`].filter(Boolean).join(' ');
    return `${name.padEnd(width)}  ${state.padEnd(18)}  ${label}`.trimEnd();
  });
  return { ok: true, json: { flows }, text: asLines(lines), notes: [count(flows.length, 'flow')] };
}

function changed(name: string, note: string): Outcome {
  return { ok: true, json: { name }, text: '', notes: [note] };
}

export async function remove(flow: string, options: SuiteOptions, terminal: Terminal): Promise<Outcome> {
  const name = await (gatewayOf(options, terminal)?.remove(flow) ?? removeFlow(flow, terminal));
  return changed(name, `${name} is out of the suite, and is not made again. "suite restore" brings it back.`);
}

export async function restore(
  flow: string,
  newName: string | undefined,
  options: SuiteOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const name = await (gatewayOf(options, terminal)?.restore(flow, newName) ?? restoreFlow(flow, newName, terminal));
  return changed(name, `${name} is in the suite again.`);
}

export async function rename(flow: string, given: string, options: SuiteOptions, terminal: Terminal): Promise<Outcome> {
  // As with mv, the new name may repeat the folder.
  const newName = path.dirname(given) === path.dirname(flow) ? path.basename(given) : given;
  const name = await (gatewayOf(options, terminal)?.rename(flow, newName) ?? renameFlow(flow, newName, terminal));
  return changed(name, `${path.basename(flow)} is now ${name}.`);
}

function synced(changes: PushedSuite['changes']): Outcome {
  const conflicts = changes.filter(({ status }) => status === 'conflict').length;
  const lines = changes.map(({ file, status, reason }) => `${status.padEnd(8)}  ${file}${reason ? `: ${reason}` : ''}`);
  const notes = [
    ...(changes.some(({ status }) => status === 'merged') ? ['"suite pull" brings the merged flows here.'] : []),
    `${count(changes.length - conflicts, 'change')}${conflicts > 0 ? `, ${count(conflicts, 'conflict')}` : ''}`,
  ];
  return { ok: conflicts === 0, json: { changes }, text: asLines(lines), notes };
}

type SyncOptions = SuiteOptions & { server: string };

export function pull(folder: string, options: SyncOptions, terminal: Terminal): Promise<Outcome> {
  const gateway = new RemoteFlows(options.server, options.project, terminal);
  const work = async (): Promise<Outcome> => synced(await pullInto(folder, gateway, options.overwrite === true));
  return withWorkspaceLock(folder, work, terminal);
}

export function push(folder: string, options: SyncOptions, terminal: Terminal): Promise<Outcome> {
  const gateway = new RemoteFlows(options.server, options.project, terminal);
  if (diskTree().kindOf(path.resolve(folder)) !== 'folder')
    throw new MaestroSmithError('VALIDATION_ERROR', `${folder} is no folder. Name the one that holds the flows.`);
  const work = async (): Promise<Outcome> => {
    const { changes, base } = await gateway.push({ files: suiteFilesIn(folder) }, options.overwrite === true);
    writeOutput(path.join(folder, SUITE_BASE_FILE), base);
    return synced(changes);
  };
  return withWorkspaceLock(folder, work, terminal);
}
