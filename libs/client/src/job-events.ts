import { setTimeout as pause } from 'node:timers/promises';
import { isFinal, type JobEvent, MaestroSmithError } from '@maestrosmith/contracts';
import { eventsIn } from './event-stream.ts';
import type { GatewayHttp } from './http.ts';

/** Pauses between tries, which together outlast a gateway's restart. */
const BACK_OFF_MS = [0, 250, 500, 1000, 2000, 4000, 8000, 15_000, 30_000];
const PASSING_FAULTS = new Set(['EXTERNAL_SERVICE_ERROR', 'STORE_UNAVAILABLE', 'INTERNAL_ERROR', 'RATE_LIMITED']);

/** A job's events, each once, until it ends or `signal` fires. A stream that drops is resumed. */
export async function* followJob(http: GatewayHttp, jobId: string, signal: AbortSignal): AsyncGenerator<JobEvent> {
  let lastId = '0';
  let failures = 0;
  while (!signal.aborted) {
    let fault: unknown = new Error('its event stream keeps closing');
    try {
      const headers = { 'last-event-id': lastId };
      const { body } = await http.open('GET', `jobs/${jobId}/events`, { headers, signal });
      if (!body) return;
      const openedAt = performance.now();
      try {
        for await (const { id = lastId, event } of eventsIn<JobEvent>(body)) {
          [lastId, failures] = [id, 0];
          yield event;
          if (isFinal(event.type)) return;
        }
      } finally {
        // A proxy may cut a quiet stream again and again while the job waits its turn.
        if (performance.now() - openedAt > 1000) failures = 0;
      }
    } catch (error) {
      if (error instanceof MaestroSmithError && !PASSING_FAULTS.has(error.code)) throw error;
      fault = error;
    }
    if (signal.aborted) return;
    const wait = BACK_OFF_MS[failures++];
    if (wait === undefined) {
      const { code, message } = fault instanceof MaestroSmithError ? fault : http.unreachable(fault);
      throw new MaestroSmithError(code, `${message} The job may go on: follow it at /api/jobs/${jobId}.`, { jobId });
    }
    await pause(wait, undefined, { signal }).catch(() => undefined);
  }
}
