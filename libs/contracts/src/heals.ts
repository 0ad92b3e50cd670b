import { z } from 'zod';
import { engineNameSchema, keySchema, usageSchema } from './flows.ts';
import type { HealResult } from './healing.ts';
import { projectRefSchema } from './requests.ts';
import { type RunInput, runRequestSchema } from './runs.ts';
import { appSchema } from './targets.ts';

const { yaml, scriptId, files, root, lostTaps } = runRequestSchema.shape;

export const healRequestSchema = projectRefSchema
  .extend({
    yaml,
    scriptId,
    runId: keySchema.optional().describe('A failed run of this project. Its files, target and variables are used'),
    path: keySchema
      .optional()
      .describe('The flow among the files, or the place of "yaml" or the script. With "runId", as its report names it'),
    files,
    root,
    testFolders: z.array(keySchema).max(100).default([]).describe("Folders that may change besides the flow's own"),
    ...appSchema.shape,
    target: appSchema.shape.target.optional().describe('Required without "runId"'),
    lostTaps,
    engine: engineNameSchema.optional(),
  })
  .refine((order) => {
    const sources = [order.yaml, order.scriptId, order.runId].filter((given) => given !== undefined).length;
    return sources === 1 || (sources === 0 && order.path !== undefined);
  }, 'Send exactly one of "yaml", "scriptId" and "runId", or else "files" with the "path" of the flow')
  .refine(({ runId, target }) => runId !== undefined || target !== undefined, {
    path: ['target'],
    message: 'is required without "runId"',
  });
export type HealOrder = z.infer<typeof healRequestSchema>;
export type HealOrderBody = z.input<typeof healRequestSchema>;

/** A heal as it is recorded. `paths` holds its one flow. */
export type HealInput = RunInput & Pick<HealOrder, 'engine' | 'testFolders' | 'runId'>;

export const approvalRequestSchema = z.object({ approval: keySchema.describe("As the heal's result gives it") });

const reviewSchema = z.enum(['pending', 'approved', 'rejected']);

export interface HealRecord extends HealResult {
  /** With the verdict `healed`. */
  review?: z.infer<typeof reviewSchema>;
  /** The stored script that was diffed, and the version that the approval added. */
  scriptId?: string;
  healedScriptId?: string;
}

export const diagnosisSchema = z.object({
  cause: z.string(),
  step: z
    .object({
      step: z.number(),
      depth: z.number(),
      command: z.string(),
      description: z.string(),
      file: z.string(),
      line: z.number().optional(),
    })
    .nullable(),
  summary: z.string(),
  evidence: z.array(z.string()),
  elements: z.array(z.unknown()).describe('Those that matched, or nearly did'),
  screenshot: z.string().optional().describe("The name of one of the job's artifacts"),
  tree: z.string().optional(),
  logs: z.array(z.object({ atMs: z.number(), source: z.string(), level: z.string(), text: z.string() })),
});

export const healRecordSchema = z.object({
  verdict: z.enum(['passed', 'healed', 'app_bug', 'unresolved']),
  diff: z.string(),
  applied: z.boolean(),
  attempts: z.number(),
  explanation: z.string(),
  changes: z.array(z.object({ file: z.string(), before: z.string(), after: z.string() })),
  approval: z.string().optional(),
  diagnosis: diagnosisSchema.optional(),
  refused: z.array(z.string()),
  rechecked: z.array(z.string()),
  regressions: z.array(z.string()),
  bugReport: z.string().optional(),
  engine: engineNameSchema,
  usage: usageSchema,
  review: reviewSchema.optional(),
  scriptId: z.string().optional().describe('The stored script that was diffed'),
  healedScriptId: z.string().optional().describe('The version that the approval added'),
});
