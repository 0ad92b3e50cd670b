import path from 'node:path';
import type { Standing, Verdict } from '@maestrosmith/contracts';
import { ledgerIn, removeFlow, renameFlow, restoreFlow } from '../suite/manage.ts';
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

export async function list(folder: string, options: SuiteOptions): Promise<Outcome> {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const flows = listedIn(folder, options.removed === true).sort((a, b) => compare(a.name, b.name));
  const width = flows.reduce((most, { name }) => Math.max(most, name.length), 0);
  const lines = flows.map(({ name, standing = '', verdict, caseId, title, source }) => {
    const state = verdict === 'mismatch' || verdict === 'unproven' ? `${standing}, ${verdict}` : standing;
    const label = [caseId && `${caseId}:`, title, source && `(${source})`].filter(Boolean).join(' ');
    return `${name.padEnd(width)}  ${state.padEnd(18)}  ${label}`.trimEnd();
  });
  return { ok: true, json: { flows }, text: asLines(lines), notes: [count(flows.length, 'flow')] };
}

function changed(name: string, note: string): Outcome {
  return { ok: true, json: { name }, text: '', notes: [note] };
}

export async function remove(flow: string, options: SuiteOptions, terminal: Terminal): Promise<Outcome> {
  const name = await removeFlow(flow, terminal);
  return changed(name, `${name} is out of the suite, and is not made again. "suite restore" brings it back.`);
}

export async function restore(
  flow: string,
  newName: string | undefined,
  options: SuiteOptions,
  terminal: Terminal,
): Promise<Outcome> {
  const name = await restoreFlow(flow, newName, terminal);
  return changed(name, `${name} is in the suite again.`);
}

export async function rename(flow: string, given: string, options: SuiteOptions, terminal: Terminal): Promise<Outcome> {
  // As with mv, the new name may repeat the folder.
  const newName = path.dirname(given) === path.dirname(flow) ? path.basename(given) : given;
  const name = await renameFlow(flow, newName, terminal);
  return changed(name, `${path.basename(flow)} is now ${name}.`);
}
