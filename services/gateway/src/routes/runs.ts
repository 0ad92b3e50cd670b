import { deviceOf, deviceSchema, MAX_RUN_REQUEST_BYTES, runRequestSchema } from '@maestrosmith/contracts';
import { listDevices, recordRun } from '@maestrosmith/queue';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, jobHeadersSchema, queueJob } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { checkAgainstRunners, flowsOf } from '../run-checks.ts';

const tags = ['Runs'];
const headers = jobHeadersSchema.extend({
  prefer: z.string().optional().describe('"respond-async" queues the job even if no runner has its device yet'),
});

export function runRoutes(app: App, context: GatewayContext): void {
  const { store, vault } = context;

  app.post(
    '/maestro/runs',
    {
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'Run flows in a browser or on a device',
        description: 'Send one of yaml, scriptId and paths. The report is the result of the job.',
        headers,
        body: runRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { projectId, target } = request.body;
      const { input, sealedEnv } = await recordRun(store, vault, request.body);
      const flows = flowsOf(input);
      checkAgainstRunners(input, flows, await store.workerLeases.offers());
      const order = {
        kind: 'run' as const,
        projectId,
        input,
        sealedEnv,
        device: deviceOf(target),
        parts: flows.length,
      };
      return accept(reply, await queueJob(context, request, reply, order));
    },
  );

  app.get(
    '/maestro/devices',
    { schema: { tags, summary: 'The devices of the living runners', response: { 200: data(z.array(deviceSchema)) } } },
    async () => ({ data: await listDevices(store) }),
  );
}
