import { isFinal, keySchema, MaestroSmithError, type RunReport, storedArtifactSchema } from '@maestrosmith/contracts';
import { csvReport, htmlReport, junitReport } from '@maestrosmith/runtime';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { findJob } from './jobs.ts';

const tags = ['Runs'];
const params = z.object({ id: keySchema });

// What an app showed is untrusted, and is served from the origin whose cookie signs a user in.
const SAFE_HEADERS = {
  'content-security-policy': "sandbox; default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'private, no-cache',
};

function sendFile(reply: FastifyReply, contentType: string, content: string | Uint8Array): FastifyReply {
  return reply.headers(SAFE_HEADERS).type(contentType).send(Buffer.from(content));
}

function file(contentType: string): object {
  return { 200: { description: 'The file', content: { [contentType]: { schema: z.string() } } } };
}

export function artifactRoutes(app: App, context: GatewayContext): void {
  const { artifacts } = context.store;

  async function reportOf(id: string): Promise<RunReport> {
    const { kind, status, result, error } = await findJob(context, id);
    if (result && 'flows' in result) return result;
    if (kind !== 'run') throw new MaestroSmithError('NOT_FOUND', `Job ${id} is a ${kind} job. Only runs have reports.`);
    if (isFinal(status)) throw new MaestroSmithError('NOT_FOUND', `Job ${id} has no report. ${error?.message}`);
    throw new MaestroSmithError('CONFLICT', `Job ${id} is still ${status}. Follow /api/jobs/${id}/events to its end.`);
  }

  app.get(
    '/jobs/:id/report.html',
    { schema: { tags, summary: "A run's report, as one page", params, response: file('text/html') } },
    async ({ params: { id } }, reply) => {
      const report = await reportOf(id);
      const files = new Map<string, Uint8Array | undefined>();
      for (const { name, contentType } of await artifacts.list(id)) {
        if (contentType === 'image/png') files.set(name, (await artifacts.get(id, name))?.content);
      }
      return sendFile(
        reply,
        'text/html; charset=utf-8',
        htmlReport(report, (name) => files.get(name)),
      );
    },
  );

  app.get(
    '/jobs/:id/junit.xml',
    { schema: { tags, summary: "A run's report, for CI", params, response: file('application/xml') } },
    async ({ params: { id } }, reply) =>
      sendFile(reply, 'application/xml; charset=utf-8', junitReport(await reportOf(id))),
  );

  app.get(
    '/jobs/:id/results.csv',
    { schema: { tags, summary: "A run's results by case id, for a test manager", params, response: file('text/csv') } },
    async ({ params: { id } }, reply) => sendFile(reply, 'text/csv; charset=utf-8', csvReport(await reportOf(id))),
  );

  app.get(
    '/jobs/:id/artifacts',
    {
      schema: {
        tags,
        summary: 'The files that a job left',
        params,
        response: { 200: data(z.array(storedArtifactSchema)) },
      },
    },
    async ({ params: { id } }) => ({ data: await artifacts.list((await findJob(context, id)).id) }),
  );

  app.get(
    '/jobs/:id/artifacts/*',
    {
      schema: {
        tags,
        summary: 'One of them, by its name',
        params: params.extend({ '*': z.string().regex(/^[^\0]*$/, 'must not hold a NUL') }),
        response: file('*/*'),
      },
    },
    async ({ params: { id, '*': name } }, reply) => {
      const artifact = await artifacts.get(id, name);
      if (artifact) return sendFile(reply, artifact.contentType, artifact.content);
      throw new MaestroSmithError('NOT_FOUND', `Job ${id} has no file ${name}. /api/jobs/${id}/artifacts lists them.`);
    },
  );
}
