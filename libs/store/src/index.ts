export type { UnheldJob } from './jobs/backlog.ts';
export { caseJobId, type CaseRef, type OpenCase } from './jobs/batch-cases.ts';
export type { Batch, CaseRecord, NewCase } from './jobs/batches.ts';
export { type EmbeddedDatabase, openEmbeddedDatabase } from './embedded/database.ts';
export { installedPath } from './installation.ts';
export { EVENT_CHANNEL } from './jobs/job-events.ts';
export type { ClaimedJob, NewJob, OpenDeviceJob } from './jobs/jobs.ts';
export { CONNECT_TIMEOUT_MS, pendingSchemaChanges } from './migrate.ts';
export type { Notice } from './jobs/notices.ts';
export type { Arrival, CurrentRegistry } from './projects/registries.ts';
export {
  type FlowChange,
  type FlowState,
  type Identity,
  type NewestVersion,
  type NewFlow,
  newScriptId,
  type Version,
} from './projects/flows.ts';
export type { Making } from './projects/making.ts';
export type { Descent, KnownScript } from './projects/scripts.ts';
export { openStore, type Repositories, type Store } from './store.ts';
export { Vault } from './secrets/vault.ts';
export { registryHistory, storedRegistry } from './projects/stored-registries.ts';
export { isStoreUp, retryWhileStoreDown } from './retry.ts';
export type { RunPart } from './jobs/run-parts.ts';
