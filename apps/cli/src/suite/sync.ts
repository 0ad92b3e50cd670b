// A folder as the copy of a gateway's suite. The base file says which version each file came from.
import { rmSync } from 'node:fs';
import path from 'node:path';
import {
  MaestroSmithError,
  newestScriptIn,
  parseInput,
  parseJson,
  SUITE_BASE_FILE,
  type SuiteBase,
  suiteBaseSchema,
} from '@maestrosmith/contracts';
import { filesUnder, relativeName } from '@maestrosmith/flow';
import { asksTheSame } from '@maestrosmith/generate';
import { diskTree, writeKeepingOld, writeOutput } from '@maestrosmith/project';
import { LEDGER_FILE, parseLedger, printLedger, SUMMARY_FILE, textDigest } from '@maestrosmith/suite';
import type { RemoteFlows } from '../gateway/remote-flows.ts';
import { Ledger } from './ledger.ts';

const NOT_OF_THE_SUITE = /(?:^|\/)(?:\.|node_modules(?:\/|$))/;
const SUITE_TEXT = /\.(?:ya?ml|js|json)$/i;

export interface PulledChange {
  file: string;
  status: 'added' | 'saved' | 'removed' | 'conflict';
  reason?: string;
}

function baseOf(text: string | undefined, place: string): SuiteBase | undefined {
  return text === undefined ? undefined : parseInput(suiteBaseSchema, parseJson(text, place), place);
}

/** What a push sends. */
export function suiteFilesIn(folder: string): Record<string, string> {
  const root = path.resolve(folder);
  const ledger = new Ledger(root);
  const names = [...filesUnder(diskTree(), root, (name) => !NOT_OF_THE_SUITE.test(name))]
    .map((file) => relativeName(root, file))
    .filter((name) => SUITE_TEXT.test(name) && !NOT_OF_THE_SUITE.test(name));
  const base = ledger.has(SUITE_BASE_FILE) ? [SUITE_BASE_FILE] : [];
  return {
    ...Object.fromEntries([...names, ...base].map((name) => [name, ledger.textOf(name) ?? ''])),
    [LEDGER_FILE]: printLedger(ledger),
  };
}

/** The gateway's lines for the files that are now as it has them, and the folder's own for the rest. */
function mergeLedgers(
  ledger: Ledger,
  theirs: string,
  { taken, gone, rewritten }: Record<'taken' | 'gone' | 'rewritten', Set<string>>,
): void {
  const pulled = parseLedger(theirs, "The gateway's ledger");
  const own = new Map([...ledger.cases.values()].map((line) => [line.name, line]));
  for (const name of gone) ledger.cases.delete(own.get(name)?.case ?? '');
  for (const line of pulled.cases.values()) {
    const local = own.get(line.name);
    if (!taken.has(line.name ?? '') && (local || line.removed === undefined)) continue;
    const { name = '', flow } = line;
    // The same text may have been verified here since.
    if (local?.flow.verified && !flow.verified && !rewritten.has(name)) {
      taken.delete(name);
      continue;
    }
    const key = local?.case ?? line.case;
    // So may its case have changed, of which the gateway knows nothing.
    const isOpen = local?.offer?.digest !== undefined && asksTheSame(local.testCase, line.testCase);
    const offer = isOpen ? local.offer : line.offer;
    ledger.cases.set(key, { ...line, case: key, source: line.source ?? local?.source, offer });
  }
  for (const name of gone) ledger.files.delete(name);
  for (const [name, digest] of pulled.files)
    if (taken.has(name) || !ledger.files.has(name)) ledger.files.set(name, digest);
  ledger.save();
}

/** Writes what the gateway has changed since the last pull. What the folder has changed stays, unless `overwrite`. */
export async function pullInto(
  folder: string,
  gateway: Pick<RemoteFlows, 'pull' | 'hasScript'>,
  overwrite: boolean,
): Promise<PulledChange[]> {
  const { [SUITE_BASE_FILE]: baseText, [LEDGER_FILE]: ledgerText = '', ...texts } = (await gateway.pull()).files;
  const ledger = new Ledger(folder);
  const next = baseOf(baseText, "The gateway's suite");
  const last = baseOf(ledger.textOf(SUITE_BASE_FILE), path.join(folder, SUITE_BASE_FILE));
  if (!next) throw new MaestroSmithError('EXTERNAL_SERVICE_ERROR', 'The gateway sent no suite. Upgrade it.');
  if (last && last.projectId !== next.projectId)
    throw new MaestroSmithError(
      'CONFLICT',
      `${folder} was pulled from the project ${last.projectId}. Pass that as --project, or pull into another folder.`,
    );
  // What a gateway never had, it has not removed.
  const newest = last && newestScriptIn(last);
  const base = newest === undefined || (await gateway.hasScript(newest)) ? last : undefined;
  const changes: PulledChange[] = [];
  const taken = new Set<string>();
  const gone = new Set<string>();
  const rewritten = new Set<string>();
  const digestOf = (text: string | undefined): string | undefined => (text === undefined ? text : textDigest(text));
  for (const file of new Set([...Object.keys(texts), ...Object.keys(base?.files ?? {})])) {
    // Its name comes from a gateway or a checkout, and becomes a path.
    if (NOT_OF_THE_SUITE.test(file) || /^\/|[\\:]/.test(file)) continue;
    const text = texts[file];
    const was = base?.files[file];
    const [ours, theirs] = [digestOf(ledger.textOf(file)), digestOf(text)];
    const isOursChanged = ours !== theirs && ours !== was?.digest && file !== SUMMARY_FILE;
    if (isOursChanged && !overwrite) {
      if (theirs !== was?.digest) {
        const reason = 'Both have changed it. "suite push" merges what it can, and --overwrite takes the gateway\'s.';
        changes.push({ file, status: 'conflict', reason });
      }
      if (was) next.files[file] = was;
      else delete next.files[file];
      continue;
    }
    const isRemovedHere = ours === undefined && theirs === undefined;
    if (!isRemovedHere) (text === undefined ? gone : taken).add(file);
    if (ours === theirs) continue;
    rewritten.add(file);
    const place = path.join(folder, file);
    const backup = isOursChanged ? writeKeepingOld(place, text ?? '') : undefined;
    if (text === undefined) rmSync(place);
    else writeOutput(place, text);
    const status = text === undefined ? 'removed' : ours === undefined ? 'added' : 'saved';
    changes.push({ file, status, ...(backup && { reason: `Its earlier content is kept as ${backup}` }) });
  }
  mergeLedgers(ledger, ledgerText, { taken, gone, rewritten });
  writeOutput(path.join(folder, SUITE_BASE_FILE), `${JSON.stringify(next, undefined, 2)}\n`);
  return changes;
}
