// Storing what has changed in a folder since it was pulled, and nothing over what was saved since.
import { randomUUID } from 'node:crypto';
import {
  MaestroSmithError,
  newestScriptIn,
  parseInput,
  parseJson,
  type PushedSuite,
  SUITE_BASE_FILE,
  type SuiteBase,
  suiteBaseSchema,
  type SuitePush,
} from '@maestrosmith/contracts';
import { STEP_FOLDER } from '@maestrosmith/steps';
import type { FlowState, Repositories } from '@maestrosmith/store';
import { LEDGER_FILE, type LedgerFlow, parseLedger, textDigest } from '../ledger-format.ts';
import { claimFlows, recordCases } from './claims.ts';
import { addFlow, moveFlow, removeFlow } from './membership.ts';
import { printBase, pullSuite, type Texts } from './pull.ts';
import { callsIn, storeFiles } from './push-files.ts';
import { saveEdit } from './save-edit.ts';
import { generatedVersion, offerFlow, standingOfScript } from './settling.ts';

type Change = PushedSuite['changes'][number];
type Pulled = SuiteBase['files'][string];

const SAVED_SINCE = 'The gateway has another text than the one that this began from. Pull, or push with overwrite.';

function isKept(file: string): boolean {
  return /\.(?:ya?ml|js|json)$/i.test(file) && !/(?:^|\/)\./.test(file);
}

function isFlow(file: string): boolean {
  return /^[^/]+\.ya?ml$/.test(file) && !/^config\.ya?ml$/i.test(file);
}

function conflict(reason: string): MaestroSmithError {
  return new MaestroSmithError('CONFLICT', reason);
}

/** A folder that was pulled from another project, or from another record, is new to this one. */
async function baseIn({ scripts }: Repositories, { files, projectId }: SuitePush): Promise<Map<string, Pulled>> {
  const text = files[SUITE_BASE_FILE];
  if (text === undefined) return new Map();
  const base = parseInput(
    suiteBaseSchema,
    parseJson(text, SUITE_BASE_FILE),
    `${SUITE_BASE_FILE} cannot be used. Take it from version control`,
  );
  const newest = newestScriptIn(base);
  const isOurs = base.projectId === projectId && (newest === undefined || (await scripts.get(newest)) !== undefined);
  return new Map(isOurs ? Object.entries(base.files) : []);
}

class Push {
  readonly changes: Change[] = [];
  /** What each file of the folder began from. It is brought up to date as files are stored. */
  readonly base: Map<string, Pulled>;
  private readonly tx: Repositories;
  private readonly projectId: string;
  private readonly overwrite: boolean;
  private readonly folder: Texts;
  private readonly current: Texts;
  private readonly made: Map<string | undefined, LedgerFlow>;
  private readonly generated: Map<string, string>;
  private readonly callsOf: (file: string) => string[];
  /** The files that are no flows, with no text for one that goes. */
  private readonly others = new Map<string, string | undefined>();

  constructor(tx: Repositories, { projectId, files, overwrite }: SuitePush, current: Texts, base: Map<string, Pulled>) {
    this.tx = tx;
    this.projectId = projectId;
    this.overwrite = overwrite;
    this.current = current;
    this.folder = new Map(Object.entries(files).filter(([file]) => isKept(file)));
    this.base = base;
    this.callsOf = callsIn(this.folder);
    const ledger = parseLedger(files[LEDGER_FILE] ?? '');
    const present = [...ledger.cases.values()].filter(({ removed }) => removed === undefined);
    this.made = new Map(present.map((flow) => [flow.name, flow]));
    this.generated = ledger.files;
  }

  async store(): Promise<void> {
    for (const file of new Set([...this.folder.keys(), ...this.base.keys()]))
      if (!isFlow(file)) await this.attempt(file, async () => this.takeOther(file));
    const rewritten = new Set(this.others.keys());
    const flows = [...this.folder.keys()].filter(isFlow);
    const gone = (): string[] => [...this.base.keys()].filter((file) => isFlow(file) && !this.folder.has(file));
    const refused = new Set<string>();
    for (const from of gone()) {
      const to = await this.newNameOf(from, flows);
      if (to !== undefined && !(await this.attempt(to, () => this.rename(from, to)))) refused.add(from).add(to);
    }
    const wanted = flows.filter((file) => !refused.has(file));
    const keys = await this.claim(wanted);
    for (const file of wanted) await this.attempt(file, () => this.takeFlow(file, keys.get(file), rewritten));
    await storeFiles(this.tx, this.projectId, this.others);
    const leaving = gone().filter((file) => !refused.has(file));
    for (const file of leaving) await this.attempt(file, () => this.remove(file, leaving));
  }

  /** A conflict is found before anything of that file is written, and holds up no other. */
  private async attempt(file: string, work: () => Promise<Omit<Change, 'file'> | undefined>): Promise<boolean> {
    try {
      const change = await work();
      if (change) this.changes.push({ file, ...change });
      return true;
    } catch (error) {
      if (!(error instanceof MaestroSmithError) || error.code !== 'CONFLICT') throw error;
      this.changes.push({ file, status: 'conflict', reason: error.message });
      return false;
    }
  }

  private digestIn(texts: Texts, file: string): string | undefined {
    const text = texts.get(file);
    return text === undefined ? undefined : textDigest(text);
  }

  private async pulledAs(file: string): Promise<FlowState | undefined> {
    const id = this.base.get(file)?.scriptId;
    const state = id === undefined ? undefined : await this.tx.flows.ofScript(id);
    return state?.projectId === this.projectId ? state : undefined;
  }

  private takeOther(file: string): Omit<Change, 'file'> | undefined {
    const [ours, theirs] = [this.digestIn(this.folder, file), this.digestIn(this.current, file)];
    const before = this.base.get(file)?.digest;
    const isMadeHere = ours !== undefined && ours === this.generated.get(file) && !file.startsWith(`${STEP_FOLDER}/`);
    if (ours === before || (isMadeHere && ours !== theirs)) return undefined;
    if (ours !== theirs && theirs !== before && !this.overwrite) throw conflict(SAVED_SINCE);
    if (ours === undefined) this.base.delete(file);
    else this.base.set(file, { digest: ours });
    if (ours === theirs) return undefined;
    this.others.set(file, this.folder.get(file));
    return { status: ours === undefined ? 'removed' : theirs === undefined ? 'added' : 'saved' };
  }

  /** The ledger says so, or else the text is the same. */
  private async newNameOf(from: string, flows: string[]): Promise<string | undefined> {
    const state = await this.pulledAs(from);
    if (!state || state.removed) return undefined;
    const fresh = flows.filter((file) => !this.base.has(file));
    return (
      fresh.find((file) => this.made.get(file)?.case === state.key) ??
      fresh.find((file) => this.digestIn(this.folder, file) === this.base.get(from)?.digest)
    );
  }

  private async rename(from: string, to: string): Promise<Omit<Change, 'file'>> {
    const pulled = this.base.get(from) as Required<Pulled>;
    const wasNewest = (await this.pulledAs(from))?.newest?.id === pulled.scriptId;
    const { id } = await moveFlow(this.tx, pulled.scriptId, to);
    this.base.delete(from);
    this.base.set(to, { ...pulled, scriptId: wasNewest ? id : pulled.scriptId });
    return { status: 'renamed', scriptId: id };
  }

  /** By file, the flows of the cases that were made in the folder. */
  private async claim(files: string[]): Promise<Map<string, string | undefined>> {
    const cases = files.flatMap((name) => {
      const made = this.made.get(name);
      return made ? { name, testCase: made.testCase, source: made.source } : [];
    });
    const fresh = cases.filter(({ name }) => !this.base.has(name));
    const pulled = new Set<string | undefined>();
    for (const file of fresh.length > 0 ? files : []) pulled.add((await this.pulledAs(file))?.key);
    const claims = fresh.length > 0 ? await claimFlows(this.tx, this.projectId, fresh, { taken: pulled }) : [];
    return new Map(fresh.map(({ name }, at) => [name, claims[at]?.key]));
  }

  private async takeFlow(
    file: string,
    key: string | undefined,
    rewritten: Set<string>,
  ): Promise<Omit<Change, 'file'> | undefined> {
    const { tx, projectId, overwrite } = this;
    const code = this.folder.get(file) ?? '';
    const digest = textDigest(code);
    const pulled = await this.pulledAs(file);
    const before = pulled && this.base.get(file);
    const state =
      pulled ?? (key === undefined ? await tx.flows.named(projectId, file) : await tx.flows.get(projectId, key));
    const made = this.made.get(file);
    const asMade = made && digest === this.generated.get(file) ? made : undefined;
    const newest = state?.newest;
    const isNewest = newest?.id === before?.scriptId;
    // A stored script holds its set-up itself, so it has to become this text to call a sub-flow that was rewritten.
    const needsText = this.callsOf(file).some(
      (called) => rewritten.has(called) && !(asMade?.flow.yaml ?? newest?.code)?.includes(called),
    );
    const isNewlyVerified = asMade?.flow.verified === true && isNewest && newest?.made?.flow.verified !== true;
    const isUnchanged = digest === before?.digest;
    if (isUnchanged && (state?.removed || !(isNewlyVerified || (needsText && isNewest)))) return undefined;
    if (state?.removed) throw conflict('It was removed on the gateway. Restore it there, or delete the file.');
    const note = (scriptId: string | undefined): void => void this.base.set(file, { digest, scriptId });
    if (newest && !isUnchanged && digest === this.digestIn(this.current, state.name)) return void note(newest.id);

    const byHand = { engine: 'manual', jobId: `manual:${randomUUID()}` };
    const status = newest ? 'saved' : 'added';
    if (state && asMade && !needsText) {
      if (before && !isNewest && !overwrite) throw conflict(SAVED_SINCE);
      const asking = { jobId: `push:${randomUUID()}`, askedAt: new Date(), overwrite };
      const offered = await offerFlow(tx, { projectId, key: state.key, made: asMade, ...asking });
      if (offered.kept)
        throw conflict(`The gateway's flow was kept. ${offered.kept.reason} Pull, or push with overwrite.`);
      await recordCases(tx, projectId, [
        { key: state.key, testCase: asMade.testCase, source: asMade.source ?? state.source },
      ]);
      this.bringCalled(file, asMade.flow.yaml);
      note(offered.state.newest?.id);
      return { status, scriptId: offered.state.newest?.id };
    }
    let from = before && !overwrite ? before.scriptId : newest?.id;
    if (state && made && !newest)
      from = (await tx.flows.change(state, { version: generatedVersion(made, `push:${randomUUID()}`) })).newest?.id;
    else if (newest && !before && !overwrite && !(key !== undefined && standingOfScript(newest) === 'draft'))
      throw conflict(SAVED_SINCE);
    const { script, merged } =
      from === undefined
        ? { script: await addFlow(tx, { projectId, name: file, code, ...byHand }), merged: false }
        : await saveEdit(tx, { scriptId: from, code, ...byHand, textOf: (called) => this.folder.get(called) });
    this.bringCalled(file, code);
    // The folder lacks what was merged in, so its next change still begins from the old version.
    note(merged ? from : script.id);
    return { status: merged ? 'merged' : status, scriptId: script.id };
  }

  /** A sub-flow that only a layout made is stored once a stored text calls it. */
  private bringCalled(file: string, stored: string): void {
    for (const called of this.callsOf(file)) {
      const isMade = !isFlow(called) && this.digestIn(this.folder, called) === this.generated.get(called);
      const theirs = this.digestIn(this.current, called);
      if (isMade && stored.includes(called) && (theirs === undefined || theirs === this.generated.get(called)))
        this.others.set(called, this.folder.get(called));
    }
  }

  private async remove(file: string, leaving: string[]): Promise<Omit<Change, 'file'> | undefined> {
    const state = await this.pulledAs(file);
    const id = state?.removed ? undefined : state?.newest?.id;
    if (id !== undefined && id !== this.base.get(file)?.scriptId && !this.overwrite)
      throw conflict('It was deleted here, and saved on the gateway since. Pull, or push with overwrite.');
    if (id !== undefined) await removeFlow(this.tx, id, leaving);
    this.base.delete(file);
    return id === undefined ? undefined : { status: 'removed', scriptId: id };
  }
}

/** In a transaction. */
export async function pushSuite(tx: Repositories, push: SuitePush): Promise<PushedSuite> {
  await tx.flows.lock(push.projectId);
  const work = new Push(tx, push, await pullSuite(tx, push.projectId), await baseIn(tx, push));
  await work.store();
  return { changes: work.changes, base: printBase(push.projectId, work.base) };
}
