import { keySchema, MaestroSmithError, type RegistryVersion } from '@maestrosmith/contracts';
import type { Repositories } from '@maestrosmith/store';

export const refSchema = keySchema.describe(
  'The id of a version, "current", "previous", or the "version" in a registry file',
);

export async function versionAt(store: Repositories, projectId: string, ref: string): Promise<RegistryVersion> {
  const version = await store.registries.find(projectId, ref);
  if (version) return version;
  throw new MaestroSmithError(
    'NOT_FOUND',
    `Project ${projectId} has no registry version "${ref}". /api/maestro/registry/versions lists them.`,
  );
}
