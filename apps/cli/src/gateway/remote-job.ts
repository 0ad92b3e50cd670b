import { followJob, type GatewayHttp } from '@maestrosmith/client/transport';
import {
  isRunEvent,
  type Job,
  type JobKind,
  type JobResults,
  MaestroSmithError,
  type StoredArtifact,
} from '@maestrosmith/contracts';
import type { RunControl } from '@maestrosmith/drivers';

export interface JobControl extends RunControl {
  onProgress?(message: string): void;
}

/** Hands in a job, and passes on its events until it ends or is cancelled. */
export async function seeThrough(
  http: GatewayHttp,
  route: string,
  body: object,
  control: JobControl,
): Promise<{ jobId: string; emitted: number }> {
  if (control.signal.aborted) throw new MaestroSmithError('JOB_CANCELLED', 'The run was cancelled before it began.');
  const { jobId } = (await http.call<{ data: { jobId: string } }>('POST', `maestro/${route}`, { body })).data;
  let emitted = 0;
  for await (const event of followJob(http, jobId, control.signal)) {
    if (isRunEvent(event)) {
      const { jobId: _jobId, requestId: _requestId, childId: _childId, ...runEvent } = event;
      control.emit(runEvent);
      emitted++;
    } else if (event.message !== undefined && event.childId === undefined) control.onProgress?.(event.message);
  }
  if (control.signal.aborted) await http.call('DELETE', `jobs/${jobId}`);
  return { jobId, emitted };
}

export async function download(http: GatewayHttp, jobId: string, name: string): Promise<Uint8Array> {
  const segments = name.split('/');
  // The name becomes a path on this machine.
  if (segments.some((segment) => ['', '..'].includes(segment) || segment.includes('\\'))) {
    const message = `${http.url} named a file "${name}", which is not a plain relative path. Check --server.`;
    throw new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }
  const response = await http.open('GET', `jobs/${jobId}/artifacts/${segments.map(encodeURIComponent).join('/')}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function noResultError({ id, error }: Job, what: string): MaestroSmithError {
  const message = `Job ${id} ended with no ${what}. Look at /api/jobs/${id}.`;
  return MaestroSmithError.from(error ?? { code: 'EXTERNAL_SERVICE_ERROR', message });
}

/** The result of a job that works through parts, once their files have been saved here. */
export async function resultOfJob<Kind extends JobKind>(
  http: GatewayHttp,
  route: string,
  body: object,
  control: JobControl,
): Promise<JobResults[Kind]> {
  const { jobId } = await seeThrough(http, route, body, control);
  const { data: job } = await http.call<{ data: Job<Kind> }>('GET', `jobs/${jobId}`);
  if (!job.result) throw noResultError(job, 'result');
  const { data: files } = await http.call<{ data: StoredArtifact[] }>('GET', `jobs/${jobId}/artifacts`);
  for (const { name } of files) await control.saveArtifact(name, await download(http, jobId, name));
  return job.result;
}
