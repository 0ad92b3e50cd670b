export { type EmbeddedDatabase, openEmbeddedDatabase } from './embedded/database.ts';
export { installedPath } from './installation.ts';
export { EVENT_CHANNEL } from './job-events.ts';
export type { ClaimedJob, NewJob, OpenDeviceJob } from './jobs.ts';
export { CONNECT_TIMEOUT_MS, pendingSchemaChanges } from './migrate.ts';
export type { Arrival, CurrentRegistry } from './registries.ts';
export { openStore, type Repositories, type Store } from './store.ts';
export { Vault } from './vault.ts';
