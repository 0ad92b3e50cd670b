import type { JobsOptions, WorkerOptions } from 'bullmq';

/** All that travels on a queue. The job itself is in the record. */
export interface Ticket {
  jobId: string;
  requestId: string;
  /** Which part of the job, where each part has a ticket of its own. */
  position?: number;
}

export interface TicketQueue {
  add(name: string, ticket: Ticket, options: JobsOptions): Promise<unknown>;
  addBulk(jobs: { name: string; data: Ticket; opts: JobsOptions }[]): Promise<unknown>;
  /** `unknown` where there is no such ticket. */
  getJobState(id: string): Promise<string>;
  /** Limits the jobs in hand across all the queue's workers. */
  setGlobalConcurrency(limit: number): Promise<unknown>;
  close(): Promise<void>;
}

export interface TicketWorker {
  on(
    event: 'failed',
    listener: (job: { data: Ticket; finishedOn?: number } | undefined, error: Error) => void,
  ): unknown;
  waitUntilReady(): Promise<unknown>;
  close(): Promise<void>;
}

export interface Delivery {
  data: Ticket;
  token?: string;
  moveToDelayed(until: number, token?: string): Promise<void>;
}

export type TicketHandler = (job: Delivery) => Promise<void>;
export type WorkerTuning = Pick<WorkerOptions, 'concurrency' | 'lockDuration' | 'stalledInterval' | 'maxStalledCount'>;

/** What Redis carries in production and PostgreSQL carries without it. Nothing above this knows which. */
export interface Transport {
  readonly name: string;
  /** Whether writes land in the order in which they were begun, so that one need not wait for the other. */
  readonly keepsOrder: boolean;
  openQueue(name: string): Promise<TicketQueue>;
  openWorker(name: string, handler: TicketHandler, tuning: WorkerTuning): TicketWorker;
  appendEvent(jobId: string, ...events: string[]): Promise<void>;
  /** Calls `onEvent` with this name in every process. */
  notify(name: string): Promise<void>;
  readEvents(jobId: string, skip: number): Promise<string[]>;
  dropEvents(...jobIds: string[]): Promise<void>;
  /** A value that never changes under its key, from the cache or else from `load`. */
  cached(key: string, load: () => Promise<string>): Promise<string>;
  ping(): Promise<void>;
  close(): Promise<void>;
}

export interface TransportHooks {
  /** A job has a new event. This is a hint: one may be lost when a connection drops. */
  onEvent(jobId: string): void;
  onError(error: Error): void;
}
