import type { Registry } from '@maestrosmith/registry';
import type { Repositories } from '../store.ts';

const VERSIONS_REMEMBERED = 10;

export async function storedRegistry({ registries }: Repositories, versionId: string): Promise<Registry> {
  return JSON.parse(await registries.content(versionId)) as Registry;
}

/** A project's latest versions besides the current one, newest first. They tell what an id used to be. */
export async function registryHistory(store: Repositories, projectId: string): Promise<Registry[]> {
  const { data } = await store.registries.list({ projectId, limit: VERSIONS_REMEMBERED + 1, offset: 0 });
  return Promise.all(data.filter(({ current }) => !current).map(({ id }) => storedRegistry(store, id)));
}
