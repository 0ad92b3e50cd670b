import { decodeText, MaestroSmithError, type RegistryIntake } from '@maestrosmith/contracts';
import type { Surroundings } from '@maestrosmith/jobs';
import { diffRegistries, type Objection, toRegistry } from '@maestrosmith/registry';
import { type Arrival, storedRegistry } from '@maestrosmith/store';
import type { Change } from '@maestrosmith/suite';
import * as record from '@maestrosmith/suite/record';
import { LRUCache } from 'lru-cache';
import { parseBody } from '../access/json-body.ts';

const MAX_WIDGETS = 500_000;

export interface Upgrade {
  projectId: string;
  /** By default, every other version. */
  fromId?: string;
  toId: string;
}

// Versions never change, and reading them all is slow.
const changes = new LRUCache<string, Change>({ max: 10 });

async function changeOf({ projectId, fromId, toId }: Upgrade, { store }: Surroundings): Promise<Change> {
  const key = JSON.stringify([toId, fromId ?? (await store.registries.lastCurrentFirst(projectId))]);
  const change = changes.get(key) ?? (await record.changeTo(store, projectId, toId, fromId));
  changes.set(key, change);
  return change;
}

function refusedUpload({ kind, reason }: Objection): MaestroSmithError {
  const message = `The registry was refused, and the current one stays: ${reason}. Check the file and the project. If both are right, upload it with force=true.`;
  return new MaestroSmithError('CONFLICT', message, { refused: kind, reason });
}

export const registryTasks = {
  async uploadRegistry(
    { bytes, arrival, force }: { bytes: Uint8Array; arrival: Arrival; force: boolean },
    { store }: Surroundings,
  ): Promise<RegistryIntake> {
    const registry = toRegistry(parseBody(decodeText(bytes), MAX_WIDGETS), 'The request body');
    return store.transaction(
      await record.prepareRegistryIntake(store, registry, arrival, force ? 'force' : { refuse: refusedUpload }),
    );
  },

  diff: async ({ fromId, toId }: { fromId: string; toId: string }, { store }: Surroundings) =>
    diffRegistries(await storedRegistry(store, fromId), await storedRegistry(store, toId)),

  impact: async (upgrade: Upgrade, surroundings: Surroundings) =>
    record.scriptImpact(surroundings.store, upgrade.projectId, await changeOf(upgrade, surroundings)),

  applyImpact: async (upgrade: Upgrade, surroundings: Surroundings) =>
    record.applyImpact(surroundings.store, upgrade.projectId, await changeOf(upgrade, surroundings)),

  coverage: async ({ projectId, toId }: Upgrade, { store }: Surroundings) =>
    record.scriptCoverage(store, projectId, await storedRegistry(store, toId)),
};
