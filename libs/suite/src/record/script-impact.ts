import {
  type AppliedImpact,
  type Coverage,
  type ImpactSummary,
  MaestroSmithError,
  type ScriptImpact,
} from '@maestrosmith/contracts';
import { memoryPath, memoryTree, relativeName } from '@maestrosmith/flow';
import type { Registry } from '@maestrosmith/registry';
import { type Repositories, type Store, storedRegistry } from '@maestrosmith/store';
import { type Change, RegistryChange } from '../impact/change.ts';
import { coverageOf } from '../impact/coverage.ts';
import { changeFromAll } from '../impact/history.ts';
import { impactOf } from '../impact/impact.ts';
import type { SuiteFiles } from '../impact/suite.ts';

/** A sync's result is kept with its job, and sent in its events. */
const MAX_SUMMARISED = 500;
const SAVES_PER_TRANSACTION = 100;

interface RegistryUpgrade {
  projectId: string;
  older: Pick<Registry, 'widgets'>;
  newer: Pick<Registry, 'widgets'>;
}

type ScriptRef = Pick<ScriptImpact['affected'][number], 'scriptId' | 'testCaseId'>;

/** A project's scripts as a folder of files, so that one can include another by its name. */
async function scriptFiles(
  db: Repositories,
  projectId: string,
): Promise<SuiteFiles & { refOf(file: string): ScriptRef }> {
  const root = memoryPath('');
  const refs = new Map<string, ScriptRef>();
  const contents: [string, string][] = [];
  for (const { id, name, code, testCaseId } of await db.scripts.newest(projectId)) {
    const file = relativeName(root, memoryPath(name));
    refs.set(file, { scriptId: id, testCaseId });
    contents.push([file, code]);
  }
  const tree = memoryTree(Object.fromEntries(contents));
  return { tree, root, files: [...refs.keys()].map(memoryPath), refOf: (file) => refs.get(file) as ScriptRef };
}

async function assess(
  db: Repositories,
  projectId: string,
  change: Change,
): Promise<{ impact: ScriptImpact; renamed: { scriptId: string; file: string; code: string }[] }> {
  const files = await scriptFiles(db, projectId);
  const { changes, affected, ...rest } = await impactOf(change, files);
  return {
    impact: { ...rest, affected: affected.map((flow) => ({ ...flow, ...files.refOf(flow.file) })) },
    renamed: changes.map(({ file, after }) => ({ scriptId: files.refOf(file).scriptId, file, code: after })),
  };
}

/** The way to a stored version: from another, or else from all the others. */
export async function changeTo(db: Repositories, projectId: string, toId: string, fromId?: string): Promise<Change> {
  const target = await storedRegistry(db, toId);
  if (fromId !== undefined) return new RegistryChange(await storedRegistry(db, fromId), target);
  async function* others(): AsyncGenerator<Registry> {
    for (const id of await db.registries.lastCurrentFirst(projectId)) if (id !== toId) yield storedRegistry(db, id);
  }
  return changeFromAll(others(), target);
}

export async function scriptImpact(db: Repositories, projectId: string, change: Change): Promise<ScriptImpact> {
  return (await assess(db, projectId, change)).impact;
}

/** No script is read for a change that only adds or moves widgets. */
export async function impactSummary(
  db: Repositories,
  { projectId, older, newer }: RegistryUpgrade,
): Promise<ImpactSummary> {
  const change = new RegistryChange(older, newer);
  const affected = change.takesAway ? (await assess(db, projectId, change)).impact.affected : [];
  return {
    affectedCount: affected.length,
    affected: affected
      .slice(0, MAX_SUMMARISED)
      .map(({ file, ids, mended, scriptId, testCaseId }) => ({ file, ids, mended, scriptId, testCaseId })),
    renames: change.renames,
  };
}

/** A rename towards another version than the current one could break a flow that works. */
async function refuseStaleRenames(
  db: Repositories,
  projectId: string,
  { affected, renames }: ScriptImpact,
): Promise<void> {
  const current = await db.registries.current(projectId);
  if (!current) return;
  const ids = new Set((await storedRegistry(db, current.id)).widgets.map(({ eventName }) => eventName));
  const used = new Set(affected.flatMap((flow) => flow.ids));
  const stale = renames.find(({ from, to }) => used.has(from) && !ids.has(to));
  if (!stale) return;
  const message = `Nothing was saved: "${stale.from}" would become "${stale.to}", which the current registry lacks. Rename towards the current version.`;
  throw new MaestroSmithError('CONFLICT', message);
}

/** Stores each renamed script as its next version. A repeat finds nothing left to rename. */
export async function applyImpact(
  store: Repositories & Pick<Store, 'transaction'>,
  projectId: string,
  change: Change,
): Promise<AppliedImpact> {
  const { impact, renamed } = await assess(store, projectId, change);
  await refuseStaleRenames(store, projectId, impact);
  const result: AppliedImpact = { ...impact, stored: [], skipped: [] };
  for (let at = 0; at < renamed.length; at += SAVES_PER_TRANSACTION) {
    await store.transaction(async (tx) => {
      for (const { scriptId, file, code } of renamed.slice(at, at + SAVES_PER_TRANSACTION)) {
        await tx.projects.lock(projectId);
        const state = await tx.flows.ofScript(scriptId);
        // A script that somebody has saved or removed meanwhile is left as it is.
        if (state?.newest?.id !== scriptId || state.removed) {
          result.skipped.push({ file, scriptId });
          continue;
        }
        const saved = await tx.scripts.addVersionOf(scriptId, {
          code,
          engine: 'rules',
          jobId: `impact:${scriptId}`,
          healed: true,
        });
        result.stored.push({ file, scriptId: saved.id, previousScriptId: scriptId, version: saved.version });
      }
    });
  }
  return result;
}

export async function scriptCoverage(db: Repositories, projectId: string, registry: Registry): Promise<Coverage> {
  return coverageOf(registry, await scriptFiles(db, projectId));
}
