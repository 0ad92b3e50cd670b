import type { MaestroSmithError, RegistryIntake } from '@maestrosmith/contracts';
import { diffRegistries, type Objection, objectionTo, type Registry } from '@maestrosmith/registry';
import { type Arrival, type Repositories, storedRegistry } from '@maestrosmith/store';
import { impactSummary } from './script-impact.ts';

export interface IntakeGuard {
  /** The app id in the file itself, where the registry's was filled in. */
  statedAppId?: string;
  /** The error for an empty registry, or another app's. */
  refuse(objection: Objection): MaestroSmithError;
}

type Comparison = Pick<RegistryIntake, 'changes' | 'impact'> & { objection?: Objection };

/**
 * Compares a synced or uploaded registry with the current one, and gives the step that stores it in a transaction.
 * The comparison comes first so that the transaction is short. It is made again only if another version lands between.
 */
export async function prepareRegistryIntake(
  store: Repositories,
  registry: Registry,
  arrival: Arrival,
  guard: IntakeGuard | 'force',
): Promise<(tx: Repositories) => Promise<RegistryIntake>> {
  const { projectId } = arrival;
  async function compare(db: Repositories, versionId: string | null): Promise<Comparison> {
    const current = versionId === null ? undefined : await storedRegistry(db, versionId);
    if (current && guard !== 'force') {
      const objection = objectionTo({ ...registry, appId: guard.statedAppId ?? registry.appId }, current);
      if (objection) return { objection };
    }
    const older = current ?? { widgets: [] };
    const impact = await impactSummary(db, { projectId, older, newer: registry });
    return { changes: diffRegistries(older, registry).summary, impact };
  }
  const expectedId = (await store.registries.current(projectId))?.id ?? null;
  const expected = await compare(store, expectedId);

  return async (tx) => {
    const saved = await tx.registries.save(registry, arrival);
    if (saved.superseded) return saved;
    const { previousVersionId } = saved;
    const { objection, ...news } = previousVersionId === expectedId ? expected : await compare(tx, previousVersionId);
    // The transaction takes the save back.
    if (objection && guard !== 'force') throw guard.refuse(objection);
    return { ...saved, ...news };
  };
}
