import { z } from 'zod';
import { type Kept, standingSchema } from './standing.ts';
import type { BatchEstimate, BatchInput, BatchRequest, BatchResult } from './batches.ts';
import type { ErrorBody } from './errors.ts';
import { type EditedFlow, type GeneratedFlow, keySchema, type Usage, verdictSchema } from './flows.ts';
import type { Diagnosis } from './healing.ts';
import type { HealInput, HealRecord } from './heals.ts';
import { registryIntakeSchema } from './registries.ts';
import { type EditRequest, type GenerateRequest, pageSchema } from './requests.ts';
import type { RunEvent } from './run-reports.ts';
import type { AppInput, RunInput, RunResult } from './runs.ts';
import type { WorkbenchInput, WorkbenchResult } from './workbench.ts';

export const jobKindSchema = z.enum([
  'sync',
  'generate',
  'edit',
  'run',
  'diagnose',
  'heal',
  'session',
  'batch',
  'estimate',
  'workbench',
]);
export type JobKind = z.infer<typeof jobKindSchema>;
/** These go to the queue of their device. */
export type DeviceJobKind = Extract<JobKind, 'run' | 'session'>;
export type ServiceJobKind = Exclude<JobKind, DeviceJobKind>;

export const jobStatusSchema = z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']);
export type JobStatus = z.infer<typeof jobStatusSchema>;
export type FinalStatus = Exclude<JobStatus, 'queued' | 'running'>;

export function isFinal(status: string): status is FinalStatus {
  return status === 'succeeded' || status === 'failed' || status === 'cancelled';
}

/** Each queue, with the service that takes its jobs. Those on `live` wait for devices, and must hold up no others. */
export const QUEUE_SERVICE = { sync: 'registry-worker', generate: 'agent-worker', live: 'agent-worker' } as const;
export type QueueName = keyof typeof QUEUE_SERVICE;
export const QUEUE_OF: Record<ServiceJobKind, QueueName> = {
  sync: 'sync',
  generate: 'generate',
  edit: 'generate',
  diagnose: 'live',
  heal: 'live',
  workbench: 'live',
  // Whoever serves this queue also serves those of batches and their cases.
  batch: 'generate',
  estimate: 'generate',
};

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
  /** `origin` is the first wording of a case that was reworded, by which its script is found if it has no id. */
  /** `follows` is a script of the flow that it rewords. `askedAt` is when the job that it tries again was sent. */
  generate: Omit<GenerateRequest, 'env'> & { envHash?: string; follows?: string; askedAt?: string };
  edit: EditRequest;
  run: RunInput;
  diagnose: RunInput;
  heal: HealInput;
  batch: BatchInput;
  estimate: BatchRequest;
  workbench: WorkbenchInput;
  /** Keeps an app open for the commands of its parent. */
  session: AppInput & { appId: string };
}

export interface JobResults {
  sync: SyncResult;
  generate: GeneratedFlow & { scriptId: string; kept?: Kept; offer?: GeneratedFlow; usage: Usage };
  edit: EditedFlow & { scriptId?: string; usage: Usage };
  run: RunResult;
  diagnose: Diagnosis;
  heal: HealRecord;
  batch: BatchResult;
  estimate: BatchEstimate;
  workbench: WorkbenchResult;
  session: { turns: number };
}

export interface Progress {
  total: number;
  succeeded: number;
  failed: number;
  /** Of the flows that succeeded, those that did so only at a retry. Absent if there are none. */
  flaky?: number;
}

export interface Job<Kind extends JobKind = JobKind> {
  id: string;
  kind: Kind;
  projectId: string;
  requestId: string;
  status: JobStatus;
  /** For a job that needs one. */
  device?: string;
  /** For a run or a session that is a part of another job. */
  parentId?: string;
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
  parentId: z.string().optional().describe('The job that this run or session is a part of'),
  progress: z.object({ total: z.number(), succeeded: z.number(), failed: z.number(), flaky: z.number().optional() }),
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
  parentId: keySchema.optional().describe('Lists the parts of a job. Without it or "device", parts are left out'),
});
export type JobFilter = z.infer<typeof jobFilterSchema>;

export interface StatusEvent {
  type: JobStatus | 'progress';
  jobId: string;
  requestId: string;
  at: string;
  message?: string;
  /** The counts of a batch. */
  progress?: Progress;
  /** The part of the job that the event is about. */
  childId?: string;
  error?: ErrorBody;
}

/** What a handler tells of its work. */
export type WorkEvent = (RunEvent | { type: 'progress'; message: string; at: string; progress?: Progress }) &
  Pick<StatusEvent, 'childId'>;

export type JobEvent = StatusEvent | (RunEvent & Pick<StatusEvent, 'jobId' | 'requestId' | 'childId'>);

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

export const judgedScriptSchema = scriptSchema.extend({ verdict: verdictSchema, standing: standingSchema });
export type JudgedScript = z.infer<typeof judgedScriptSchema>;
