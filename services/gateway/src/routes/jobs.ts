import { isFinal, type Job, jobFilterSchema, jobSchema, keySchema, MaestroSmithError } from '@maestrosmith/contracts';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { streamEvents } from '../event-stream.ts';
import { whileConnected } from '../job-requests.ts';
import { data, page } from '../openapi.ts';

const tags = ['Jobs'];
const params = z.object({ id: keySchema });

export async function findJob({ store }: GatewayContext, id: string): Promise<Job> {
  const job = await store.jobs.get(id);
  if (!job) throw new MaestroSmithError('NOT_FOUND', `There is no job ${id}. /api/jobs lists them.`);
  return job;
}

export function jobRoutes(app: App, context: GatewayContext): void {
  const { store, board, events } = context;
  const find = (id: string): Promise<Job> => findJob(context, id);

  app.get(
    '/jobs',
    {
      schema: { tags, summary: 'Jobs, newest first', querystring: jobFilterSchema, response: { 200: page(jobSchema) } },
    },
    ({ query }) => store.jobs.list(query),
  );

  app.get(
    '/jobs/:id',
    { schema: { tags, summary: 'One job', params, response: { 200: data(jobSchema) } } },
    async (request) => ({
      data: await find(request.params.id),
    }),
  );

  app.delete(
    '/jobs/:id',
    {
      schema: {
        tags,
        summary: 'Cancel a job',
        description: 'A job that has ended stays as it is.',
        params,
        response: { 200: data(jobSchema) },
      },
    },
    async ({ params: { id } }) => ({
      data:
        (await board.end(id, 'cancelled', new MaestroSmithError('JOB_CANCELLED', 'The job was cancelled.'))) ??
        (await find(id)),
    }),
  );

  app.get(
    '/jobs/:id/events',
    {
      schema: {
        tags,
        summary: "Server-sent events from a job's start to its end",
        description:
          'Last-Event-ID resumes after that event. Past the last one the answer is 204, which stops an EventSource.',
        params,
        headers: z.looseObject({ 'last-event-id': z.coerce.number().int().min(0).optional() }),
        response: { 200: { content: { 'text/event-stream': { schema: z.string() } } } },
      },
    },
    async (request, reply) => {
      const job = await find(request.params.id);
      const following = events.follow(job.id, request.headers['last-event-id'] ?? 0, whileConnected(context, reply));
      await streamEvents(reply, following, isFinal(job.status));
    },
  );
}
