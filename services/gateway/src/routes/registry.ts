import {
  configRequestSchema,
  keySchema,
  MaestroSmithError,
  projectRefSchema,
  registryIntakeSchema,
  type SyncResult,
  syncResultSchema,
} from '@maestrosmith/contracts';
import { filterWidgets, MAX_REGISTRY_BYTES } from '@maestrosmith/registry';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { acceptedSchema, answerWithJob, jobHeadersSchema } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { widgetSchema } from '../registry-schemas.ts';
import { runTask } from '../tasks/index.ts';

const tags = ['Registry'];
const messageSchema = z.object({ message: z.string() });
const syncBodySchema = syncResultSchema.omit({ error: true }).extend({ message: z.string(), data: syncResultSchema });
const statusSchema = z.object({
  cached: z.boolean(),
  version: z.string().optional(),
  widgetCount: z.number().optional(),
  fetchedAt: z.string().optional(),
  appId: z.string().optional(),
});
const typedWidgetSchema = widgetSchema.extend({ type: z.string().optional().describe('The same as kind') });

/** TestForge's dashboard reads `data`, and its design document the top level. */
function syncBody(result: SyncResult): z.infer<typeof syncBodySchema> {
  const { error: _error, ...summary } = result;
  return {
    ...summary,
    message: result.success ? 'Registry synced successfully' : 'Registry sync failed',
    data: result,
  };
}

export function registryRoutes(app: App, context: GatewayContext): void {
  const { store, registries, vault, now } = context;

  app.post(
    '/maestro/config',
    {
      schema: {
        tags,
        summary: "Store a project's GitLab settings",
        description: 'The token is stored encrypted and never returned.',
        body: configRequestSchema,
        response: { 200: messageSchema.extend({ data: projectRefSchema }) },
      },
    },
    async ({ body: { projectId, config } }) => {
      await store.projects.saveConfig(projectId, config, vault);
      return { message: 'Maestro configuration saved', data: { projectId } };
    },
  );

  app.post(
    '/maestro/sync',
    {
      schema: {
        tags,
        summary: 'Fetch the registry from its GitLab artifact',
        description:
          'A failed sync answers 200 with success false and the reason in data.error. The last registry stays.',
        headers: jobHeadersSchema,
        body: projectRefSchema,
        response: { 200: syncBodySchema, 202: acceptedSchema },
      },
    },
    async (request, reply) => {
      const { projectId } = request.body;
      return answerWithJob(context, request, reply, { kind: 'sync', projectId, input: { projectId } }, syncBody).catch(
        (error: unknown) => {
          // The dashboard shows a reason only if it comes with 200.
          if (!(error instanceof MaestroSmithError) || error.code === 'CONFLICT' || error.code === 'STORE_UNAVAILABLE')
            throw error;
          return syncBody({
            success: false,
            widgetCount: 0,
            version: '',
            fetchedAt: now().toISOString(),
            error: error.message,
          });
        },
      );
    },
  );

  async function statusOf(projectId: string): Promise<z.infer<typeof statusSchema>> {
    const current = await store.registries.current(projectId);
    if (!current) return { cached: false };
    const { version, widgetCount, fetchedAt, appId } = current;
    return { cached: true, version, widgetCount, fetchedAt, appId };
  }

  app.get(
    '/maestro/registry',
    {
      schema: {
        tags,
        summary: "The registry's status",
        querystring: projectRefSchema,
        response: { 200: data(statusSchema) },
      },
    },
    async ({ query }) => ({ data: await statusOf(query.projectId) }),
  );

  app.put(
    '/maestro/registry',
    {
      bodyLimit: MAX_REGISTRY_BYTES,
      config: { takesBytes: true },
      schema: {
        tags,
        summary: 'Upload a registry file',
        querystring: projectRefSchema.extend({
          force: z.stringbool().default(false).describe("Replaces a registry with an empty one, or with another app's"),
        }),
        body: z.unknown().describe('The content of maestro_registry.json'),
        response: { 200: messageSchema.extend({ data: statusSchema.extend(registryIntakeSchema.shape) }) },
      },
    },
    async ({ query: { projectId, force }, body }) => {
      const bytes = Buffer.isBuffer(body) ? body : new Uint8Array();
      const upload = { bytes, arrival: await store.registries.begin(projectId, now()), force };
      const intake = await runTask(context, 'uploadRegistry', upload, { doing: 'Reading this registry' });
      return { message: 'Registry saved', data: { ...(await statusOf(projectId)), ...intake } };
    },
  );

  app.get(
    '/maestro/registry/widgets',
    {
      schema: {
        tags,
        summary: "The registry's widgets",
        querystring: projectRefSchema.extend({
          query: z.string().default('').describe('Part of an identifier or a file, in any case'),
        }),
        response: { 200: data(z.array(typedWidgetSchema)) },
      },
    },
    async ({ query: { projectId, query } }) => {
      const widgets = (await registries.catalogOf(projectId))?.registry.widgets ?? [];
      return { data: filterWidgets(widgets, query).map((widget) => ({ ...widget, type: widget.kind })) };
    },
  );

  app.delete(
    '/maestro/cache',
    {
      schema: {
        tags,
        summary: "Drop a project's registry, or every project's",
        description:
          "Settings, scripts and earlier versions stay. Only an admin may leave projectId out, and drop every project's.",
        querystring: z.object({ projectId: keySchema.regex(/\S/, 'must not be blank').optional() }),
        response: { 200: messageSchema },
      },
    },
    async ({ query: { projectId }, isAdmin }) => {
      if (projectId === undefined && !isAdmin) {
        const message = `Only MAESTROSMITH_TOKEN or a TestForge admin may drop every project's registry. Name one in "projectId".`;
        throw new MaestroSmithError('FORBIDDEN', message);
      }
      await store.registries.dropCurrent(projectId);
      return { message: 'Cache cleared' };
    },
  );
}
