import { z } from 'zod';
import { generatedFlowSchema, keySchema, MAX_FLOW_CHARS, testCaseSchema, verdictSchema } from './flows.ts';
import { jobSchema, judgedScriptSchema, scriptSchema } from './jobs.ts';
import {
  generateRequestSchema,
  gitlabSourceSchema,
  MAX_FLOW_FILES,
  pageSchema,
  projectConfigSchema,
  projectRefSchema,
} from './requests.ts';
import { retriesSchema } from './runs.ts';
import { standingSchema } from './standing.ts';
import { flowNameSchema } from './suites.ts';
import { appSchema, targetSchema } from './targets.ts';

export const sessionSchema = z.object({
  version: z.string(),
  devMode: z.boolean().describe('Whether the Test Runner chat is on'),
  projectId: z.string().optional().describe('The only project that this key reaches'),
  readOnly: z.boolean(),
  routes: z.array(z.string()).describe('Those under /api that it may call, such as "POST /maestro/sync"'),
});
export type Session = z.infer<typeof sessionSchema>;

export const projectSettingsSchema = z.object({
  enabled: z.boolean(),
  defaultAppId: z.string().optional(),
  gitlab: gitlabSourceSchema.optional().describe('Without the token'),
  hasWebhook: z.boolean(),
});
export type ProjectSettings = z.infer<typeof projectSettingsSchema>;

export const configChangeSchema = projectRefSchema.extend({
  config: z
    .object({
      enabled: projectConfigSchema.shape.enabled,
      defaultAppId: projectConfigSchema.shape.defaultAppId.nullable(),
      gitlab: projectConfigSchema.shape.gitlab.partial({ accessToken: true }).nullable(),
    })
    .partial(),
});

const searchSchema = z
  .string()
  .max(255)
  .regex(/^[^\0]*$/, 'must not hold a NUL')
  .default('')
  .describe('Part of a name or of a test case id, in any case');

export const flowFilterSchema = pageSchema.extend({
  ...projectRefSchema.shape,
  query: searchSchema,
  removed: z.stringbool().optional().describe('Lists those that were removed, in place of the suite'),
});
export type FlowFilter = z.infer<typeof flowFilterSchema>;

const outcomeSchema = z.object({ jobId: z.string(), status: z.enum(['passed', 'flaky', 'failed']), at: z.string() });
export type FlowOutcome = z.infer<typeof outcomeSchema>;

export const scriptVersionSchema = scriptSchema.pick({ id: true, version: true, engine: true, createdAt: true });
export type ScriptVersion = z.infer<typeof scriptVersionSchema>;

export const listedFlowSchema = scriptVersionSchema.extend({
  name: z.string(),
  testCaseId: z.string().nullable(),
  verdict: verdictSchema,
  standing: standingSchema,
  removed: z.boolean(),
  unresolved: z.number().describe('How many things in it are unproven, and fail when run'),
  lastRun: outcomeSchema.optional().describe('Of this very text'),
});
export type ListedFlow = z.infer<typeof listedFlowSchema>;

export const flowDetailSchema = judgedScriptSchema.extend({
  removed: z.boolean(),
  steps: generatedFlowSchema.shape.steps,
  versions: z.array(scriptVersionSchema).describe('Newest first'),
  runs: z.array(outcomeSchema).describe('The latest runs of this very text, newest first'),
  notes: generatedFlowSchema.pick({ warnings: true, mismatches: true, unresolved: true }).describe('Of this very text'),
});
export type FlowDetail = z.infer<typeof flowDetailSchema>;

export const newVersionSchema = z.object({
  code: z
    .string()
    .min(1)
    .max(MAX_FLOW_CHARS)
    .regex(/^[^\0]*$/, 'must not hold a NUL'),
});

export const newScriptSchema = projectRefSchema.extend({
  name: flowNameSchema,
  ...newVersionSchema.shape,
});

export const flowChoiceSchema = projectRefSchema.extend({
  scriptIds: z.array(keySchema).min(1).max(MAX_FLOW_FILES).optional().describe('By default, all that match "query"'),
  query: searchSchema,
});
export type FlowChoice = z.infer<typeof flowChoiceSchema>;

export const flowsRunSchema = flowChoiceSchema
  .extend({
    like: keySchema
      .optional()
      .describe(
        'A run or a heal of this project, whose target is used. Without "env" its variables are too, for the same flows alone',
      ),
    target: targetSchema.optional(),
    env: appSchema.shape.env,
    retries: retriesSchema,
  })
  .refine(({ like, target }) => (like === undefined) !== (target === undefined), 'Send either "target" or "like"');
export type FlowsRun = z.infer<typeof flowsRunSchema>;

export const jobSummarySchema = jobSchema
  .omit({ result: true })
  .partial({ progress: true })
  .extend({
    title: z.string().describe('What the job is about: its case, flow or instruction'),
    outcome: z
      .string()
      .optional()
      .describe(
        "A generated flow's verdict, a heal's review or verdict, a diagnosis's cause, or an edit's \"unresolved\"",
      ),
    target: targetSchema.optional(),
  });
export type JobSummary = z.infer<typeof jobSummarySchema>;

export const jobOriginSchema = jobSummarySchema.pick({ title: true, target: true }).extend({
  runId: z.string().optional().describe('The run that a heal is of'),
  retryId: z.string().optional().describe('The job that first tried this one again'),
  source: testCaseSchema.or(z.string()).optional().describe('The case or description of a generated flow'),
  options: generateRequestSchema.shape.options.optional().describe('What it was generated with'),
  patrol: z.boolean(),
  scripts: z.array(z.object({ file: z.string(), scriptId: z.string() })).describe('Its files that are stored scripts'),
});
export type JobOrigin = z.infer<typeof jobOriginSchema>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const statisticsFilterSchema = projectRefSchema.extend({
  days: z.coerce.number().int().min(1).max(90).default(14),
  timeZone: keySchema.refine(isTimeZone, 'must be a time zone, such as Asia/Kolkata').default('UTC'),
});
export type StatisticsFilter = z.infer<typeof statisticsFilterSchema>;

const daySchema = z.object({
  day: z.string(),
  passed: z.number().describe('Flows, not jobs'),
  failed: z.number(),
  modelCalls: z.number(),
  costUsd: z.number(),
});
export type DayFigures = z.infer<typeof daySchema>;

const flakyFlowSchema = z.object({
  file: z.string(),
  passed: z.number(),
  failed: z.number(),
  flips: z.number().describe('How often its result changed, with the same text on the same target'),
  lastFailureId: z.string(),
});
export type FlakyFlow = z.infer<typeof flakyFlowSchema>;

export const statisticsSchema = z.object({
  days: z.array(daySchema),
  flaky: z.array(flakyFlowSchema).describe('Those whose result changed at least twice, or that passed only at a retry'),
});
export type Statistics = z.infer<typeof statisticsSchema>;

export const queueStateSchema = z.object({
  name: z.string(),
  label: z.string(),
  service: z.string(),
  workers: z.number().describe('The living ones'),
  paused: z.boolean(),
  waiting: z.number(),
  active: z.number(),
});
export type QueueState = z.infer<typeof queueStateSchema>;
