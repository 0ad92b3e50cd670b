import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import { errorBodySchema, VERSION } from '@maestrosmith/contracts';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { API_OVERVIEW, API_TOPICS } from './api-guide.ts';
import type { App } from './context.ts';

const errorSchema = z.object({ error: errorBodySchema }).describe('An error');

export function data<Schema extends z.ZodType>(schema: Schema): z.ZodObject<{ data: Schema }> {
  return z.object({ data: schema });
}

export function page<Schema extends z.ZodType>(
  item: Schema,
): z.ZodObject<{ data: z.ZodArray<Schema>; total: z.ZodNumber }> {
  return z.object({ data: z.array(item), total: z.number() });
}

/** Serves the OpenAPI document, made from the routes' own schemas, and a page that shows it. */
export async function describeApi(app: App): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'MaestroSmith', description: API_OVERVIEW, version: VERSION },
      tags: Object.entries(API_TOPICS).map(([name, description]) => ({ name, description })),
      components: {
        securitySchemes: {
          bearer: { type: 'http', scheme: 'bearer', description: 'MAESTROSMITH_TOKEN, an API key or a TestForge JWT' },
          cookie: { type: 'apiKey', in: 'cookie', name: 'access_token', description: 'Writes also need X-CSRF-Token' },
          gitlabWebhook: { type: 'apiKey', in: 'header', name: 'X-Gitlab-Token', description: "The project's secret" },
        },
      },
      security: [{ bearer: [] }, { cookie: [] }],
    },
    transform: (route) => {
      const response = { ...(route.schema?.response as object | undefined), default: errorSchema };
      return jsonSchemaTransform({ ...route, schema: { ...route.schema, response } });
    },
  });
  await app.register(swaggerUi, { routePrefix: '/docs', theme: { title: 'MaestroSmith API' } });
  app.get('/openapi.json', { schema: { hide: true } }, async () => app.swagger());
}
