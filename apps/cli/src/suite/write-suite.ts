import { rmSync } from 'node:fs';
import path from 'node:path';
import { fallsShort, type GeneratedFlow, type Kept, type Standing } from '@maestrosmith/contracts';
import { writeKeepingOld, writeOutput } from '@maestrosmith/project';
import {
  accountOfText,
  keptBeside,
  layOutSuite,
  type LedgerFlow,
  reportOfKept,
  standingOfFlow,
  SUMMARY_FILE,
  textDigest,
  withEditedText,
  withLabel,
  type Workspace,
} from '@maestrosmith/suite';
import { isRemoved, type KeyedEntry } from './entries.ts';
import { type Ledger, offerFileOf } from './ledger.ts';
import { adoptStrangers, followSources, settle, type Settled } from './settle.ts';
import { provedSubflows, subflowsCalledBy } from './subflows.ts';

const MAX_NAMED = 10;

export interface WrittenFlow extends GeneratedFlow {
  file?: string;
  standing?: Standing;
  /** A person or a heal has changed the file, and `yaml` is their version. */
  edited?: boolean;
  kept?: Kept;
}

export interface WrittenSuite {
  flows: WrittenFlow[];
  /** Flows that were kept and need a person: a new version is beside them, or they failed on the app. */
  conflicts: string[];
  notes: string[];
}

/** A flow of the workspace, or a case of this command that has none. */
type Member = Pick<LedgerFlow, 'case' | 'testCase' | 'source'> & { line?: LedgerFlow; error?: string };

/** Every sheet's flows share the sub-flows and the summary. This command's cases keep their order among them. */
function membersOf(entries: KeyedEntry[], ledger: Ledger, isSheet: boolean): Member[] {
  const own = new Map(
    entries
      .filter((entry) => !isRemoved(entry))
      .map(({ key, testCase, source, error, flow }): [string, Member] => {
        const line = ledger.cases.get(key);
        return [key, { case: key, testCase, source, error, line: flow || ledger.has(line?.name) ? line : undefined }];
      }),
  );
  const others = [...ledger.cases.values()]
    .filter((line) => !own.has(line.case) && line.removed === undefined && ledger.has(line.name))
    .map((line): Member => ({ ...line, line }));
  const { compare } = new Intl.Collator('en', { numeric: true });
  const placeOf = ({ source = '', testCase: { id, title } }: Member): string => `${source} ${id || title}`;
  const all = [...others, ...own.values()].sort((a, b) => compare(placeOf(a), placeOf(b)));
  const inOrder = own.values();
  return isSheet ? all.map((member) => (own.has(member.case) ? (inOrder.next().value ?? member) : member)) : all;
}

/** What is said of a flow: of the text that stands, and of what is known against it. */
function reportOf(laidOut: GeneratedFlow, line: LedgerFlow, ledger: Ledger, known?: Kept): WrittenFlow {
  const stored = ledger.stored(line.case);
  const { standing = standingOfFlow(line), text = '' } = stored ?? {};
  const edited = standing === 'edited' || standing === 'healed';
  const stands = edited ? { ...withEditedText(laidOut, text), edited } : laidOut;
  const kept = known ?? (stored && keptBeside(stored));
  return { ...(kept ? reportOfKept(stands, kept, line.offer) : stands), standing };
}

class FolderWriter {
  private readonly flows: WrittenFlow[] = [];
  private readonly conflicts: string[] = [];
  /** The files of which each thing is to be said. */
  private readonly notes = new Map<string, string[]>();
  private readonly folder: string;
  private readonly ledger: Ledger;

  constructor(folder: string, ledger: Ledger) {
    this.folder = folder;
    this.ledger = ledger;
  }

  /** A team's settings, step files and sub-flows come before whatever would be generated for them. */
  putShared(name: string, content: string): void {
    const { ledger } = this;
    const isOurs = !ledger.isEdited(name) || textDigest(ledger.textOf(name) ?? '') === textDigest(content);
    if (isOurs) this.put(name, content);
  }

  putSummary(content: string): void {
    if (!this.ledger.files.has(SUMMARY_FILE)) this.backUp(SUMMARY_FILE, content);
    this.put(SUMMARY_FILE, content);
  }

  putFlow({ stored, line, isReplaced }: Settled, { name, yaml, verified }: GeneratedFlow): void {
    const { ledger } = this;
    const text = ledger.textOf(name);
    const isEdited = ledger.isEdited(name, text) && textDigest(text ?? '') !== textDigest(yaml);
    if (text === undefined && line.name !== undefined && !isReplaced)
      this.note(
        name,
        `its file was gone, and is written again. To be rid of it: maestrosmith suite remove ${this.pathOf(name)}`,
      );
    line.name = name;
    // A file that was only just adopted is somebody's, though its case is new to the ledger.
    const mayReplace = isReplaced && ledger.files.has(name);
    if (text === undefined || !isEdited || mayReplace) {
      if (isEdited || (isReplaced && stored.standing === 'verified' && !verified)) this.backUp(name, yaml);
      return this.put(name, yaml);
    }
    ledger.files.set(name, textDigest(yaml));
    const { id = '', title } = stored.made?.testCase ?? line.testCase;
    if (id === (line.testCase.id ?? '') && title === line.testCase.title) return;
    const labelled = withLabel(text, { ...line.testCase, title }, line.testCase);
    if (line.healed === textDigest(text)) line.healed = textDigest(labelled);
    writeOutput(this.pathOf(name), labelled);
  }

  /** What somebody has written into a `.new` file is not dropped with it. */
  putOffer({ line, offered }: Settled, content: string | undefined): void {
    const name = offerFileOf(line.name ?? '');
    const text = this.ledger.textOf(name);
    const isTheirs = text !== undefined && textDigest(text) !== offered;
    if (!line.offer || content === undefined) {
      if (offered === undefined || text === undefined) return;
      if (isTheirs) this.backUp(name, '');
      return rmSync(this.pathOf(name));
    }
    line.offer.digest = textDigest(content);
    if (text !== undefined && line.offer.digest === offered) return;
    if (isTheirs) this.backUp(name, content);
    else writeOutput(this.pathOf(name), content);
  }

  report({ entry, line }: Settled, flow: WrittenFlow): void {
    const { name, kept, edited, verdict } = flow;
    const file = this.pathOf(name);
    const hasFailed = edited === true && entry.failure !== undefined;
    this.flows.push({ ...flow, cached: entry.flow?.cached ?? false, file });
    if (hasFailed) this.note(name, `it fails on the app. ${entry.failure} Fix it, or try "heal".`);
    if (hasFailed || (line.offer && (edited || fallsShort(verdict)))) this.conflicts.push(file);
    if (!kept) return;
    const next = line.offer
      ? `The new result is ${offerFileOf(name)}: merge it and delete it, or pass --overwrite to take it.`
      : 'Its widgets, step files or settings have changed: check it with --verify, or pass --overwrite to make it again.';
    this.note(name, `kept. ${kept.reason} ${next}`);
  }

  note(name: string, text: string): void {
    const names = this.notes.get(text) ?? [];
    names.push(name);
    this.notes.set(text, names);
  }

  get written(): WrittenSuite {
    const notes = [...this.notes].map(([text, names]) => {
      const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
      return `${names.slice(0, MAX_NAMED).join(', ')}${more}: ${text}`;
    });
    return { flows: this.flows, conflicts: this.conflicts, notes };
  }

  private put(name: string, content: string): void {
    const text = this.ledger.textOf(name);
    if (text === undefined || textDigest(text) !== textDigest(content)) writeOutput(this.pathOf(name), content);
    this.ledger.files.set(name, textDigest(content));
  }

  private backUp(name: string, content: string): void {
    const backup = this.ledger.has(name) && writeKeepingOld(this.pathOf(name), content);
    if (backup) this.note(name, `its earlier content is kept as ${backup}`);
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }
}

function layOut(members: Member[], ledger: Ledger, withOffers = false): Workspace {
  const entries = members.map(({ testCase, error, line }) => {
    const made = (withOffers ? line?.offer : undefined) ?? line;
    return { testCase: made?.testCase ?? testCase, flow: made?.flow, name: line?.name, error };
  });
  const reserved = [...ledger.strangers(), ...[...ledger.cases.values()].flatMap(({ name }) => name ?? [])];
  const proved = provedSubflows(ledger);
  const isFilledIn = (name: string, text = ledger.textOf(name)): boolean =>
    (proved.has(name) || ledger.isEdited(name, text)) && accountOfText(text ?? '').unresolved.length === 0;
  return layOutSuite(entries, reserved, isFilledIn);
}

/** Each flow of a workspace as it stands. */
export function flowsIn(ledger: Ledger): WrittenFlow[] {
  const members = membersOf([], ledger, false);
  const { flows } = layOut(members, ledger);
  return members.flatMap(({ line }, at) => (line && flows[at] ? reportOf(flows[at], line, ledger) : []));
}

/** The sub-flows that flows were verified with just now, each with the text that it had. */
function setupsProvedIn(settled: Settled[]): Map<string, string> {
  return new Map(
    settled
      .filter(({ isReplaced, line }) => isReplaced && line.flow.verified)
      .flatMap(({ line, entry }) => {
        const called = subflowsCalledBy(line.flow.yaml);
        return [...(entry.setup ?? [])].filter(([file]) => called.includes(file));
      }),
  );
}

function orphansOf(entries: KeyedEntry[], members: Member[]): string[] {
  const keys = new Set(entries.map(({ key }) => key));
  const sources = new Set(entries.flatMap(({ source }) => source ?? []));
  const isOfTheSheet = ({ source, testCase }: Member): boolean =>
    source === undefined ? sources.size > 0 && testCase.steps.length > 0 : sources.has(source);
  return members.flatMap((member) => (!keys.has(member.case) && isOfTheSheet(member) ? (member.line?.name ?? []) : []));
}

/**
 * Writes these cases' flows as the policy decides, and the summary of the whole workspace. Unless they are a sheet, it
 * changes only the sub-flows that they call. `ledger` has to have been read under the workspace's lock.
 */
export function writeSuite(folder: string, entries: KeyedEntry[], ledger: Ledger, isSheet = true): WrittenSuite {
  const writer = new FolderWriter(folder, ledger);
  const provedBefore = provedSubflows(ledger);
  const live = entries.filter((entry) => !isRemoved(entry));
  const settled = new Map(live.flatMap((entry) => settle(entry, ledger) ?? []).map((each) => [each.entry.key, each]));
  adoptStrangers(ledger);
  followSources(entries, ledger);
  const members = membersOf(entries, ledger, isSheet);
  const workspace = layOut(members, ledger);
  const offers = [...settled.values()].some(({ line }) => line.offer) ? layOut(members, ledger, true) : undefined;

  const own = members.flatMap((member, at) => {
    const [each, flow] = [settled.get(member.case), workspace.flows[at]];
    return each && flow ? { each, flow, offer: offers?.flows[at]?.yaml } : [];
  });
  const flowNames = new Set(workspace.flows.map((flow) => flow?.name));
  const isLeft = (name: string): boolean =>
    name === SUMMARY_FILE ||
    flowNames.has(name) ||
    (!isSheet && (ledger.has(name) || own.length === 0) && !own.some(({ flow }) => flow.yaml.includes(name)));
  // A step file is the team's. Only a copy of the gateway's is written, and renewed while nobody has changed it.
  for (const [name, content] of workspace.stepFiles)
    if (!isLeft(name) && !ledger.isEdited(name) && own.some(({ flow }) => flow.files?.[name] !== undefined))
      writer.putShared(name, content);
  const proved = new Set([...provedSubflows(ledger)].filter((name) => provedBefore.has(name)));
  const justProved = setupsProvedIn([...settled.values()]);
  const digestsBefore = new Map(ledger.files);
  for (const [name, content] of workspace.files)
    if (!isLeft(name) && (!proved.has(name) || justProved.has(name)))
      writer.putShared(name, justProved.get(name) ?? content);
  for (const { each, flow, offer } of own) {
    writer.putFlow(each, flow);
    writer.putOffer(each, offer);
  }
  // Another sheet's flow must not go on calling a sub-flow that now holds other commands than its own.
  const isRewritten = (name: string): boolean => ledger.files.get(name) !== digestsBefore.get(name);
  for (const [at, { case: key }] of members.entries()) {
    const flow = settled.has(key) ? undefined : workspace.flows[at];
    if (flow && subflowsCalledBy(ledger.textOf(flow.name) ?? '').some(isRewritten))
      writer.putShared(flow.name, flow.yaml);
  }

  const reports = members.map(({ line, error }, at) => {
    const flow = workspace.flows[at];
    return line && flow && error === undefined ? reportOf(flow, line, ledger, settled.get(line.case)?.kept) : undefined;
  });
  writer.putSummary(workspace.summaryOf(reports));
  ledger.save();
  const reportsByKey = new Map(members.map((member, at) => [member.case, reports[at]]));
  for (const [key, each] of settled) {
    const report = reportsByKey.get(key);
    if (report) writer.report(each, report);
  }
  for (const { key } of entries.filter(isRemoved)) {
    const name = ledger.cases.get(key)?.name ?? '';
    writer.note(
      name,
      `it was removed, and is not made again. To have it back: maestrosmith suite restore ${writer.pathOf(name)}`,
    );
  }
  for (const name of orphansOf(entries, members))
    writer.note(
      name,
      `its case is no longer in the suite. To be rid of it: maestrosmith suite remove ${writer.pathOf(name)}`,
    );
  return writer.written;
}
