import {
  approvalRequestSchema,
  deviceOf,
  healRecordSchema,
  healRequestSchema,
  keySchema,
  MAX_RUN_REQUEST_BYTES,
} from '@maestrosmith/contracts';
import { approveHeal, rejectHeal } from '@maestrosmith/heal';
import { recordHeal } from '@maestrosmith/jobs';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, queueJob } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { checkAgainstRunners, onlyFlowOf } from '../run-checks.ts';
import { headers } from './runs.ts';

const tags = ['Healing'];
const params = z.object({ id: keySchema });
const response = { 200: data(healRecordSchema) };

export function healRoutes(app: App, context: GatewayContext): void {
  const { store, vault } = context;

  app.post(
    '/maestro/heals',
    {
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'Diagnose a flow, and propose a fix that was proven by running it',
        description: "The job's result has the verdict and the diff. Nothing is stored until it is approved.",
        headers,
        body: healRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { input, sealedEnv } = await recordHeal(store, vault, request.body);
      const flow = onlyFlowOf(input);
      checkAgainstRunners(input, [flow], await store.workerLeases.offers());
      const order = { projectId: request.body.projectId, sealedEnv, needs: deviceOf(input.target) };
      return accept(
        reply,
        await queueJob(context, request, reply, { ...order, kind: 'heal', input: { ...input, paths: [flow.file] } }),
      );
    },
  );

  app.post(
    '/maestro/heals/:id/approve',
    {
      schema: {
        tags,
        summary: 'Store the healed script as a new version',
        description: 'It answers 409 for another diff, for a heal that was decided, and if the script has changed.',
        params,
        body: approvalRequestSchema,
        response,
      },
    },
    async ({ params: { id }, body }) => ({ data: await approveHeal(store, id, body.approval) }),
  );

  app.post(
    '/maestro/heals/:id/reject',
    { schema: { tags, summary: 'Close a heal and store nothing', params, response } },
    async ({ params: { id } }) => ({ data: await rejectHeal(store, id) }),
  );
}
