import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '@maestrosmith/contracts';
import { asksTheSame } from '@maestrosmith/generate';
import { type LockWait, withFileErrors, withFileLock, writeOutput } from '@maestrosmith/project';
import { groupBy } from '@maestrosmith/registry';
import {
  caseQuotedIn,
  LEDGER_FILE,
  LEDGER_FORMAT,
  type LedgerContent,
  type LedgerFlow,
  type LedgerMade,
  parseLedger,
  printLedger,
  printLedgerLine,
  standingOfFlow,
  type StoredFlow,
  textDigest,
} from '@maestrosmith/suite';
import { asLines, type Terminal } from '../terminal.ts';

const LOCK_FILE = '.maestrosmith-suite.lock';

/** A result that did not take a flow's place stands beside it. */
export function offerFileOf(name: string): string {
  return `${name}.new`;
}

/** Whoever changes a workspace reads its ledger and writes its files inside this. */
export function withWorkspaceLock<Result>(
  folder: string,
  work: () => Result | Promise<Result>,
  terminal?: Terminal,
): Promise<Result> {
  const file = path.join(folder, LOCK_FILE);
  const wait: LockWait = {
    onWait: () => terminal?.err(asLines([`Waiting for another MaestroSmith, whose process id is in ${file}.`])),
  };
  return withFileLock(file, wait, work);
}

/** What was made for a workspace and from what, read together with what people have done to its files since. */
export class Ledger implements LedgerContent {
  readonly cases: LedgerContent['cases'];
  readonly files: LedgerContent['files'];
  readonly batches: LedgerContent['batches'];
  private readonly folder?: string;
  private isOpen = false;

  /** With no folder, nothing is kept. */
  constructor(folder?: string) {
    this.folder = folder;
    const content = parseLedger(this.textOf(LEDGER_FILE) ?? '', path.join(folder ?? '', LEDGER_FILE));
    this.cases = content.cases;
    this.files = content.files;
    this.batches = content.batches;
    this.partNamesakes();
    this.followMoves();
    for (const entry of this.cases.values()) this.followOffer(entry);
  }

  has(name: string | undefined): boolean {
    return this.folder !== undefined && name !== undefined && existsSync(path.join(this.folder, name));
  }

  textOf(name: string | undefined): string | undefined {
    if (!this.has(name)) return undefined;
    const file = path.join(this.folder ?? '', name ?? '');
    return withFileErrors('read', file, () => decodeText(readFileSync(file)));
  }

  isEdited(name: string, text = this.textOf(name)): boolean {
    return text !== undefined && textDigest(text) !== this.files.get(name);
  }

  /** The flow files at the top of the folder that no case has. */
  strangers(): string[] {
    const { folder } = this;
    if (folder === undefined || !existsSync(folder)) return [];
    const names = new Set([...this.cases.values()].flatMap(({ name, removed }) => (removed === undefined ? name : [])));
    return withFileErrors('read', folder, () => readdirSync(folder, { withFileTypes: true }))
      .flatMap((each) => (each.isDirectory() ? [] : each.name))
      .filter((name) => /^[^.].*\.yaml$/i.test(name) && name !== 'config.yaml' && !names.has(name));
  }

  /** As the policy sees it. */
  stored(key: string): StoredFlow | undefined {
    const made = this.cases.get(key);
    if (!made) return undefined;
    const { name = '', removed, healed, offer, flow } = made;
    const text = removed ?? this.textOf(made.name);
    const changed = text !== undefined && this.isEdited(name, text);
    const lastChange = changed ? (textDigest(text) === healed ? 'healed' : 'edited') : undefined;
    const standing = standingOfFlow(made, lastChange);
    return { standing, text: changed ? text : flow.yaml, made, offer, removed: removed !== undefined };
  }

  /** The files that are of an earlier wording of their cases. */
  staleFlows(): string[] {
    return [...this.cases.values()].flatMap(({ name, removed, testCase, provenance, offer }) => {
      const isStale = provenance.stale === true || (offer && !asksTheSame(testCase, offer.testCase));
      return isStale && name !== undefined && removed === undefined ? name : [];
    });
  }

  /** Fails before anything is paid for, if the folder cannot be written. */
  open(): void {
    const { folder } = this;
    if (folder === undefined || this.isOpen) return;
    this.isOpen = true;
    withFileErrors('write', folder, () => mkdirSync(folder, { recursive: true }));
    this.append(`\n${printLedgerLine({ format: LEDGER_FORMAT })}`);
  }

  /** Keeps a result as soon as it is paid for. Whether it replaces a stored flow is decided when the files are written. */
  addResult(key: string, result: LedgerMade): void {
    const stored = this.cases.get(key);
    const line: LedgerFlow =
      stored?.name === undefined
        ? { case: key, ...result }
        : { ...stored, offer: { ...result, digest: stored.offer?.digest } };
    this.cases.set(key, line);
    this.open();
    this.append(printLedgerLine(line));
  }

  addBatch(batch: string): void {
    this.batches.add(batch);
    this.open();
    this.append(printLedgerLine({ batch }));
  }

  save(): void {
    if (this.folder !== undefined) writeOutput(path.join(this.folder, LEDGER_FILE), printLedger(this));
  }

  rename(entry: LedgerFlow, name: string): void {
    const digest = this.files.get(entry.name ?? '');
    this.files.delete(entry.name ?? '');
    if (digest !== undefined) this.files.set(name, digest);
    entry.name = name;
  }

  /** Two branches may each have given a name to a flow. It stays with the one whose case the merged file quotes. */
  private partNamesakes(): void {
    const named = [...this.cases.values()].filter(({ name, removed }) => name !== undefined && removed === undefined);
    for (const [name, entries] of groupBy(named, (entry) => entry.name ?? '')) {
      if (entries.length === 1) continue;
      const quoted = caseQuotedIn(this.textOf(name) ?? '');
      const owner = entries.find(({ testCase }) => quoted && asksTheSame(testCase, quoted)) ?? entries[0];
      for (const entry of entries) if (entry !== owner) entry.name = undefined;
    }
  }

  /** A file that was renamed by hand is known by its content. */
  private followMoves(): void {
    const lost = [...this.cases.values()].filter(({ name, removed }) => name && !removed && !this.has(name));
    if (lost.length === 0) return;
    const byDigest = new Map(this.strangers().map((name) => [textDigest(this.textOf(name) ?? ''), name]));
    for (const entry of lost) {
      const digest = this.files.get(entry.name ?? '') ?? '';
      const name = byDigest.get(digest);
      if (name !== undefined && byDigest.delete(digest)) this.rename(entry, name);
    }
  }

  /** Whoever deletes a `.new` file has merged it into the flow, or has turned it down. */
  private followOffer(entry: LedgerFlow): void {
    const { name, offer, testCase, provenance, flow } = entry;
    if (name === undefined || entry.removed !== undefined) return;
    const isPending = this.has(offerFileOf(name));
    // Format 1 held the offer in the place of what the edited file came from.
    if (!offer && isPending && this.isEdited(name))
      entry.offer = { testCase, provenance, flow, digest: this.files.get(name) };
    if (offer?.digest === undefined || isPending) return;
    const { digest, ...made } = offer;
    const isMerged = this.isEdited(name);
    // A flow that nobody has touched is no less behind its case for that.
    entry.offer = isMerged || asksTheSame(testCase, made.testCase) ? undefined : made;
    if (!isMerged) return;
    Object.assign(entry, made);
    this.files.set(name, digest);
  }

  private append(text: string): void {
    if (this.folder === undefined) return;
    const file = path.join(this.folder, LEDGER_FILE);
    withFileErrors('write', file, () => appendFileSync(file, `${text}\n`));
  }
}
