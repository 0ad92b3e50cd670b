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

export interface Question {
  projectId: string;
  registry: Registry;
  versionId: string | null;
  /** Absent where nothing may be refused. */
  statedAppId?: string;
}

export async function compareWithVersion(db: Repositories, question: Question): Promise<Comparison> {
  const { projectId, registry, versionId, statedAppId } = question;
  const current = versionId === null ? undefined : await storedRegistry(db, versionId);
  if (current && statedAppId !== undefined) {
    const objection = objectionTo({ ...registry, appId: statedAppId }, current);
    if (objection) return { objection };
  }
  const older = current ?? { widgets: [] };
  const impact = await impactSummary(db, { projectId, older, newer: registry });
  return { changes: diffRegistries(older, registry).summary, impact };
}

/**
 * Compares a synced or uploaded registry with the current one, and gives the step that stores it in a transaction.
 * The comparison comes first so that the transaction is short. It is made again only if another version lands between.
 */
export async function prepareRegistryIntake(
  store: Repositories,
  registry: Registry,
  arrival: Arrival,
  guard: IntakeGuard | 'force',
  compareFirst = (question: Question): Promise<Comparison> => compareWithVersion(store, question),
): Promise<(tx: Repositories) => Promise<RegistryIntake>> {
  const { projectId } = arrival;
  const question = {
    projectId,
    registry,
    statedAppId: guard === 'force' ? undefined : (guard.statedAppId ?? registry.appId),
  };
  const expectedId = (await store.registries.current(projectId))?.id ?? null;
  const expected = await compareFirst({ ...question, versionId: expectedId });

  return async (tx) => {
    const saved = await tx.registries.save(registry, arrival);
    if (saved.superseded) return saved;
    const { previousVersionId } = saved;
    const { objection, ...news } =
      previousVersionId === expectedId
        ? expected
        : await compareWithVersion(tx, { ...question, versionId: previousVersionId });
    // The transaction takes the save back.
    if (objection && guard !== 'force') throw guard.refuse(objection);
    return { ...saved, ...news };
  };
}
