export { type Backbone, openBackbone, type Service } from './backbone.ts';
export type { NumberedEvent } from './events.ts';
export { noWorkerError } from './job-board.ts';
export { createLogger, runService, stopRequested } from './process.ts';
export { type Handler, startWorker } from './worker.ts';
export { prepareIntake, storedRegistry } from './registry-intake.ts';
