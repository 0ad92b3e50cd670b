import { z } from 'zod';

export const standingSchema = z
  .enum(['draft', 'verified', 'edited', 'healed'])
  .describe('Where its text comes from. draft: generated, and not verified. The others are replaced only on request');
export type Standing = z.infer<typeof standingSchema>;

export const keptSchema = z
  .object({
    why: z
      .enum(['edited', 'healed', 'verified', 'mismatch', 'newer', 'removed'])
      .describe('newer: a later request or edit has written it'),
    stale: z.boolean().describe('The case has changed, and the flow is of its earlier wording'),
    reason: z.string(),
  })
  .describe('The stored flow was not replaced');
export type Kept = z.infer<typeof keptSchema>;
