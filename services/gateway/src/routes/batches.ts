import {
  batchEstimateSchema,
  batchRequestSchema,
  batchRetrySchema,
  caseFilterSchema,
  caseResultSchema,
  isFinal,
  keySchema,
  MaestroSmithError,
  mergeLessons,
} from '@maestrosmith/contracts';
import type { Batch } from '@maestrosmith/store';
import { digestOf } from '@maestrosmith/suite';
import { checkCases, claimCases } from '@maestrosmith/suite/record';
import { z } from 'zod';
import { archiveResponse, sendArchive } from '../archive.ts';
import { caseResultOf } from '../batch-results.ts';
import type { App, GatewayContext } from '../context.ts';
import { retryJob } from '../dashboard/retry.ts';
import { accept, acceptedSchema, answerWithJob, jobHeadersSchema, type JobOrder, queueJob } from '../job-requests.ts';
import { data, page } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';
import { findJob } from './jobs.ts';

const tags = ['Batches'];
const params = z.object({ id: keySchema });
const bodyLimit = 32 * 1024 ** 2;

async function findBatch(context: GatewayContext, id: string): Promise<Batch & { hasEnded: boolean }> {
  const batch = await context.store.batches.get(id);
  if (!batch) throw new MaestroSmithError('NOT_FOUND', `There is no batch ${id}. /api/jobs?kind=batch lists them.`);
  return { ...batch, hasEnded: isFinal((await findJob(context, id)).status) };
}

async function findEndedBatch(context: GatewayContext, id: string): Promise<Batch> {
  const batch = await findBatch(context, id);
  if (batch.hasEnded) return batch;
  throw new MaestroSmithError('CONFLICT', `Batch ${id} has not ended. Follow it at /api/jobs/${id}, or cancel it.`);
}

export function batchRoutes(app: App, context: GatewayContext): void {
  const { store } = context;
  const queued = { tags, headers: jobHeadersSchema, response: { 202: acceptedSchema } };

  app.post(
    '/maestro/batches',
    { bodyLimit, schema: { ...queued, summary: 'Turn many test cases into flows', body: batchRequestSchema } },
    async (request, reply) => {
      const { cases, sources, ...options } = request.body;
      if (options.stepBook) {
        const book = mergeLessons(await store.projects.stepBook(options.projectId), options.stepBook);
        await runTask(context, 'checkStepBook', book, { doing: 'Checking the step book' });
      }
      const sorted = checkCases(cases, sources);
      const order: JobOrder<'batch'> = {
        kind: 'batch',
        projectId: options.projectId,
        input: { ...options, casesDigest: digestOf(sorted.map(({ input }) => input)) },
        parts: cases.length,
        alongside: async (tx, id) =>
          tx.batches.create(id, await claimCases(tx, options.projectId, sorted), options.halfPrice),
      };
      return accept(reply, await queueJob(context, request, reply, order));
    },
  );

  app.post(
    '/maestro/batches/estimate',
    {
      bodyLimit,
      schema: {
        ...queued,
        summary: 'What a batch would cost, with no request to the model',
        body: batchRequestSchema,
        response: { 200: data(batchEstimateSchema), 202: acceptedSchema },
      },
    },
    (request, reply) => {
      const order = { kind: 'estimate' as const, projectId: request.body.projectId, input: request.body };
      return answerWithJob(context, request, reply, order, (estimate) => ({ data: estimate }));
    },
  );

  app.post(
    '/maestro/batches/:id/retry',
    {
      schema: {
        ...queued,
        summary: 'Try the failed and cancelled cases again, as a new batch that also holds the others',
        params,
        body: batchRetrySchema.nullish(),
      },
    },
    async (request, reply) => {
      const { id } = await findEndedBatch(context, request.params.id);
      const sender = {
        requestId: request.id,
        userId: request.userId,
        idempotencyKey: request.headers['idempotency-key'],
      };
      const retry = await retryJob(context, id, sender, request.body ?? {});
      return accept(reply, { data: { jobId: retry.id, warnings: [] } });
    },
  );

  app.get(
    '/maestro/batches/:id/cases',
    {
      schema: {
        tags,
        summary: "What became of a batch's cases, in their order",
        params,
        querystring: caseFilterSchema,
        response: { 200: page(caseResultSchema) },
      },
    },
    async ({ params: { id }, query }) => {
      const found = await store.batches.cases(id, query, (await findBatch(context, id)).hasEnded);
      return { data: found.data.map(caseResultOf), total: found.total };
    },
  );

  app.get(
    '/maestro/batches/:id/workspace.zip',
    {
      schema: {
        tags,
        summary: 'The flows of a batch that has ended, as they are now, in a Maestro workspace',
        params,
        response: archiveResponse,
      },
    },
    async (request, reply) => {
      const batch = await findEndedBatch(context, request.params.id);
      const files = await runTask(context, 'batchWorkspace', batch, { doing: 'Laying out this batch' });
      return sendArchive(reply, 'workspace.zip', files);
    },
  );
}
