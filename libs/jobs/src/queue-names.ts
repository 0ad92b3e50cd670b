import type { QueueName } from '@maestrosmith/contracts';

/** A service's queue, or a device's. */
export type AnyQueueName = QueueName | 'batch' | 'cases' | `device-${string}`;
