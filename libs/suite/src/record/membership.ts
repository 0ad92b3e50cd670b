// Adding, removing, restoring and renaming a project's flows. Each belongs in a transaction.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { MaestroSmithError, type Script } from '@maestrosmith/contracts';
import { applyEdits, FlowLibrary, memoryPath, memoryTree, quote, type StringUse } from '@maestrosmith/flow';
import type { FlowState, Repositories, Version } from '@maestrosmith/store';
import { chosenName } from '../file-names.ts';
import { freeNames, recordCases } from './claims.ts';

interface Caller {
  file: string;
  text: string;
  uses: StringUse[];
  /** Absent for a step file or a sub-flow. */
  scriptId?: string;
}

async function lockedFlow(tx: Repositories, id: string): Promise<FlowState> {
  const script = await tx.scripts.get(id);
  if (script) await tx.projects.lock(script.projectId);
  const state = await tx.flows.ofScript(id);
  if (!state) throw new MaestroSmithError('NOT_FOUND', `There is no flow ${id}. /api/maestro/flows lists them.`);
  return state;
}

async function callersOf({ scripts, projects }: Repositories, { projectId, name }: FlowState): Promise<Caller[]> {
  const others = { ...(await projects.suiteFiles(projectId)), ...(await projects.stepBook(projectId)).files };
  const all = [
    ...(await scripts.newest(projectId)).map(({ id, name: file, code }) => ({ file, text: code, scriptId: id })),
    ...Object.entries(others).map(([file, text]) => ({ file, text })),
  ];
  const naming = all.filter(({ file, text }) => file !== name && /\.ya?ml$/.test(file) && /\.ya?ml/.test(text));
  const library = new FlowLibrary(memoryTree(Object.fromEntries(naming.map(({ file, text }) => [file, text]))));
  return naming.flatMap((caller) => {
    const { flow, references } = library.load(memoryPath(caller.file));
    const uses = references.flatMap(({ use, target }) => (target === memoryPath(name) ? use : []));
    return uses.length > 0 ? { ...caller, text: flow.source, uses } : [];
  });
}

/** A flow that has no script yet gives way. */
async function vacate(tx: Repositories, projectId: string, name: string, key?: string): Promise<void> {
  const holder = await tx.flows.named(projectId, name);
  if (!holder || holder.key === key) return;
  if (holder.newest)
    throw new MaestroSmithError(
      'CONFLICT',
      `This project already has ${holder.name}. Edit that, or choose another name.`,
    );
  await tx.flows.place(holder, (await freeNames(tx, projectId, name))(holder.name));
}

/** A new name is a new version with the same text and standing, so earlier runs still find theirs. */
async function place(tx: Repositories, id: string, state: FlowState, name: string): Promise<Script> {
  await vacate(tx, state.projectId, name, state.key);
  await tx.flows.place(state, name);
  if (name !== state.name && state.newest) {
    const version = { ...state.newest, jobId: `rename:${randomUUID()}` };
    await tx.flows.change(await lockedFlow(tx, id), { version });
  }
  return tx.scripts.newestOf(id);
}

/** Stores a flow that belongs to no case. */
export async function addFlow(
  tx: Repositories,
  { projectId, name, ...text }: Pick<Version, 'code' | 'engine' | 'jobId'> & { projectId: string; name: string },
): Promise<Script> {
  await tx.flows.lock(projectId);
  await vacate(tx, projectId, name);
  const key = randomUUID();
  await recordCases(tx, projectId, [{ key, name }]);
  const version = { ...text, testCaseId: null, edited: true, healed: false };
  const { newest } = await tx.flows.change(
    { projectId, key, name, removed: false, revision: 0 },
    { version, askedAt: new Date() },
  );
  return tx.scripts.newestOf(newest?.id ?? '');
}

/** `leaving` names the files that go with it, and so may call it. */
export async function removeFlow(tx: Repositories, id: string, leaving: string[] = []): Promise<Script> {
  const state = await lockedFlow(tx, id);
  const caller = state.removed ? undefined : (await callersOf(tx, state)).find(({ file }) => !leaving.includes(file));
  if (caller)
    throw new MaestroSmithError(
      'CONFLICT',
      `${state.name} was not removed: ${caller.file} calls it. Change or remove that first.`,
    );
  if (!state.removed) await tx.flows.remove(state);
  return tx.scripts.newestOf(id);
}

export async function restoreFlow(tx: Repositories, id: string, name?: string): Promise<Script> {
  const state = await lockedFlow(tx, id);
  if (!state.removed) return name === undefined ? tx.scripts.newestOf(id) : renameFlow(tx, id, name);
  if (name !== undefined) return place(tx, id, state, chosenName(name, []));
  const isTaken = (await tx.flows.named(state.projectId, state.name))?.newest !== undefined;
  return place(tx, id, state, isTaken ? (await freeNames(tx, state.projectId, state.name))(state.name) : state.name);
}

export async function renameFlow(tx: Repositories, id: string, wanted: string): Promise<Script> {
  const name = chosenName(wanted, []);
  const state = await lockedFlow(tx, id);
  if (state.removed) throw new MaestroSmithError('CONFLICT', `${state.name} was removed. Restore it, under any name.`);
  const callers = name === state.name ? [] : await callersOf(tx, state);
  const fixed = callers.find(({ scriptId }) => scriptId === undefined);
  if (fixed)
    throw new MaestroSmithError(
      'CONFLICT',
      `${state.name} was not renamed: ${fixed.file} calls it. Rename it in a folder, change that file, and push both.`,
    );
  const renamed = await place(tx, id, state, name);
  for (const { scriptId = '', text, uses } of callers) {
    const edits = uses.map(({ node: { start, end }, value }) => ({
      start,
      end,
      text: quote(path.posix.join(path.posix.dirname(value), name)),
    }));
    await tx.scripts.addVersionOf(scriptId, {
      code: applyEdits(text, edits),
      engine: 'manual',
      jobId: `rename:${randomUUID()}`,
    });
  }
  return renamed;
}

/** Only the name changes, as when the callers come changed with it. */
export async function moveFlow(tx: Repositories, id: string, name: string): Promise<Script> {
  return place(tx, id, await lockedFlow(tx, id), name);
}
