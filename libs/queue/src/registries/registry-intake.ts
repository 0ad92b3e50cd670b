import type { RegistryIntake } from '@maestrosmith/contracts';
import { diffRegistries, type Registry } from '@maestrosmith/registry';
import type { Arrival, Repositories } from '@maestrosmith/store';
import { impactSummary } from './script-impact.ts';

const VERSIONS_REMEMBERED = 10;

export async function storedRegistry({ registries }: Repositories, versionId: string): Promise<Registry> {
  return JSON.parse(await registries.content(versionId)) as Registry;
}

/** A project's latest versions besides the current one, newest first. They tell what an id used to be. */
export async function registryHistory(store: Repositories, projectId: string): Promise<Registry[]> {
  const { data } = await store.registries.list({ projectId, limit: VERSIONS_REMEMBERED + 1, offset: 0 });
  return Promise.all(data.filter(({ current }) => !current).map(({ id }) => storedRegistry(store, id)));
}

/**
 * Compares a synced or uploaded registry with the current one, and gives the step that stores it in a transaction.
 * The comparison comes first so that the transaction is short. It is made again only if another version lands between.
 */
export async function prepareIntake(
  store: Repositories,
  registry: Registry,
  arrival: Arrival,
): Promise<(tx: Repositories) => Promise<RegistryIntake>> {
  const { projectId } = arrival;
  async function compare(
    db: Repositories,
    versionId: string | null,
  ): Promise<Pick<RegistryIntake, 'changes' | 'impact'>> {
    const older = versionId === null ? { widgets: [] } : await storedRegistry(db, versionId);
    const impact = await impactSummary(db, { projectId, older, newer: registry });
    return { changes: diffRegistries(older, registry).summary, impact };
  }
  const expectedId = (await store.registries.current(projectId))?.id ?? null;
  const expected = await compare(store, expectedId);

  return async (tx) => {
    const saved = await tx.registries.save(registry, arrival);
    if (saved.superseded) return saved;
    const { previousVersionId } = saved;
    return {
      ...saved,
      ...(previousVersionId === expectedId ? expected : await compare(tx, previousVersionId)),
    };
  };
}
