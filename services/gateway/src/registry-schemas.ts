import { changeSummarySchema } from '@maestrosmith/contracts';
import { sourceScreenSchema } from '@maestrosmith/registry';
import { z } from 'zod';

export const widgetSchema = z.object({
  eventName: z.string(),
  file: z.string(),
  line: z.number().optional(),
  kind: z.string().optional(),
  label: z.string().optional(),
  hint: z.string().optional(),
  screen: z.string().optional(),
  pattern: z.string().optional(),
  reachesSemantics: z.boolean().optional(),
});

export const registryFileSchema = z.object({
  appId: z.string(),
  version: z.string(),
  generated: z.string().optional(),
  widgetCount: z.number(),
  widgets: z.array(widgetSchema),
  screens: z.array(sourceScreenSchema).optional(),
});

const agreementSchema = z.enum(['same', 'different', 'unknown']);
const pairSchema = z.object({ from: widgetSchema, to: widgetSchema });
const evidenceSchema = z.object({
  name: z.enum(['same-words', 'respelt', 'screen-prefix', 'different']),
  label: agreementSchema,
  kind: agreementSchema,
  screen: agreementSchema,
  file: agreementSchema,
  linesApart: z.number().optional(),
});

export const diffSchema = z.object({
  summary: changeSummarySchema,
  added: z.array(widgetSchema),
  removed: z.array(widgetSchema),
  moved: z.array(pairSchema),
  renamed: z.array(pairSchema.extend({ evidence: evidenceSchema })),
  relabelled: z.array(pairSchema).describe('Also among the moved, or counted as unchanged'),
});
