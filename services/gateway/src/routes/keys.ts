import {
  apiKeySchema,
  keyRequestSchema,
  keySchema,
  MaestroSmithError,
  newApiKeySchema,
  pageSchema,
  reencryptionSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data, page } from '../openapi.ts';

const forToken = { tags: ['Access'], description: 'For MAESTROSMITH_TOKEN alone.' };

export function keyRoutes(app: App, { store, vault, now }: GatewayContext): void {
  app.post(
    '/keys',
    {
      schema: {
        ...forToken,
        summary: 'Make an API key, which is shown only this once',
        body: keyRequestSchema,
        response: { 201: data(newApiKeySchema) },
      },
    },
    async ({ body, log }, reply) => {
      const made = await store.apiKeys.create(body, now());
      log.info({ keyId: made.id, projectId: made.projectId, readOnly: made.readOnly }, 'API key made');
      return reply.code(201).header('cache-control', 'no-store').send({ data: made });
    },
  );

  app.get(
    '/keys',
    {
      schema: {
        ...forToken,
        summary: 'The API keys, revoked ones too, newest first',
        querystring: pageSchema,
        response: { 200: page(apiKeySchema) },
      },
    },
    ({ query }) => store.apiKeys.list(query),
  );

  app.delete(
    '/keys/:id',
    {
      schema: {
        ...forToken,
        summary: 'Revoke an API key',
        params: z.object({ id: keySchema }),
        response: { 200: data(apiKeySchema) },
      },
    },
    async ({ params: { id }, log }) => {
      const revoked = await store.apiKeys.revoke(id, now());
      // The id is not quoted, as it may be the key itself.
      if (!revoked) throw new MaestroSmithError('NOT_FOUND', 'No API key has that id. /api/keys lists them.');
      log.info({ keyId: id }, 'API key revoked');
      return { data: revoked };
    },
  );

  app.post(
    '/secrets/reencrypt',
    {
      schema: {
        ...forToken,
        summary: 'Encrypt every stored secret with the current key, and say whether the old keys can go',
        response: { 200: data(reencryptionSchema) },
      },
    },
    async ({ log }) => {
      const outcome = await store.secrets.reencryptAll(vault);
      log.info(outcome, 'secrets re-encrypted');
      return { data: outcome };
    },
  );
}
