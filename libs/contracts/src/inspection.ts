import { z } from 'zod';

export const listedElementSchema = z.object({
  number: z.number().describe('From 1, as on the screenshot'),
  role: z.string().describe('button, field, toggle, dropdown, slider, tab, title or text'),
  name: z.string().optional().describe("Its own label, or else its caption's or its icon's"),
  icon: z.string().optional().describe("The glyph's name in the app's icon font"),
  id: z.string().optional(),
  value: z.string().optional().describe("A field's text where that is known, a dropdown's choice, a slider's place"),
  row: z.string().optional().describe('The text of its row, for a control that its name does not single out'),
  states: z.array(z.enum(['disabled', 'checked', 'unchecked', 'selected', 'focused'])).optional(),
  box: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  selector: z.record(z.string(), z.unknown()).describe('Finds it and no other, as the argument of tapOn'),
  portable: z.literal(false).optional().describe("Maestro's own driver could not use the selector"),
});
export type ListedElement = z.infer<typeof listedElementSchema>;

/** A screen as a tester sees it. */
export const inspectionSchema = z.object({
  elements: z.array(listedElementSchema),
  screenshot: z.string().optional().describe('A PNG with each element numbered: a file, or an artifact of a job'),
});
export type Inspection = z.infer<typeof inspectionSchema>;
