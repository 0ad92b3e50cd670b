import {
  diagnosisOfBreak,
  diagnosisSchema,
  isFinal,
  type Job,
  keySchema,
  MaestroSmithError,
  MAX_RUN_REQUEST_BYTES,
  runRequestSchema,
} from '@maestrosmith/contracts';
import { diagnoseReport } from '@maestrosmith/heal';
import { registryHistory } from '@maestrosmith/store';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, queueJob } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { diagnosisOrderOf } from '../test-orders.ts';
import { findJob } from './jobs.ts';
import { headers } from './runs.ts';

const tags = ['Healing'];
const ofFlowSchema = diagnosisSchema.extend({
  flow: z.string().nullable().describe('As the report names it. null where the run broke off with no failed flow'),
});

export function diagnosisRoutes(app: App, context: GatewayContext): void {
  const { store, registries } = context;

  async function endedRun(id: string): Promise<Job<'run'>> {
    const job = await findJob(context, id);
    if (job.kind !== 'run')
      throw new MaestroSmithError('NOT_FOUND', `Job ${id} is a ${job.kind} job. Only runs are diagnosed here.`);
    if (isFinal(job.status)) return job as Job<'run'>;
    throw new MaestroSmithError(
      'CONFLICT',
      `Job ${id} is still ${job.status}. Follow /api/jobs/${id}/events to its end.`,
    );
  }

  app.get(
    '/jobs/:id/diagnosis',
    {
      schema: {
        tags,
        summary: 'Why each failed flow of a run failed, from its report',
        params: z.object({ id: keySchema }),
        response: { 200: data(z.array(ofFlowSchema)) },
      },
    },
    async ({ params: { id } }) => {
      const { projectId, status, result, error } = await endedRun(id);
      const failed = result?.flows.filter((flow) => flow.status === 'failed') ?? [];
      if (!result || failed.length === 0)
        return { data: status === 'failed' && error ? [{ flow: null, ...diagnosisOfBreak(error) }] : [] };
      const known = {
        catalog: await registries.catalogOf(projectId),
        history: await registryHistory(store, projectId),
      };
      return {
        data: failed.map((flow, at) => {
          // The deadline or a shutdown stopped it.
          const broken = !flow.failure && error && error.code !== 'RUN_FAILED';
          const found = broken
            ? diagnosisOfBreak(error)
            : (result.diagnoses?.[at] ?? diagnoseReport(flow, result.events, known));
          return { flow: flow.file, ...found };
        }),
      };
    },
  );

  app.post(
    '/maestro/diagnoses',
    {
      bodyLimit: MAX_RUN_REQUEST_BYTES,
      schema: {
        tags,
        summary: 'Run one test, and look into its failure',
        description: "The body is that of a run. The job's result is the diagnosis.",
        headers,
        body: runRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) =>
      accept(reply, await queueJob(context, request, reply, await diagnosisOrderOf(context, request.body))),
  );
}
