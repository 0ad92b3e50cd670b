import {
  approvalRequestSchema,
  healRecordSchema,
  healRequestSchema,
  keySchema,
  MAX_RUN_REQUEST_BYTES,
} from '@maestrosmith/contracts';
import { approveHeal, rejectHeal } from '@maestrosmith/heal';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, queueJob } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { healOrderOf } from '../test-orders.ts';
import { headers } from './runs.ts';

const tags = ['Healing'];
const params = z.object({ id: keySchema });
const response = { 200: data(healRecordSchema) };

export function healRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

  app.post(
    '/maestro/heals',
    {
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'Diagnose a flow, a folder or a run, and propose fixes that were proven by running them',
        description:
          "The job's result has the verdict and the diff, or for many flows one of each for a cause. Nothing is stored until it is approved.",
        headers,
        body: healRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) =>
      accept(reply, await queueJob(context, request, reply, await healOrderOf(context, request.body))),
  );

  app.post(
    '/maestro/heals/:id/approve',
    {
      schema: {
        tags,
        summary: 'Store a diff of a heal in the scripts and step files that it changes',
        description: 'It answers 409 for another diff, for one that was decided, and if a file has changed.',
        params,
        body: approvalRequestSchema,
        response,
      },
    },
    async ({ params: { id }, body }) => ({ data: (await approveHeal(store, id, body.approval)).result }),
  );

  app.post(
    '/maestro/heals/:id/reject',
    {
      schema: {
        tags,
        summary: 'Drop a diff of a heal, or with no approval all that wait',
        params,
        body: approvalRequestSchema.partial().nullish(),
        response,
      },
    },
    async ({ params: { id }, body }) => ({ data: (await rejectHeal(store, id, body?.approval)).result }),
  );
}
