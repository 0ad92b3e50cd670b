import { MaestroSmithError, type RunInput, type RunOrder, type SentFiles } from '@maestrosmith/contracts';
import { type FileTree, memoryPath, memoryTree } from '@maestrosmith/flow';
import type { ClaimedJob, Repositories, Vault } from '@maestrosmith/store';

export interface RunFiles {
  tree: FileTree;
  paths: string[];
  root: string;
}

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
    files: { ...files, ...single },
    paths: paths ?? Object.keys(single),
    envHash,
  };
  return { input, sealedEnv };
}

export function toSentFile(content: Uint8Array): SentFiles[string] {
  const bytes = Buffer.from(content);
  const text = bytes.toString();
  return Buffer.from(text).equals(bytes) && !text.includes('\0') ? text : { base64: bytes.toString('base64') };
}

/** The files that came with a run. No path leads out of them. */
export function filesOf({ files, paths, root }: Pick<RunInput, 'files' | 'paths' | 'root'>): RunFiles {
  const contents = Object.entries(files).map(
    ([name, content]) => [name, typeof content === 'string' ? content : Buffer.from(content.base64, 'base64')] as const,
  );
  const folderless = (name: string): string => memoryPath(name).replace(/(?<=.)[\\/]$/, '');
  return { tree: memoryTree(Object.fromEntries(contents)), paths: paths.map(folderless), root: folderless(root) };
}

export function envOf({ sealedEnv, projectId }: ClaimedJob, vault: Vault): Record<string, string> {
  if (sealedEnv === undefined) return {};
  const variables = vault.open(sealedEnv, projectId, '"env" of this run', "give the device-runner the gateway's");
  return JSON.parse(variables) as Record<string, string>;
}
