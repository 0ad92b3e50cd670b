import type { GatewayHttp } from '@maestrosmith/client/transport';
import type { Diagnosis, EngineName, HealOrderBody, HealRecord } from '@maestrosmith/contracts';
import type { RunRequest } from '@maestrosmith/drivers';
import type { PatrolRequest } from '@maestrosmith/patrol/runner';
import { packRun, workspaceOf } from '@maestrosmith/project';
import { type JobControl, resultOfJob } from './remote-job.ts';
import { orderOf, targetOf } from './remote-run.ts';

export interface RemoteHealRequest extends RunRequest {
  engine?: EngineName;
  /** Absolute. The folders besides the flow's workspace whose files may change, and whose flows are rechecked. */
  testFolders?: string[];
}

export async function diagnoseRemotely(
  http: GatewayHttp,
  projectId: string,
  request: RunRequest | PatrolRequest,
  control: JobControl,
): Promise<Diagnosis> {
  return resultOfJob<'diagnose'>(http, 'diagnoses', await orderOf(http, projectId, request), control);
}

export async function healRemotely(
  http: GatewayHttp,
  projectId: string,
  request: RemoteHealRequest,
  control: JobControl,
): Promise<HealRecord> {
  const { tree, paths, env, secrets, lostTaps, viewport, engine, neverTouch, testFolders = [] } = request;
  const workspaces = paths.map((file) => workspaceOf(tree, file));
  const pack = packRun(request, [
    ...new Set([...workspaces, ...testFolders.filter((folder) => tree.kindOf(folder) === 'folder')]),
  ]);
  const body: HealOrderBody = {
    projectId,
    files: pack.files,
    paths: pack.paths,
    root: pack.root,
    testFolders: pack.folders,
    target: await targetOf(http, request, pack.forWeb),
    env,
    secrets,
    lostTaps,
    viewport,
    engine,
    neverTouch,
  };
  // Whether the diff is applied is decided here, where the files are.
  const { notStored: _notStored, ...result } = await resultOfJob<'heal'>(http, 'heals', body, control);
  return result;
}
