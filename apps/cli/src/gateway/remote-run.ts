import { setTimeout as pause } from 'node:timers/promises';
import type { GatewayHttp } from '@maestrosmith/client/transport';
import {
  artifactsOf,
  type Device,
  type Job,
  MaestroSmithError,
  picturesOf,
  type RunOrderBody,
  type RunReport,
  type Target,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import type { PatrolRequest } from '@maestrosmith/patrol/runner';
import { packRun } from '@maestrosmith/project';
import { download, noResultError, seeThrough } from './remote-job.ts';

/** A cancelled job ends at once, and its runner adds the report when it has stopped. */
const REPORT_POLLS = 50;
const REPORT_POLL_MS = 100;

export async function targetOf(http: GatewayHttp, { url, device }: Target, forWeb: boolean): Promise<Target> {
  if (url !== undefined) return device === undefined || device === WEB_DEVICE ? { url } : { url, device };
  if (device !== undefined || forWeb) return { device: device ?? WEB_DEVICE };
  const { data } = await http.call<{ data: Device[] }>('GET', 'maestro/devices');
  const phones = data.map(({ id }) => id).filter((id) => id !== WEB_DEVICE);
  if (phones.length === 1) return { device: phones[0] };
  const message =
    phones.length === 0
      ? "The gateway's runners have no phone. Connect one, or run in a browser with --url."
      : `The gateway's runners have several phones. Choose one with --device: ${phones.join(', ')}.`;
  throw new MaestroSmithError('VALIDATION_ERROR', message);
}

export async function orderOf(
  http: GatewayHttp,
  projectId: string,
  request: RunRequest | PatrolRequest,
): Promise<RunOrderBody> {
  if ('test' in request) {
    const { test: patrolTest, env, secrets } = request;
    return { projectId, patrolTest, env, secrets, target: await targetOf(http, request, false) };
  }
  const { forWeb, folders: _folders, ...pack } = packRun(request);
  const { env, secrets, lostTaps, executor, viewport, includeTags, excludeTags, only, retries, parallel } = request;
  const target = await targetOf(http, request, forWeb);
  const options = { env, secrets, lostTaps, executor, viewport, includeTags, excludeTags, only, retries, parallel };
  // As in a local run, an invalid flow fails and stops no other.
  return { projectId, ...pack, target, ...options, invalidFlows: 'fail' };
}

async function endedJob(http: GatewayHttp, jobId: string): Promise<Job<'run'>> {
  for (let polls = 1; ; polls++) {
    const { data: job } = await http.call<{ data: Job<'run'> }>('GET', `jobs/${jobId}`);
    const reportDue = job.status === 'cancelled' && job.startedAt !== undefined && !job.result;
    if (!reportDue || polls === REPORT_POLLS) return job;
    await pause(REPORT_POLL_MS);
  }
}

/** Hands a run to a gateway, and passes on its events and files as if it ran here. */
export async function runRemotely(
  http: GatewayHttp,
  projectId: string,
  request: RunRequest | PatrolRequest,
  control: RunControl,
): Promise<RunReport> {
  const { jobId, emitted } = await seeThrough(http, 'runs', await orderOf(http, projectId, request), control);
  const job = await endedJob(http, jobId);
  const report = job.result;
  if (!report) throw noResultError(job, 'report');
  for (const event of report.events.slice(emitted)) control.emit(event);
  const isLookedAt =
    report.status !== 'passed' ||
    report.flows.some(({ flaky }) => flaky) ||
    ('pictures' in request && request.pictures);
  const unwanted = new Set(isLookedAt ? [] : report.flows.flatMap(picturesOf));
  for (const { name } of artifactsOf(report)) {
    if (!unwanted.has(name)) await control.saveArtifact(name, await download(http, jobId, name));
  }
  return report;
}
