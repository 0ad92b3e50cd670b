import { MaestroSmithError, projectRefSchema, webhookRequestSchema } from '@maestrosmith/contracts';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { judgePipelineEvent, type PipelineVerdict } from '../pipeline-event.ts';

const HOOK_PATH = '/webhooks/gitlab';
// GitLab's own limit.
const MAX_EVENT_BYTES = 25 * 1024 * 1024;

const tags = ['Registry'];
const outcomeSchema = z.object({
  outcome: z.enum(['queued', 'duplicate', 'ignored']),
  jobId: z.string().optional(),
  reason: z.string().optional().describe('Why the event was ignored'),
});

/** The routes under /api that turn a project's webhook on and off. */
export function webhookSettingRoutes(app: App, { store, vault }: GatewayContext): void {
  app.put(
    '/maestro/webhook',
    {
      schema: {
        tags,
        summary: "Set the secret of a project's GitLab webhook",
        description: 'Only a keyed hash of it is stored. data.path is what GitLab should call on this gateway.',
        body: webhookRequestSchema,
        response: { 200: z.object({ message: z.string(), data: projectRefSchema.extend({ path: z.string() }) }) },
      },
    },
    async ({ body: { projectId, secret } }) => {
      await store.projects.saveWebhookSecret(projectId, secret, vault);
      const path = `${HOOK_PATH}?${new URLSearchParams({ projectId })}`;
      return { message: 'Webhook secret saved', data: { projectId, path } };
    },
  );

  app.delete(
    '/maestro/webhook',
    {
      schema: {
        tags,
        summary: "Forget the secret, so that the project's webhook refuses every call",
        querystring: projectRefSchema,
        response: { 200: z.object({ message: z.string() }) },
      },
    },
    async ({ query }) => {
      await store.projects.dropWebhookSecret(query.projectId);
      return { message: 'Webhook secret removed' };
    },
  );
}

/** The route that GitLab calls. It is outside /api, because GitLab holds the project's secret and not our token. */
export function webhookRoutes(app: App, { store, vault, board }: GatewayContext): void {
  // Runs before the body is read. Every refusal is the same, so none tells which projects exist.
  async function admit({ query, headers }: FastifyRequest): Promise<void> {
    const projectId = projectRefSchema.safeParse(query).data?.projectId;
    const given = headers['x-gitlab-token'];
    if (projectId && typeof given === 'string' && (await store.projects.isWebhookSecret(projectId, given, vault)))
      return;
    throw new MaestroSmithError(
      'UNAUTHORIZED',
      'X-Gitlab-Token is missing, or is not the secret of the project in ?projectId=. Set one with PUT /api/maestro/webhook.',
    );
  }

  async function judge(projectId: string, body: unknown): Promise<PipelineVerdict> {
    const source = await store.projects.enabledSource(projectId);
    if (!source) return { sync: false, reason: 'The project has no GitLab configuration, or it is disabled.' };
    return judgePipelineEvent(body, source);
  }

  app.post(
    HOOK_PATH,
    {
      bodyLimit: MAX_EVENT_BYTES,
      onRequest: admit,
      schema: {
        tags,
        summary: "GitLab's pipeline webhook",
        description: 'A successful pipeline of the configured project and branch queues a sync. Others are ignored.',
        security: [{ gitlabWebhook: [] }],
        querystring: projectRefSchema,
        body: z.unknown().describe("GitLab's event"),
        response: { 200: data(outcomeSchema), 202: data(outcomeSchema) },
      },
    },
    async ({ query: { projectId }, body, id: requestId, log }, reply) => {
      const verdict = await judge(projectId, body);
      if (!verdict.sync) {
        log.info({ projectId, reason: verdict.reason }, 'webhook ignored');
        return { data: { outcome: 'ignored' as const, reason: verdict.reason } };
      }
      const wanted = { kind: 'sync' as const, projectId, input: { projectId }, requestId, idempotencyKey: verdict.key };
      const earlier = await store.jobs.repeatOf(wanted);
      const job = earlier ?? (await board.submit(wanted));
      // Of two deliveries at once, `submit` gives both the job of the first.
      const isNew = !earlier && job.requestId === requestId;
      log.info({ jobId: job.id, kind: job.kind }, isNew ? 'job queued' : 'repeated request');
      reply.code(isNew ? 202 : 200);
      return { data: { outcome: isNew ? ('queued' as const) : ('duplicate' as const), jobId: job.id } };
    },
  );
}
