import type { GatewayApi } from '@maestrosmith/assistant';
import { type ErrorBody, MaestroSmithError, type RunInput, runRequestSchema } from '@maestrosmith/contracts';
import { differenceFrom, envOf, readStoredFlows } from '@maestrosmith/jobs';
import type { FastifyRequest, InjectOptions, LightMyRequestResponse } from 'fastify';
import type { GatewayContext } from '../context.ts';

const CREDENTIALS = ['authorization', 'cookie', 'x-csrf-token'];

/** Calls this gateway's own routes with the caller's credentials, so that the chat may do only what the caller may. */
export function ownRoutes({ store, vault, events, board }: GatewayContext, request: FastifyRequest): GatewayApi {
  const credentials = Object.fromEntries(
    Object.entries(request.headers).filter(([name]) => CREDENTIALS.includes(name)),
  );

  async function send(route: string, body?: object, requestId = request.id): Promise<LightMyRequestResponse> {
    const [method, path] = route.split(' ') as [InjectOptions['method'], string];
    const headers = { ...credentials, 'x-request-id': requestId };
    const response = await request.server.inject({
      method,
      url: `/api${path}`,
      headers,
      body,
      remoteAddress: request.ip,
    });
    if (response.statusCode < 400) return response;
    throw MaestroSmithError.from(response.json<{ error: ErrorBody }>().error);
  }

  return {
    call: async (route, body, requestId) => (await send(route, body, requestId)).json(),
    download: async (path) => (await send(`GET ${path}`)).rawPayload,
    async *follow(jobId, signal) {
      for await (const { event } of events.follow(jobId, 0, signal)) yield event;
    },
    // Not through its route, which a gateway that is closing no longer serves.
    async cancel(jobId) {
      await board.end(
        jobId,
        'cancelled',
        new MaestroSmithError('JOB_CANCELLED', 'The chat that started it was stopped or closed.'),
      );
    },
    async appOf(jobId) {
      const job = await store.jobs.getWithInput(jobId);
      if (!job) return undefined;
      const { target, secrets, viewport } = job.input as RunInput;
      return { app: { target, secrets, viewport, env: envOf(job, vault) }, createdAt: job.createdAt };
    },
    async isSameRun(jobId, run) {
      const job = await store.jobs.getWithInput(jobId);
      if (!job) return false;
      const { projectId } = job;
      const { scriptId, paths = [], ...order } = runRequestSchema.parse({ ...run, projectId });
      const scripts = scriptId === undefined ? [] : await store.overview.flows.find(projectId, 'id', [scriptId]);
      const stored = scriptId && (await readStoredFlows(store, 'layOut', { projectId, flows: scripts }));
      return (await differenceFrom(store, job, { ...order, paths, ...stored })) === undefined;
    },
  };
}
