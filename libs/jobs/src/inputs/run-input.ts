import { basename } from 'node:path';
import { MaestroSmithError, type RunInput, type RunOrder, type SentFiles } from '@maestrosmith/contracts';
import { memoryPath, resolveBeside } from '@maestrosmith/flow';
import type { ClaimedJob, Repositories, Store, Vault } from '@maestrosmith/store';
import { namesFiles, refuseRemoved } from './stored-flows.ts';
import { readStoredFlows } from './tasks.ts';

async function singleFlow(store: Repositories, { projectId, yaml, scriptId, path }: RunOrder): Promise<SentFiles> {
  if (yaml !== undefined) return { [memoryPath(path ?? 'flow.yaml')]: yaml };
  if (scriptId === undefined) return {};
  const script = await store.scripts.get(scriptId);
  if (script?.projectId !== projectId)
    throw new MaestroSmithError(
      'NOT_FOUND',
      `This project has no script ${scriptId}. /api/maestro/scripts lists them.`,
    );
  await refuseRemoved(store, [scriptId]);
  return { [memoryPath(path ?? script.name)]: script.code };
}

/** Beside a single flow: the project's step files, and all that a stored script calls. */
async function storedFilesFor(store: Store, order: RunOrder, flow: SentFiles): Promise<SentFiles> {
  const { projectId, scriptId: id } = order;
  const [[file, code] = []] = Object.entries(flow);
  if (file === undefined || typeof code !== 'string' || !namesFiles(code)) return {};
  const book = code.includes('steps/') ? (await store.projects.stepBook(projectId)).files : undefined;
  const called =
    id === undefined
      ? []
      : await readStoredFlows(store, 'filesOf', { projectId, flow: { id, name: basename(file), code } });
  const sent = new Set(Object.keys(order.files ?? {}).map(memoryPath));
  const beside = [...Object.entries(book ?? {}), ...called].map(
    ([name, text]) => [resolveBeside(file, name), text] as const,
  );
  return Object.fromEntries(beside.filter(([name]) => !sent.has(name)));
}

export function sealEnv(
  vault: Vault,
  projectId: string,
  env: Record<string, string>,
): { envHash: string; sealedEnv: string } {
  const variables = JSON.stringify(env);
  return { envHash: vault.hash(variables, projectId), sealedEnv: vault.seal(variables, projectId) };
}

/** Turns a request into what its job records. */
export async function recordRun(
  store: Store,
  vault: Vault,
  order: RunOrder,
): Promise<{ input: RunInput; sealedEnv: string }> {
  const { projectId, yaml: _yaml, path: _path, paths, files, env, ...options } = order;
  // With both, the script is among the files already.
  const single = paths ? {} : await singleFlow(store, order);
  const { envHash, sealedEnv } = sealEnv(vault, projectId, env);
  const input = {
    ...options,
    files: { ...(await storedFilesFor(store, order, single)), ...files, ...single },
    paths: paths ?? Object.keys(single),
    envHash,
  };
  return { input, sealedEnv };
}

export function envOf({ sealedEnv, projectId }: ClaimedJob, vault: Vault): Record<string, string> {
  if (sealedEnv === undefined) return {};
  const variables = vault.open(sealedEnv, projectId, '"env" of this run', "give the device-runner the gateway's");
  return JSON.parse(variables) as Record<string, string>;
}
