import { z } from 'zod';
import { inspectionSchema } from './inspection.ts';
import { VERDICTS } from './verdicts.ts';

export const MAX_FLOW_CHARS = 1_000_000;
export const MAX_STEPS = 500;
export const MAX_TAGS = 100;
export const MAX_STEP_CHARS = 5_000;
export const MAX_DESCRIPTION_CHARS = 20_000;

/** A name that is stored and looked up. PostgreSQL's text type cannot hold a NUL. */
export const keySchema = z
  .string()
  .min(1)
  .max(255)
  .regex(/^[^\x00-\x1f]*$/, 'must not hold control characters');

export const engineNameSchema = z.enum(['claude', 'rules']).describe('claude needs a key, and is then the default');
export type EngineName = z.infer<typeof engineNameSchema>;

export const testStepSchema = z.object({
  order: z.number(),
  action: z.string().max(MAX_STEP_CHARS),
  expected: z.string().max(MAX_STEP_CHARS),
});
export type TestStep = z.infer<typeof testStepSchema>;

export const testCaseSchema = z.object({
  id: keySchema.or(z.literal('')).optional(),
  title: z.string().min(1).max(MAX_STEP_CHARS),
  preconditions: z.string().max(MAX_STEP_CHARS).optional(),
  steps: z.array(testStepSchema).min(1).max(MAX_STEPS),
  tags: z.array(keySchema).max(MAX_TAGS).optional().describe('Labels, section and priority, as the team wrote them'),
  knownAs: z
    .string()
    .max(2 * MAX_STEP_CHARS)
    .optional()
    .describe('Set by the suite, where its amendments are not under its id or title'),
});
export type TestCase = z.infer<typeof testCaseSchema>;

export const usageSchema = z.object({
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheCreationTokens: z.number(),
  costUsd: z.number(),
  costInr: z.number(),
  model: z.string(),
  durationMs: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

/** One request to the model, answered or not. */
export interface ModelCall {
  /** Digest of the request. A job that is delivered again finds its earlier answer by it. */
  digest: string;
  operation: string;
  usage: Usage;
  success: boolean;
  reply?: string;
  error?: string;
}

export interface ModelCallLog {
  findReply(digest: string): Promise<{ reply: string; usage: Usage } | undefined>;
  record(call: ModelCall): Promise<void>;
}

export const unprovenCauseSchema = z
  .object({
    kind: z.enum(['action', 'expected', 'precondition', 'step-file', 'variable', 'never-touch', 'replay', 'untried']),
    name: z.string().optional().describe('The file, the variable or the entry of "neverTouch"'),
  })
  .describe('What holds it up. "untried": only something before it');
export type UnprovenCause = z.infer<typeof unprovenCauseSchema>;

export const unresolvedStepSchema = z.object({
  order: z.number(),
  text: z.string(),
  reason: z.string(),
  cause: unprovenCauseSchema.optional(),
});
export type UnresolvedStep = z.infer<typeof unresolvedStepSchema>;

export const verdictSchema = z
  .enum(VERDICTS)
  .describe(
    'verified: proved on the live app. mismatch: the app contradicts the case. unproven: something could not be done or checked. draft: this text was not tried on the app, and nothing in it is unresolved',
  );
export type Verdict = z.infer<typeof verdictSchema>;

export const generatedFlowSchema = z.object({
  caseId: z.string().optional(),
  name: z.string().describe('File name'),
  yaml: z.string(),
  appId: z.string(),
  commands: z.array(z.string()).describe('Distinct command names, in order of first use'),
  warnings: z.array(z.string()).describe('First one for each of "mismatches" and "unresolved", then the others'),
  verdict: verdictSchema,
  mismatches: z
    .array(unresolvedStepSchema)
    .describe(
      "Where the app contradicts the case, with the evidence as the reason. The flow holds the case's assertion",
    ),
  unresolved: z
    .array(unresolvedStepSchema)
    .describe('What is unproven: steps, expected results, and preconditions as order 0. The flow fails for each'),
  steps: z
    .array(
      testStepSchema.extend({
        yaml: z.string(),
        verdict: verdictSchema,
        reason: z.string().optional().describe('Why it is unproven, or the evidence of a mismatch'),
        screen: inspectionSchema.optional().describe('With the app in view: the screen on which it fell short'),
        waived: z
          .literal(true)
          .optional()
          .describe(
            'Its expected result is not checked, or not all of it: a person waived it, or turned assertions off',
          ),
        amended: z.literal(true).optional().describe('In the workbench, it was reworded, recorded or given checks'),
        verified: z
          .boolean()
          .optional()
          .describe('With the app in view: it was performed, and its expected result held'),
      }),
    )
    .describe('Each step with the commands that it became'),
  variables: z.array(z.string()).describe('Values to pass with -e NAME=value'),
  files: z.record(z.string(), z.string()).optional().describe('The files of the step book that it calls, by path'),
  engine: engineNameSchema,
  verified: z.boolean().describe('Whether the verdict is "verified"'),
  cached: z.boolean(),
});
export type GeneratedFlow = z.infer<typeof generatedFlowSchema>;

export const editedFlowSchema = z.object({
  yaml: z.string(),
  changes: z.array(z.string()),
  explanation: z.string(),
  warnings: z.array(z.string()),
  unresolved: z.array(unresolvedStepSchema).describe('Parts of the instruction that were not carried out'),
  merged: z.boolean().optional().describe('The flow was saved meanwhile, and "yaml" holds both edits'),
  engine: engineNameSchema,
});
export type EditedFlow = z.infer<typeof editedFlowSchema>;
