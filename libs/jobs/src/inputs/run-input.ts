import { MaestroSmithError, type RunInput, type RunOrder, type SentFiles } from '@maestrosmith/contracts';
import { memoryPath, resolveBeside } from '@maestrosmith/flow';
import type { ClaimedJob, Repositories, Vault } from '@maestrosmith/store';

async function singleFlow(
  { scripts }: Repositories,
  { projectId, yaml, scriptId, path }: RunOrder,
): Promise<SentFiles> {
  if (yaml !== undefined) return { [memoryPath(path ?? 'flow.yaml')]: yaml };
  if (scriptId === undefined) return {};
  const script = await scripts.get(scriptId);
  if (script?.projectId === projectId) return { [memoryPath(path ?? script.name)]: script.code };
  throw new MaestroSmithError('NOT_FOUND', `This project has no script ${scriptId}. /api/maestro/scripts lists them.`);
}

/** The step files beside a single flow: those that its script was made with, or else the project's. */
async function stepFilesFor({ scripts, projects }: Repositories, order: RunOrder, flow: SentFiles): Promise<SentFiles> {
  const [[file, yaml] = []] = Object.entries(flow);
  if (file === undefined || typeof yaml !== 'string' || !yaml.includes('steps/')) return {};
  const made = order.scriptId === undefined ? undefined : await scripts.filesOf(order.projectId, order.scriptId);
  const files = { ...(await projects.stepBook(order.projectId)).files, ...made };
  const sent = new Set(Object.keys(order.files ?? {}).map(memoryPath));
  const beside = Object.entries(files).map(([name, text]) => [resolveBeside(file, name), text] as const);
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
  store: Repositories,
  vault: Vault,
  order: RunOrder,
): Promise<{ input: RunInput; sealedEnv: string }> {
  const { projectId, yaml: _yaml, path: _path, paths, files, env, ...options } = order;
  // With both, the script is among the files already.
  const single = paths ? {} : await singleFlow(store, order);
  const { envHash, sealedEnv } = sealEnv(vault, projectId, env);
  const input = {
    ...options,
    files: { ...(await stepFilesFor(store, order, single)), ...files, ...single },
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
