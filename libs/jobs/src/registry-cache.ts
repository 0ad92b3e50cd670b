import type { Transport } from '@maestrosmith/queue';
import { Catalog, type Registry } from '@maestrosmith/registry';
import type { Repositories } from '@maestrosmith/store';
import { LRUCache } from 'lru-cache';

const WIDGETS_IN_MEMORY = 200_000;

/**
 * A project's current registry: from memory, else Redis, else PostgreSQL.
 * Entries are keyed by version and never change, and the record alone says which is current, so none can be stale.
 */
export class RegistryCache {
  private readonly store: Repositories;
  private readonly catalogs: LRUCache<string, Catalog>;

  constructor(store: Repositories, transport: Pick<Transport, 'cached'> = { cached: (_key, load) => load() }) {
    this.store = store;
    this.catalogs = new LRUCache({
      maxSize: WIDGETS_IN_MEMORY,
      sizeCalculation: ({ registry }) => Math.min(registry.widgetCount + 100, WIDGETS_IN_MEMORY),
      ignoreFetchAbort: true,
      fetchMethod: async (id) =>
        new Catalog(
          JSON.parse(await transport.cached(`registry:${id}`, () => store.registries.content(id))) as Registry,
        ),
    });
  }

  async catalogOf(projectId: string): Promise<Catalog | undefined> {
    const current = await this.store.registries.current(projectId);
    return current && this.catalogs.fetch(current.id);
  }

  catalogAt(versionId: string): Promise<Catalog | undefined> {
    return this.catalogs.fetch(versionId);
  }
}
