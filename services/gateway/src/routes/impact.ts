import {
  appliedImpactSchema,
  coverageSchema,
  projectRefSchema,
  type RegistryVersion,
  registryVersionSchema,
  scriptImpactSchema,
} from '@maestrosmith/contracts';
import { storedRegistry } from '@maestrosmith/store';
import { applyImpact, scriptCoverage, scriptImpact, type RegistryUpgrade } from '@maestrosmith/suite/record';
import type { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { refSchema, versionAt } from '../registry-refs.ts';

const tags = ['Registry'];
const upgradeSchema = projectRefSchema.extend({ from: refSchema, to: refSchema.default('current') });
const versions = { from: registryVersionSchema, to: registryVersionSchema };

export function impactRoutes(app: App, { store }: GatewayContext): void {
  async function across<Result>(
    { projectId, ...refs }: z.output<typeof upgradeSchema>,
    work: (upgrade: RegistryUpgrade) => Promise<Result>,
  ): Promise<{ data: Result & Record<'from' | 'to', RegistryVersion> }> {
    const [from, to] = [await versionAt(store, projectId, refs.from), await versionAt(store, projectId, refs.to)];
    const [older, newer] = [await storedRegistry(store, from.id), await storedRegistry(store, to.id)];
    return { data: { from, to, ...(await work({ projectId, older, newer })) } };
  }

  app.get(
    '/maestro/impact',
    {
      schema: {
        tags,
        summary: 'The stored scripts that break between two versions of the registry, and a diff of the plain renames',
        querystring: upgradeSchema,
        response: { 200: data(scriptImpactSchema.extend(versions)) },
      },
    },
    ({ query }) => across(query, (upgrade) => scriptImpact(store, upgrade)),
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
    ({ body }) => across(body, (upgrade) => applyImpact(store, upgrade)),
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
