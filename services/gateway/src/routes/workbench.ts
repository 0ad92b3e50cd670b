import {
  deviceOf,
  isFinal,
  keySchema,
  MaestroSmithError,
  projectRefSchema,
  WORKBENCH_POLL_MS,
  type WorkbenchNews,
  workbenchOrderRequestSchema,
  workbenchPollSchema,
  workbenchRequestSchema,
} from '@maestrosmith/contracts';
import { whyNotAwaited, withoutSecrets } from '@maestrosmith/generate';
import { envOf, sealEnv, WorkbenchChannel } from '@maestrosmith/jobs';
import { secretsAmong } from '@maestrosmith/runtime';
import type { ClaimedJob } from '@maestrosmith/store';
import { queueOf } from '@maestrosmith/suite';
import { storedCase, storedCases } from '@maestrosmith/suite/record';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { accept, acceptedSchema, jobHeadersSchema, queueJob, whileConnected } from '../job-requests.ts';
import { checkAgainstRunners } from '../run-checks.ts';

const tags = ['Workbench'];
const params = z.object({ id: keySchema });

export function workbenchRoutes(app: App, context: GatewayContext): void {
  const { store, vault } = context;

  async function findSession(id: string): Promise<ClaimedJob<'workbench'>> {
    const job = await store.jobs.getWithInput(id);
    if (job?.kind === 'workbench') return job as ClaimedJob<'workbench'>;
    throw new MaestroSmithError('NOT_FOUND', `There is no workbench session ${id}. Open the case again.`);
  }

  app.get(
    '/maestro/workbench/queue',
    {
      schema: {
        tags,
        summary: "A project's cases by verdict, and what holds up the unproven ones",
        querystring: projectRefSchema,
      },
    },
    async ({ query }) => ({ data: queueOf(await storedCases(store, query.projectId)) }),
  );

  app.post(
    '/maestro/workbench/sessions',
    {
      schema: {
        tags,
        summary: 'Open a stored case on the live app, at its first step that is not verified',
        headers: jobHeadersSchema,
        body: workbenchRequestSchema,
        response: { 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { projectId, env = {}, ...asked } = request.body;
      const { key, target } = asked;
      const isOwn = (await store.scripts.get(key))?.projectId === projectId;
      const stored = isOwn ? await storedCase(store, key) : undefined;
      if (!stored)
        throw new MaestroSmithError(
          'NOT_FOUND',
          `This project has no flow ${key} that was made from a case. Generate one first.`,
        );
      checkAgainstRunners({ target, executor: 'builtin' }, [], await store.workerLeases.offers());
      const { envHash, sealedEnv } = sealEnv(vault, projectId, env);
      const input = { ...asked, title: stored.testCase.title, envHash, variables: Object.keys(env) };
      const order = { kind: 'workbench' as const, projectId, input, sealedEnv, needs: deviceOf(target) };
      return accept(reply, await queueJob(context, request, reply, order));
    },
  );

  app.get(
    '/maestro/workbench/sessions/:id',
    {
      schema: {
        tags,
        summary: "A session's view",
        description: `It waits up to ${WORKBENCH_POLL_MS / 1000} s for one whose revision is above "after".`,
        params,
        querystring: workbenchPollSchema,
      },
    },
    async ({ params: { id }, query: { after } }, reply): Promise<{ data: WorkbenchNews }> => {
      await findSession(id);
      const channel = new WorkbenchChannel(context, id);
      for await (const _ of channel.changes(whileConnected(context, reply, WORKBENCH_POLL_MS))) {
        const job = await store.jobs.get(id);
        if (!job || isFinal(job.status)) return { data: { isClosed: true, error: job?.error?.message } };
        const view = await channel.view();
        if (view && view.revision > after && view.phase !== 'closed') return { data: { isClosed: false, view } };
      }
      return { data: { isClosed: false } };
    },
  );

  app.post(
    '/maestro/workbench/sessions/:id/orders',
    {
      schema: {
        tags,
        summary: 'Give a waiting session one order',
        description:
          'It answers 202, and the views that follow say what came of it. An order about an earlier view is a 409.',
        params,
        body: workbenchOrderRequestSchema,
      },
    },
    async ({ params: { id }, body: { revision, order }, userId }, reply) => {
      const job = await findSession(id);
      // An order can type a variable where it shows.
      if (job.input.variables.length > 0 && job.userId !== userId)
        throw new MaestroSmithError(
          'FORBIDDEN',
          `Session ${id} holds the variables of whoever opened it, and takes orders from nobody else. Open your own.`,
        );
      const channel = new WorkbenchChannel(context, id);
      const view = isFinal(job.status) ? { phase: 'closed' as const, revision } : await channel.view();
      const refusal = whyNotAwaited(view ?? { phase: 'working', revision }, revision);
      if (refusal) throw refusal;
      // Only the gateway and the runners can read the variables, and the queue is not to hold a secret.
      const secrets = secretsAmong(envOf(job, vault), job.input.secrets);
      await channel.send({ revision, order: withoutSecrets(order, secrets) });
      return reply.code(202).send({ data: {} });
    },
  );

  app.delete(
    '/maestro/workbench/sessions/:id',
    { schema: { tags, summary: 'Close a session, and give its browser back', params } },
    async ({ params: { id } }, reply) => {
      if (!isFinal((await findSession(id)).status)) await new WorkbenchChannel(context, id).send({ close: true });
      return reply.code(202).send({ data: {} });
    },
  );
}
