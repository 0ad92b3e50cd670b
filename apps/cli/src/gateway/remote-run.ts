import { setTimeout as pause } from 'node:timers/promises';
import {
  type Device,
  isRunEvent,
  type Job,
  MaestroSmithError,
  type RunOrderBody,
  type RunReport,
  type Target,
  WEB_DEVICE,
} from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import type { GatewayHttp } from './http.ts';
import { followJob } from './job-events.ts';
import { packRun } from './pack.ts';

/** A cancelled job ends at once, and its runner adds the report when it has stopped. */
const REPORT_POLLS = 50;
const REPORT_POLL_MS = 100;

async function targetOf(http: GatewayHttp, { url, device }: RunRequest, forWeb: boolean): Promise<Target> {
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

async function orderOf(http: GatewayHttp, projectId: string, request: RunRequest): Promise<RunOrderBody> {
  const { forWeb, ...pack } = packRun(request);
  const { env, secrets, lostTaps, executor, viewport, includeTags, excludeTags } = request;
  const target = await targetOf(http, request, forWeb);
  const options = { env, secrets, lostTaps, executor, viewport, includeTags, excludeTags };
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

async function download(http: GatewayHttp, jobId: string, name: string): Promise<Uint8Array> {
  const segments = name.split('/');
  // The name becomes a path on this machine.
  if (segments.some((segment) => ['', '..'].includes(segment) || segment.includes('\\'))) {
    const message = `${http.url} named a file "${name}", which is not a plain relative path. Check --server.`;
    throw new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }
  const response = await http.open('GET', `jobs/${jobId}/artifacts/${segments.map(encodeURIComponent).join('/')}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Hands a run to a gateway, and passes on its events and files as if it ran here. */
export async function runRemotely(
  http: GatewayHttp,
  projectId: string,
  request: RunRequest,
  control: RunControl,
): Promise<RunReport> {
  const body = await orderOf(http, projectId, request);
  if (control.signal.aborted) throw new MaestroSmithError('JOB_CANCELLED', 'The run was cancelled before it began.');
  const { jobId } = (await http.call<{ data: { jobId: string } }>('POST', 'maestro/runs', { body })).data;

  let emitted = 0;
  for await (const event of followJob(http, jobId, control.signal)) {
    if (!isRunEvent(event)) continue;
    const { jobId: _jobId, requestId: _requestId, ...runEvent } = event;
    control.emit(runEvent);
    emitted++;
  }
  if (control.signal.aborted) await http.call('DELETE', `jobs/${jobId}`);

  const { result: report, error } = await endedJob(http, jobId);
  if (!report) {
    const message = `Job ${jobId} ended with no report. Look at /api/jobs/${jobId}.`;
    throw MaestroSmithError.from(error ?? { code: 'EXTERNAL_SERVICE_ERROR', message });
  }
  for (const event of report.events.slice(emitted)) control.emit(event);
  for (const { name } of report.flows.flatMap(({ artifacts }) => artifacts)) {
    await control.saveArtifact(name, await download(http, jobId, name));
  }
  return report;
}
