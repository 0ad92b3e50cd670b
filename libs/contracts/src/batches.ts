import { z } from 'zod';
import { engineNameSchema, generatedFlowSchema, keySchema, type Usage } from './flows.ts';
import { lessonsSchema } from './lessons.ts';
import { pageSchema } from './requests.ts';
import { keptSchema } from './standing.ts';
import type { VerdictCounts } from './verdicts.ts';

export const MAX_BATCH_CASES = 20_000;

export const batchRequestSchema = z.object({
  projectId: keySchema,
  appId: keySchema,
  cases: z
    .array(z.unknown())
    .min(1)
    .max(MAX_BATCH_CASES)
    .describe('Test cases, as /maestro/generate takes one. A malformed case fails alone'),
  sources: z
    .array(keySchema)
    .max(MAX_BATCH_CASES)
    .optional()
    .describe('The name of the file that each case is from, or one name for all'),
  engine: engineNameSchema.optional(),
  stepBook: lessonsSchema.optional().describe("Added to the project's, for this batch"),
  includeAssertions: z.boolean().default(true),
  budgetUsd: z.number().nonnegative().optional().describe('No request to the model starts once this much is spent'),
  halfPrice: z.boolean().default(false).describe("Uses Anthropic's Message Batches, which may take a day"),
  force: z.boolean().default(false).describe('Also makes the flows again that would be cached'),
  overwrite: z.boolean().default(false).describe('Also replaces scripts that were verified, edited or healed'),
});
export type BatchRequest = z.infer<typeof batchRequestSchema>;
export type BatchOptions = Omit<BatchRequest, 'cases' | 'sources'>;

export const batchRetrySchema = z.object({
  budgetUsd: z.number().nonnegative().nullish().describe("A fresh budget. By default the first one's; null for none"),
  halfPrice: z.boolean().optional(),
  engine: engineNameSchema.optional(),
});

export type BatchRetry = z.infer<typeof batchRetrySchema>;

export interface BatchInput extends BatchOptions {
  /** The cases have rows of their own. Their digest tells a repeated request. */
  casesDigest?: string;
  retryOf?: string;
  /** For a retry: when the first batch was sent, and the Idempotency-Key that it came with. */
  askedAt?: string;
  senderKey?: string;
}

export const caseStatusSchema = z
  .enum(['pending', 'generated', 'cached', 'kept', 'failed', 'cancelled'])
  .describe('cached: nothing changed. kept: its script was not replaced. cancelled: the batch ended first');
export type CaseStatus = z.infer<typeof caseStatusSchema>;

export const caseFilterSchema = pageSchema.extend({ status: caseStatusSchema.optional() });
export type CaseFilter = z.infer<typeof caseFilterSchema>;

export const caseResultSchema = generatedFlowSchema
  .partial({
    steps: true,
    name: true,
    yaml: true,
    appId: true,
    commands: true,
    variables: true,
    engine: true,
    verdict: true,
    verified: true,
  })
  .extend({
    index: z.number().describe('Its place among the cases, from 0'),
    title: z.string(),
    status: caseStatusSchema,
    edited: z.boolean().describe('Its script was edited or healed since it was generated'),
    kept: keptSchema.optional(),
    scriptId: z.string().optional(),
    error: z.object({ code: z.string(), message: z.string() }).optional(),
  });
export type CaseResult = z.infer<typeof caseResultSchema>;

export type BatchCounts = Record<Exclude<CaseStatus, 'pending'> | 'total', number>;

export interface BatchResult extends BatchCounts {
  /** Of the cases that have a script. */
  verdicts: VerdictCounts;
  usage: Omit<Usage, 'model' | 'durationMs'> & { calls: number };
}

export const batchEstimateSchema = z.object({
  engine: engineNameSchema,
  total: z.number(),
  cached: z.number(),
  kept: z.number(),
  malformed: z.number(),
  toGenerate: z.number().describe('The cases that the tokens and costs are for'),
  inputTokens: z.number(),
  outputTokens: z.number(),
  costUsd: z.number(),
  halfPriceUsd: z.number(),
  warnings: z.array(z.string()),
});
export type BatchEstimate = z.infer<typeof batchEstimateSchema>;
