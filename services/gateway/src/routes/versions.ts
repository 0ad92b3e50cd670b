import { pageSchema, projectRefSchema, registryVersionSchema } from '@maestrosmith/contracts';
import { storedRegistry } from '@maestrosmith/store';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data, page } from '../openapi.ts';
import { refSchema, versionAt } from '../registry-refs.ts';
import { diffSchema, registryFileSchema } from '../registry-schemas.ts';
import { runTask } from '../tasks/index.ts';

const tags = ['Registry'];

export function versionRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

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
    async ({ params, query }) => storedRegistry(store, (await versionAt(store, query.projectId, params.ref)).id),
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
      const from = await versionAt(store, query.projectId, query.from);
      const to = await versionAt(store, query.projectId, query.to);
      const diff = await runTask(
        context,
        'diff',
        { fromId: from.id, toId: to.id },
        { doing: 'Comparing these registries' },
      );
      return { data: { from, to, ...diff } };
    },
  );
}
