import { z } from 'zod';
import type { ErrorBody } from './errors.ts';
import { type EditedFlow, type GeneratedFlow, keySchema, type Usage } from './flows.ts';
import { registryIntakeSchema } from './registries.ts';
import { type EditRequest, type GenerateRequest, pageSchema } from './requests.ts';
import type { RunEvent, RunReport } from './run-reports.ts';
import type { RunInput } from './runs.ts';

export const jobKindSchema = z.enum(['sync', 'generate', 'edit', 'run']);
export type JobKind = z.infer<typeof jobKindSchema>;
/** These go to the queue of their device. */
export type DeviceJobKind = Extract<JobKind, 'run'>;
export type ServiceJobKind = Exclude<JobKind, DeviceJobKind>;

export const jobStatusSchema = z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']);
export type JobStatus = z.infer<typeof jobStatusSchema>;
export type FinalStatus = Exclude<JobStatus, 'queued' | 'running'>;

export function isFinal(status: string): status is FinalStatus {
  return status === 'succeeded' || status === 'failed' || status === 'cancelled';
}

/** Each queue, with the service that takes its jobs. */
export const QUEUE_SERVICE = { sync: 'registry-worker', generate: 'agent-worker' } as const;
export type QueueName = keyof typeof QUEUE_SERVICE;
export const QUEUE_OF: Record<ServiceJobKind, QueueName> = { sync: 'sync', generate: 'generate', edit: 'generate' };

export const syncResultSchema = z.object({
  success: z.boolean(),
  widgetCount: z.number(),
  version: z.string(),
  fetchedAt: z.string(),
  error: z.string().optional(),
  ...registryIntakeSchema.partial().shape,
});
export type SyncResult = z.infer<typeof syncResultSchema>;

export interface JobInputs {
  sync: { projectId: string };
  generate: GenerateRequest;
  edit: EditRequest;
  run: RunInput;
}

export interface JobResults {
  sync: SyncResult;
  generate: GeneratedFlow & { scriptId: string; usage: Usage };
  edit: EditedFlow & { scriptId?: string; usage: Usage };
  run: RunReport;
}

export interface Progress {
  total: number;
  succeeded: number;
  failed: number;
}

export interface Job<Kind extends JobKind = JobKind> {
  id: string;
  kind: Kind;
  projectId: string;
  requestId: string;
  status: JobStatus;
  /** For a job that needs one. */
  device?: string;
  progress: Progress;
  result?: JobResults[Kind];
  error?: ErrorBody;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
}

export const errorBodySchema = z.object({ code: z.string(), message: z.string(), details: z.unknown().optional() });

export const jobSchema = z.object({
  id: z.string(),
  kind: jobKindSchema,
  projectId: z.string(),
  requestId: z.string(),
  status: jobStatusSchema,
  device: z.string().optional(),
  progress: z.object({ total: z.number(), succeeded: z.number(), failed: z.number() }),
  result: z.unknown().optional().describe("A list leaves out a run's, which is its whole report"),
  error: errorBodySchema.optional(),
  createdAt: z.string(),
  startedAt: z.string().optional(),
  finishedAt: z.string().optional(),
});

export const jobFilterSchema = pageSchema.extend({
  projectId: keySchema.optional(),
  kind: keySchema.optional(),
  status: jobStatusSchema.optional(),
  device: keySchema.optional(),
});
export type JobFilter = z.infer<typeof jobFilterSchema>;

export interface StatusEvent {
  type: JobStatus | 'progress';
  jobId: string;
  requestId: string;
  at: string;
  message?: string;
  error?: ErrorBody;
}

export type JobEvent = StatusEvent | (RunEvent & Pick<StatusEvent, 'jobId' | 'requestId'>);

export function isRunEvent(event: JobEvent): event is Exclude<JobEvent, StatusEvent> {
  return 'flow' in event;
}

export const scriptSchema = z.object({
  id: z.string(),
  projectId: z.string(),
  name: z.string(),
  code: z.string(),
  testCaseId: z.string().nullable(),
  version: z.number(),
  framework: z.string(),
  language: z.string(),
  generatedBy: z.string(),
  engine: z.string(),
  jobId: z.string(),
  createdAt: z.string(),
});
export type Script = z.infer<typeof scriptSchema>;
