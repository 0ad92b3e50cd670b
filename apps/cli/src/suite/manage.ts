// What a person does to a workspace's flows, other than generating and editing them.
import { existsSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { type FileChange, MaestroSmithError } from '@maestrosmith/contracts';
import { applyEdits, FlowLibrary, flowsUnder, quote, relativeName, type StringUse } from '@maestrosmith/flow';
import { diskTree, moveGreenRecords, withFileErrors, writeOutput } from '@maestrosmith/project';
import { chosenName, LEDGER_FILE, type LedgerFlow, textDigest, withEnding } from '@maestrosmith/suite';
import type { Terminal } from '../terminal.ts';
import { Ledger, offerFileOf, withWorkspaceLock } from './ledger.ts';
import { writeSuite } from './write-suite.ts';

export function ledgerIn(folder: string): Ledger {
  if (existsSync(path.join(folder, LEDGER_FILE))) return new Ledger(folder);
  throw new MaestroSmithError(
    'VALIDATION_ERROR',
    `${path.resolve(folder)} is no workspace: it has no ${LEDGER_FILE}. Name the folder that "generate CASES --out DIR" wrote.`,
  );
}

/** The summary is written again afterwards. */
async function changing<Result>(
  file: string,
  terminal: Terminal | undefined,
  change: (line: LedgerFlow & { name: string }, ledger: Ledger, folder: string) => Result,
): Promise<Result> {
  const folder = path.dirname(path.resolve(file));
  const name = withEnding(path.basename(file));
  ledgerIn(folder);
  const work = (): Result => {
    const ledger = new Ledger(folder);
    const named = [...ledger.cases.values()].filter(
      (each): each is LedgerFlow & { name: string } => each.name === name,
    );
    const line = named.find(({ removed }) => removed === undefined) ?? named[0];
    if (!line)
      throw new MaestroSmithError(
        'NOT_FOUND',
        ledger.has(name)
          ? `${file} was written by hand, so the suite keeps nothing about it. Move or delete it like any file.`
          : `${folder} has no flow ${name}. "suite list" shows them.`,
      );
    const result = withFileErrors('write', file, () => change(line, ledger, folder));
    writeSuite(folder, [], ledger, false);
    return result;
  };
  return withWorkspaceLock(folder, work, terminal);
}

function callersOf(folder: string, name: string): { file: string; source: string; uses: StringUse[] }[] {
  const library = new FlowLibrary(diskTree());
  return flowsUnder(library.tree, folder).flatMap((file) => {
    const { flow, references } = library.load(file);
    const uses = references.flatMap(({ use, target }) => (target === path.join(folder, name) ? use : []));
    return uses.length > 0 ? { file, source: flow.source, uses } : [];
  });
}

function namesBeside(line: LedgerFlow, ledger: Ledger): string[] {
  const others = [...ledger.cases.values()].flatMap((each) => (each === line ? [] : (each.name ?? [])));
  return [...others, ...ledger.strangers()];
}

/** Its text stays in the ledger. */
export function removeFlow(file: string, terminal?: Terminal): Promise<string> {
  return changing(file, terminal, (line, ledger, folder) => {
    const { name } = line;
    if (line.removed !== undefined) return name;
    const [caller] = callersOf(folder, name);
    if (caller)
      throw new MaestroSmithError('CONFLICT', `${relativeName(folder, caller.file)} calls ${name}. Change that first.`);
    const text = ledger.textOf(name);
    if (text === undefined) ledger.files.set(name, textDigest(line.flow.yaml));
    line.removed = text ?? line.flow.yaml;
    if (line.offer && textDigest(ledger.textOf(offerFileOf(name)) ?? '') === line.offer.digest)
      rmSync(path.join(folder, offerFileOf(name)));
    line.offer = undefined;
    ledger.save();
    rmSync(path.join(folder, name), { force: true });
    return name;
  });
}

export function restoreFlow(file: string, newName?: string, terminal?: Terminal): Promise<string> {
  return changing(file, terminal, (line, ledger, folder) => {
    if (line.removed === undefined) throw new MaestroSmithError('CONFLICT', `${line.name} is in the suite already.`);
    const name = chosenName(newName ?? line.name, namesBeside(line, ledger));
    writeOutput(path.join(folder, name), line.removed);
    moveGreenRecords(path.join(folder, line.name), name);
    ledger.rename(line, name);
    line.removed = undefined;
    return name;
  });
}

/** The flows that call it are rewritten. */
export function renameFlow(file: string, newName: string, terminal?: Terminal): Promise<string> {
  return changing(file, terminal, (line, ledger, folder) => {
    const old = line.name;
    if (line.removed !== undefined)
      throw new MaestroSmithError('CONFLICT', `${old} was removed. "suite restore" can give it a new name.`);
    const name = chosenName(newName, namesBeside(line, ledger));
    const callers = callersOf(folder, old);
    for (const { file: caller, source, uses } of callers) {
      const text = quote(relativeName(path.dirname(caller), path.join(folder, name)));
      const edits = uses.map(({ node: { start, end } }) => ({ start, end, text }));
      writeOutput(caller, applyEdits(source, edits));
    }
    for (const fileOf of [(each: string): string => each, offerFileOf])
      if (ledger.has(fileOf(old))) renameSync(path.join(folder, fileOf(old)), path.join(folder, fileOf(name)));
    moveGreenRecords(path.join(folder, old), name);
    ledger.rename(line, name);
    return name;
  });
}

/** For changes that were just written. A flow that a person had edited stays `edited`. */
export async function noteHeals(root: string, changes: Pick<FileChange, 'file' | 'before' | 'after'>[]): Promise<void> {
  const placed = changes.map((change) => ({ ...change, file: path.resolve(root, change.file) }));
  for (const folder of new Set(placed.map(({ file }) => path.dirname(file)))) {
    if (!existsSync(path.join(folder, LEDGER_FILE))) continue;
    await withWorkspaceLock(folder, () => {
      const ledger = new Ledger(folder);
      for (const line of ledger.cases.values()) {
        const { name = '', healed } = line;
        const change = placed.find(({ file }) => file === path.join(folder, name));
        if (change && [ledger.files.get(name), healed].includes(textDigest(change.before)))
          line.healed = textDigest(change.after);
      }
      ledger.save();
    });
  }
}
