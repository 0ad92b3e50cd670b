import { z } from 'zod';

const placeSchema = z.object({ file: z.string(), line: z.number() });
export type FlowPlace = z.infer<typeof placeSchema>;

/** One selector that a registry change takes its widget from. */
export const breakSchema = placeSchema.extend({
  via: z.array(placeSchema).describe('The calls that lead from the flow to this file, outermost first'),
  hook: z.enum(['onFlowStart', 'onFlowComplete']).optional(),
  command: z.string(),
  key: z.enum(['id', 'text']),
  selector: z.string().describe('With the constants of env filled in'),
  definedAt: placeSchema.optional().describe('The env entry that gives the selector'),
  ids: z.array(z.string()),
  cause: z.enum(['removed', 'renamed', 'unreachable', 'relabelled']),
  effect: z.enum(['fails', 'cannot-fail', 'skipped', 'never-true', 'always-true']),
  mended: z.boolean().describe('Whether the diff puts it right'),
  message: z.string(),
});
export type Break = z.infer<typeof breakSchema>;

export const affectedFlowSchema = z.object({
  file: z.string(),
  ids: z.array(z.string()),
  subflow: z.boolean().describe('Whether another flow includes it'),
  mended: z.boolean().describe('Whether the diff puts all of it right'),
  breaks: z.array(breakSchema),
});
export type AffectedFlow = z.infer<typeof affectedFlowSchema>;

export const impactSchema = z.object({
  flowCount: z.number(),
  affected: z.array(affectedFlowSchema),
  renames: z.array(z.object({ from: z.string(), to: z.string() })).describe('The plain ones, used by a flow or not'),
  diff: z.string(),
  warnings: z.array(z.string()).describe('What is in doubt, or could not be checked'),
});
export type Impact = z.infer<typeof impactSchema>;

const scriptRef = { scriptId: z.string(), testCaseId: z.string().nullable() };

export const scriptImpactSchema = impactSchema.extend({ affected: z.array(affectedFlowSchema.extend(scriptRef)) });
export type ScriptImpact = z.infer<typeof scriptImpactSchema>;

export const appliedImpactSchema = scriptImpactSchema.extend({
  stored: z.array(
    z.object({ file: z.string(), scriptId: z.string(), previousScriptId: z.string(), version: z.number() }),
  ),
  skipped: z
    .array(z.object({ file: z.string(), scriptId: z.string() }))
    .describe('Those that were saved anew meanwhile'),
});
export type AppliedImpact = z.infer<typeof appliedImpactSchema>;

/** What a sync or an upload says of the project's scripts. */
export const impactSummarySchema = z.object({
  affectedCount: z.number(),
  affected: z
    .array(affectedFlowSchema.pick({ file: true, ids: true, mended: true }).extend(scriptRef))
    .describe('The first 500. GET /api/maestro/impact has all, with their lines'),
  renames: impactSchema.shape.renames,
});
export type ImpactSummary = z.infer<typeof impactSummarySchema>;

export const coverageSchema = z.object({
  flowCount: z.number(),
  widgetCount: z.number(),
  touchedCount: z.number(),
  untouchedWidgets: z.array(
    z.object({
      eventName: z.string(),
      file: z.string(),
      line: z.number().optional(),
      screen: z.string().optional(),
      label: z.string().optional(),
    }),
  ),
  untouchedScreens: z.array(z.string()),
  screens: z
    .array(z.object({ screen: z.string(), widgetCount: z.number(), touchedCount: z.number() }))
    .describe('A file stands for the screen where the registry names none'),
  warnings: z.array(z.string()),
});
export type Coverage = z.infer<typeof coverageSchema>;
