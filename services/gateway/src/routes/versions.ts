import {
  keySchema,
  MaestroSmithError,
  pageSchema,
  projectRefSchema,
  type RegistryVersion,
  registryVersionSchema,
} from '@maestrosmith/contracts';
import { storedRegistry } from '@maestrosmith/queue';
import { diffRegistries } from '@maestrosmith/registry';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data, page } from '../openapi.ts';
import { diffSchema, registryFileSchema } from '../registry-schemas.ts';

const tags = ['Registry'];
const refSchema = keySchema.describe('The id of a version, "current", or the "version" in a registry file');

export function versionRoutes(app: App, { store }: GatewayContext): void {
  async function versionAt(projectId: string, ref: string): Promise<RegistryVersion> {
    const version = await store.registries.find(projectId, ref);
    if (version) return version;
    throw new MaestroSmithError(
      'NOT_FOUND',
      `Project ${projectId} has no registry version "${ref}". /api/maestro/registry/versions lists them.`,
    );
  }

  app.get(
    '/maestro/registry/versions',
    {
      schema: {
        tags,
        summary: "Every version of a project's registry, newest first",
        querystring: pageSchema.extend(projectRefSchema.shape),
        response: { 200: page(registryVersionSchema) },
      },
    },
    ({ query }) => store.registries.list(query),
  );

  app.get(
    '/maestro/registry/versions/:ref',
    {
      schema: {
        tags,
        summary: 'One version, as a registry file',
        params: z.object({ ref: refSchema }),
        querystring: projectRefSchema,
        response: { 200: registryFileSchema },
      },
    },
    async ({ params, query }) => storedRegistry(store, (await versionAt(query.projectId, params.ref)).id),
  );

  app.get(
    '/maestro/registry/diff',
    {
      schema: {
        tags,
        summary: 'The widgets that were added, removed, moved and probably renamed between two versions',
        querystring: projectRefSchema.extend({ from: refSchema, to: refSchema.default('current') }),
        response: { 200: data(diffSchema.extend({ from: registryVersionSchema, to: registryVersionSchema })) },
      },
    },
    async ({ query }) => {
      const from = await versionAt(query.projectId, query.from);
      const to = await versionAt(query.projectId, query.to);
      const diff = diffRegistries(await storedRegistry(store, from.id), await storedRegistry(store, to.id));
      return { data: { from, to, ...diff } };
    },
  );
}
