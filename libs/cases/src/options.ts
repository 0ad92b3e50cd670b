import { z } from 'zod';

export const FIELDS = [
  'id',
  'title',
  'preconditions',
  'number',
  'steps',
  'data',
  'expected',
  'tags',
  'section',
  'priority',
] as const;
export type Field = (typeof FIELDS)[number];

export const readOptionsSchema = z.object({
  columns: z
    .partialRecord(z.enum(FIELDS), z.string().max(255))
    .optional()
    .describe("For each field, its column's header or letter. An empty text leaves the field out."),
  sheet: z.string().min(1).max(255).optional().describe("Read only this of a workbook's sheets"),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;
