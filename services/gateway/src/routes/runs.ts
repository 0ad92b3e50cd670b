import { deviceSchema, listedTestSchema, MAX_RUN_REQUEST_BYTES, runRequestSchema } from '@maestrosmith/contracts';
import { listDevices } from '@maestrosmith/jobs';
import { listOfferedTests } from '@maestrosmith/patrol/routing';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, jobHeadersSchema, queueJob } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { runOrderOf } from '../test-orders.ts';

const tags = ['Runs'];
export const headers = jobHeadersSchema.extend({
  prefer: z.string().optional().describe('"respond-async" queues the job even if no runner has its device yet'),
});

export function runRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

  app.post(
    '/maestro/runs',
    {
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'Run flows in a browser or on a device',
        description: 'Send one of yaml, scriptId, paths and patrolTest. The report is the result of the job.',
        headers,
        body: runRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) =>
      accept(reply, await queueJob(context, request, reply, await runOrderOf(context, request.body))),
  );

  app.get(
    '/maestro/tests',
    {
      schema: {
        tags,
        summary: 'The Patrol tests of the living runners',
        response: { 200: data(z.array(listedTestSchema)) },
      },
    },
    async () => ({ data: await listOfferedTests(store) }),
  );

  app.get(
    '/maestro/devices',
    { schema: { tags, summary: 'The devices of the living runners', response: { 200: data(z.array(deviceSchema)) } } },
    async () => ({ data: await listDevices(store) }),
  );
}
