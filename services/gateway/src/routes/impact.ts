import {
  appliedImpactSchema,
  coverageSchema,
  projectRefSchema,
  type RegistryVersion,
  registryVersionSchema,
  scriptImpactSchema,
} from '@maestrosmith/contracts';
import type { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { refSchema, versionAt } from '../registry-refs.ts';
import { runTask } from '../tasks/index.ts';
import type { Upgrade } from '../tasks/registries.ts';

const tags = ['Registry'];
const terms = { doing: "Comparing the project's flows with its registry" };
const upgradeSchema = projectRefSchema.extend({
  from: refSchema.optional().describe('By default, every other version'),
  to: refSchema.default('current'),
});
const versions = { from: registryVersionSchema.optional(), to: registryVersionSchema };

export function impactRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

  async function across<Result>(
    { projectId, ...refs }: z.output<typeof upgradeSchema>,
    work: (upgrade: Upgrade) => Promise<Result>,
  ): Promise<{ data: Result & { from?: RegistryVersion; to: RegistryVersion } }> {
    const from = refs.from === undefined ? undefined : await versionAt(store, projectId, refs.from);
    const to = await versionAt(store, projectId, refs.to);
    return { data: { from, to, ...(await work({ projectId, fromId: from?.id, toId: to.id })) } };
  }

  app.get(
    '/maestro/impact',
    {
      schema: {
        tags,
        summary: 'The stored scripts that a version of the registry breaks, and a diff of the plain renames',
        querystring: upgradeSchema,
        response: { 200: data(scriptImpactSchema.extend(versions)) },
      },
    },
    ({ query }) => across(query, (upgrade) => runTask(context, 'impact', upgrade, terms)),
  );

  app.post(
    '/maestro/impact/apply',
    {
      schema: {
        tags,
        summary: 'Store the scripts that the plain renames change as new versions',
        body: upgradeSchema,
        response: { 200: data(appliedImpactSchema.extend(versions)) },
      },
    },
    ({ body }) => across(body, (upgrade) => runTask(context, 'applyImpact', upgrade, terms)),
  );

  app.get(
    '/maestro/coverage',
    {
      schema: {
        tags,
        summary: 'The widgets and screens of the current registry that no stored script touches',
        querystring: projectRefSchema,
        response: { 200: data(coverageSchema) },
      },
    },
    async ({ query: { projectId } }) => {
      const { id: toId } = await versionAt(store, projectId, 'current');
      return { data: await runTask(context, 'coverage', { projectId, toId }, terms) };
    },
  );
}
