import { describeClashes, type EditClash, MaestroSmithError, type Script } from '@maestrosmith/contracts';
import { mergeFlows, type TextOfFile, withUnresolvedTag } from '@maestrosmith/flow';
import type { Repositories } from '@maestrosmith/store';
import { quoteTheSame } from '../queue.ts';

export interface Edit {
  /** The version that `code` began from. */
  scriptId: string;
  /** The text that it began from, where that is not this version's. */
  base?: string;
  code: string;
  engine: string;
  jobId: string;
  /** The files that it calls, where they come with it. */
  textOf?: TextOfFile;
}

export interface SavedEdit {
  script: Script;
  /** Somebody had saved meanwhile, and the text holds their edits too. */
  merged: boolean;
}

/** The sub-flows and step files that a project's scripts can call. */
export async function projectFiles({ projects }: Repositories, projectId: string): Promise<TextOfFile> {
  const files = { ...(await projects.suiteFiles(projectId)), ...(await projects.stepBook(projectId)).files };
  const texts = new Map(Object.entries(files));
  return (file) => texts.get(file);
}

/** The text that an edit comes to on top of the script `ontoId`. */
export interface Merge {
  ontoId: string;
  code: string;
  merged: boolean;
}

/** Refuses an edit that clashes with the newest version, with both texts. It stores nothing. */
export async function mergeEdit(db: Repositories, edit: Edit, newest: Script): Promise<Merge> {
  const { scripts } = db;
  const { scriptId, code: yours } = edit;
  const { id, name, version, code: theirs } = newest;
  const base = edit.base ?? (await scripts.get(scriptId))?.code ?? theirs;
  const { text, clashes } = mergeFlows({ base, theirs, yours });
  if (clashes.length > 0) {
    const message = `Nothing was saved: ${name} was saved meanwhile, as version ${version}, and ${describeClashes(clashes)}. "details" has both texts. Make your change again on script ${id}.`;
    const details: EditClash = { scriptId: id, version, theirs, yours, combined: text, clashes };
    throw new MaestroSmithError('CONFLICT', message, details);
  }
  const merged = text !== yours;
  // The same text keeps its verdict.
  if (text === theirs) return { ontoId: id, code: theirs, merged };
  const own = new Map(Object.entries((await scripts.filesOf([id])).get(id) ?? {}));
  const shared = await projectFiles(db, newest.projectId);
  const code = withUnresolvedTag(text, (file) => edit.textOf?.(file) ?? own.get(file) ?? shared(file));
  return { ontoId: id, code, merged };
}

/**
 * Stores an edit on top of whatever was saved since it began. Call it in a transaction, which keeps other saves waiting.
 * `prepared` spares it the merge, unless somebody has saved since.
 */
export async function saveEdit(tx: Repositories, edit: Edit, prepared?: Merge): Promise<SavedEdit> {
  const { scriptId, engine, jobId } = edit;
  const newest = await tx.scripts.newestOf(scriptId);
  const { code, merged } = prepared?.ontoId === newest.id ? prepared : await mergeEdit(tx, edit, newest);
  if (code === newest.code) return { script: newest, merged };
  const state = await tx.flows.ofScript(scriptId);
  if (!state?.offer?.stale || state.removed || !quoteTheSame(code, state.offer.yaml ?? ''))
    return { script: await tx.scripts.addVersionOf(newest.id, { code, engine, jobId }), merged };
  // Somebody has brought it up to its case, so from here on it descends from the offer.
  const { stale: _stale, ...made } = state.offer;
  const version = { code, engine, jobId, testCaseId: made.flow.caseId ?? null, edited: true, healed: false, made };
  await tx.flows.change(state, { version, askedAt: new Date(), offer: null });
  return { script: await tx.scripts.newestOf(scriptId), merged };
}
