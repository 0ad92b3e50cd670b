import { z } from 'zod';
import { keySchema, MAX_FLOW_CHARS } from './flows.ts';
import type { Diagnosis } from './healing.ts';
import { flowFilesSchema, MAX_FLOW_FILES, projectRefSchema } from './requests.ts';
import type { FlowReport, RunReport } from './run-reports.ts';
import { appSchema } from './targets.ts';

export const MAX_RUN_REQUEST_BYTES = 32 * 1024 * 1024;

export const MAX_RUN_RETRIES = 10;
export const MAX_PARALLEL_FLOWS = 64;

const names = z.array(keySchema).max(MAX_FLOW_FILES);

export const retriesSchema = z
  .int()
  .min(0)
  .max(MAX_RUN_RETRIES)
  .optional()
  .describe('How often a failed flow is run again, from a clean start. One that then passes is flaky');

export const executorSchema = z.enum(['builtin', 'maestro']);

const sentFilesSchema = z
  .record(keySchema, z.union([z.string(), z.object({ base64: z.base64() })], 'must be text, or {"base64": "..."}'))
  .refine((files) => Object.keys(files).length <= MAX_FLOW_FILES, `must not be more than ${MAX_FLOW_FILES}`);
export type SentFiles = z.infer<typeof sentFilesSchema>;

export const runRequestSchema = projectRefSchema
  .extend({
    yaml: z.string().min(1).max(MAX_FLOW_CHARS).optional().describe('The text of one flow'),
    scriptId: keySchema.optional().describe('A stored script of this project'),
    patrolTest: keySchema.optional().describe('A name from /api/maestro/tests'),
    paths: names.min(1).optional().describe('Flows and workspace folders among the files'),
    path: flowFilesSchema.shape.path.unwrap().optional().describe('The place of "yaml" or the script among the files'),
    files: sentFilesSchema.default({}).describe('Flows, scripts and media, by path. A flow can refer to no others'),
    root: keySchema.default('.').describe('The report names files relative to this folder'),
    target: appSchema.shape.target,
    env: appSchema.shape.env.default({}),
    secrets: appSchema.shape.secrets.default([]),
    lostTaps: z
      .enum(['repeat', 'report', 'ignore'])
      .optional()
      .describe('What to do about a tap that changed nothing. By default a safe one is repeated'),
    invalidFlows: z.enum(['refuse', 'fail']).default('refuse').describe('"fail" runs the valid flows all the same'),
    executor: executorSchema.default('builtin').describe('"maestro" needs MAESTROSMITH_MAESTRO_CLI on the runner'),
    viewport: appSchema.shape.viewport,
    probe: z.boolean().optional().describe('After a failure, waits and scrolls for what was missing, for a diagnosis'),
    includeTags: names.optional().describe("Only a folder's flows that have one of these"),
    excludeTags: names.optional().describe('Leaves out those that have one of these'),
    only: names
      .min(1)
      .optional()
      .describe('Of the flows, only these, as the report names them, and those in one order with them'),
    retries: retriesSchema,
    parallel: z
      .int()
      .min(1)
      .max(MAX_PARALLEL_FLOWS)
      .optional()
      .describe('The most flows side by side. By default, one for each browser of the runners'),
  })
  .refine(
    ({ yaml, scriptId, paths, patrolTest }) =>
      [yaml, scriptId, paths, patrolTest].filter((given) => given !== undefined).length === 1,
    'Send exactly one of "yaml", "scriptId", "paths" and "patrolTest"',
  )
  .refine(
    ({ patrolTest, retries }) => patrolTest === undefined || !retries,
    '"retries" is for flows, not Patrol tests',
  );
export type RunOrder = z.infer<typeof runRequestSchema>;
export type RunOrderBody = z.input<typeof runRequestSchema>;

/** A run as it is recorded: every flow is among `files`, and the values of `env` are kept apart, encrypted. */
export interface RunInput extends Omit<RunOrder, 'projectId' | 'yaml' | 'path' | 'paths' | 'env'> {
  paths: string[];
  /** A keyed hash, by which a repeated request is told from another. */
  envHash: string;
  /** Of a heal, and of the runs that it makes. */
  neverTouch?: string[];
  /** Of a part of a run that is spread over runners. `first`: it has to end before any other part starts. */
  share?: { first: boolean; flows: Pick<FlowReport, 'file' | 'name' | 'tags' | 'properties'>[] };
}

export interface RunResult extends RunReport {
  /** Of a Patrol test: one for each failed flow. Only its runner has the source to make them. */
  diagnoses?: Diagnosis[];
}

/** What the parts of a job need of it to reach its app. */
export type AppInput = Pick<RunInput, 'target' | 'secrets' | 'viewport' | 'lostTaps' | 'executor' | 'envHash'>;

export const listedTestSchema = z.object({ name: z.string(), kind: z.literal('patrol'), tags: z.array(z.string()) });
export type ListedTest = z.infer<typeof listedTestSchema>;

/** What one runner says of one of its devices, for as long as it has it. */
export interface DeviceOffer {
  id: string;
  platform: string;
  name: string;
  /** The runner's host and process. */
  runner: string;
  slots: number;
  executors: z.infer<typeof executorSchema>[];
  allowed: { origins: string[]; loopback: boolean };
  /** Only where the offer is of the runner's Flutter project, whose queue takes its Patrol tests for the web. */
  tests?: ListedTest[];
}

export const deviceSchema = z.object({
  id: z.string(),
  platform: z.string(),
  name: z.string(),
  runners: z.array(z.string()),
  executors: z.array(executorSchema),
  slots: z.number().describe('How many jobs it takes side by side'),
  running: z.number(),
  queued: z.number(),
});
export type Device = z.infer<typeof deviceSchema>;

export const storedArtifactSchema = z.object({ name: z.string(), contentType: z.string(), size: z.number() });
export type StoredArtifact = z.infer<typeof storedArtifactSchema>;
