import {
  healRequestSchema,
  jobFilterSchema,
  jobOriginSchema,
  jobSummarySchema,
  keySchema,
  MaestroSmithError,
} from '@maestrosmith/contracts';
import { scriptsAmong } from '@maestrosmith/heal';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, jobHeadersSchema, queueJob } from '../job-requests.ts';
import { data, page } from '../openapi.ts';
import { findJob } from '../routes/jobs.ts';
import { healOrderOf } from '../test-orders.ts';
import { subjectOf, summariser } from './job-titles.ts';
import { retryJob } from './retry.ts';

const tags = ['Jobs'];
const params = z.object({ id: keySchema });
const listed = { 200: page(jobSummarySchema) };
const queued = { 202: acceptedSchema };

export function activityRoutes(app: App, context: GatewayContext): void {
  const { store } = context;
  const summarise = summariser(store);

  app.get(
    '/maestro/activity',
    {
      schema: { tags, summary: 'Jobs with titles in place of results', querystring: jobFilterSchema, response: listed },
    },
    async ({ query }) => {
      const { data: jobs, total } = await store.jobs.list(query, { byParts: true });
      return { data: await summarise(jobs), total };
    },
  );

  app.get(
    '/maestro/failures',
    {
      schema: {
        tags,
        summary: 'The failed jobs, and batches with a failed case, that nobody has tried again',
        querystring: jobFilterSchema.pick({ projectId: true, limit: true, offset: true }),
        response: listed,
      },
    },
    async ({ query }) => {
      const { data: jobs, total } = await store.overview.jobs.failures(query);
      return { data: await summarise(jobs), total };
    },
  );

  app.get(
    '/jobs/:id/origin',
    { schema: { tags, summary: 'What a job was asked to do', params, response: { 200: data(jobOriginSchema) } } },
    async ({ params: { id } }) => {
      const job = await store.jobs.getWithInput(id);
      if (!job) throw new MaestroSmithError('NOT_FOUND', `There is no job ${id}.`);
      const { input } = job;
      const origin = {
        ...subjectOf(job, input),
        runId: 'runId' in input ? input.runId : undefined,
        retryId: (await store.overview.jobs.retryOf(job))?.id,
        source:
          'inputMethod' in input ? input[input.inputMethod === 'test_case' ? 'testCase' : 'description'] : undefined,
        options: 'inputMethod' in input ? input.options : undefined,
        patrol: 'patrolTest' in input,
        scripts: 'paths' in input ? await scriptsAmong(store, job.projectId, input) : [],
      };
      return { data: origin };
    },
  );

  app.post(
    '/jobs/:id/retry',
    {
      schema: {
        tags,
        summary: 'Do a job that has ended again, as a new job',
        description:
          'It gets the same request and variables, and the newest versions of stored scripts. With variables, it answers 409 once one of those was edited. A batch does only the cases that have no flow.',
        params,
        headers: jobHeadersSchema.pick({ 'idempotency-key': true }),
        response: queued,
      },
    },
    async ({ params: { id }, id: requestId, userId, headers }, reply) => {
      const retry = await retryJob(context, id, { requestId, userId, idempotencyKey: headers['idempotency-key'] });
      return accept(reply, { data: { jobId: retry.id, warnings: [] } });
    },
  );

  app.post(
    '/jobs/:id/heal',
    {
      schema: {
        tags: ['Healing'],
        summary: 'Heal the failed flows of a run, or one of them',
        params,
        headers: jobHeadersSchema,
        body: z.object({ path: keySchema.optional().describe("As the run's report names it") }).nullish(),
        response: queued,
      },
    },
    async (request, reply) => {
      const { id: runId, projectId } = await findJob(context, request.params.id);
      const order = healRequestSchema.parse({ projectId, runId, path: request.body?.path });
      return accept(reply, await queueJob(context, request, reply, await healOrderOf(context, order)));
    },
  );
}
