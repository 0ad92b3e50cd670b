import { z } from 'zod';
import { impactSummarySchema } from './impact.ts';

/** How many widgets a new registry adds, removes, moves, renames and leaves alone. */
export const changeSummarySchema = z.object({
  added: z.number(),
  removed: z.number(),
  moved: z.number(),
  renamed: z.number(),
  unchanged: z.number(),
});
export type ChangeSummary = z.infer<typeof changeSummarySchema>;

/** What a sync or an upload did to a project. */
export const registryIntakeSchema = z.object({
  versionId: z.string(),
  previousVersionId: z.string().nullable().describe('The version that was current, if any'),
  superseded: z.boolean().describe('One that began later had landed, so this version was kept but not made current'),
  changes: changeSummarySchema.optional().describe('From the previous version. Absent when superseded'),
  impact: impactSummarySchema.optional().describe('The stored scripts that those changes break'),
});
export type RegistryIntake = z.infer<typeof registryIntakeSchema>;

export const registryVersionSchema = z.object({
  id: z.string(),
  version: z.string(),
  appId: z.string(),
  widgetCount: z.number(),
  createdAt: z.string().describe('When this content was first stored'),
  current: z.boolean(),
});
export type RegistryVersion = z.infer<typeof registryVersionSchema>;
