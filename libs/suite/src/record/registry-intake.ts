import type { RegistryIntake } from '@maestrosmith/contracts';
import { diffRegistries, type Registry } from '@maestrosmith/registry';
import { type Arrival, type Repositories, storedRegistry } from '@maestrosmith/store';
import { impactSummary } from './script-impact.ts';

/**
 * Compares a synced or uploaded registry with the current one, and gives the step that stores it in a transaction.
 * The comparison comes first so that the transaction is short. It is made again only if another version lands between.
 */
export async function prepareRegistryIntake(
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
