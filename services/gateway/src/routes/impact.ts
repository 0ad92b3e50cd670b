import {
  appliedImpactSchema,
  coverageSchema,
  projectRefSchema,
  type RegistryVersion,
  registryVersionSchema,
  scriptImpactSchema,
} from '@maestrosmith/contracts';
import { type Store, storedRegistry } from '@maestrosmith/store';
import type { Change } from '@maestrosmith/suite';
import { applyImpact, changeTo, scriptCoverage, scriptImpact } from '@maestrosmith/suite/record';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { refSchema, versionAt } from '../registry-refs.ts';

const tags = ['Registry'];
const upgradeSchema = projectRefSchema.extend({
  from: refSchema.optional().describe('By default, every other version'),
  to: refSchema.default('current'),
});
const versions = { from: registryVersionSchema.optional(), to: registryVersionSchema };

export function impactRoutes(app: App, { store }: GatewayContext): void {
  // Versions never change, and reading them all is slow.
  const changes = new LRUCache<string, Change>({ max: 10 });

  async function across<Result>(
    { projectId, ...refs }: z.output<typeof upgradeSchema>,
    work: (store: Store, projectId: string, change: Change) => Promise<Result>,
  ): Promise<{ data: Result & { from?: RegistryVersion; to: RegistryVersion } }> {
    const from = refs.from === undefined ? undefined : await versionAt(store, projectId, refs.from);
    const to = await versionAt(store, projectId, refs.to);
    const key = JSON.stringify([to.id, from?.id ?? (await store.registries.lastCurrentFirst(projectId))]);
    const change = changes.get(key) ?? (await changeTo(store, projectId, to.id, from?.id));
    changes.set(key, change);
    return { data: { from, to, ...(await work(store, projectId, change)) } };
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
    ({ query }) => across(query, scriptImpact),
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
    ({ body }) => across(body, applyImpact),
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
      const registry = await storedRegistry(store, (await versionAt(store, projectId, 'current')).id);
      return { data: await scriptCoverage(store, projectId, registry) };
    },
  );
}
