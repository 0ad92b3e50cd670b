// What a team teaches once for all its cases: wordings, and its own knowledge of controls.
import { z } from 'zod';

const MAX_CONTROLS = 1000;

const controlNameSchema = z.string().trim().min(1).max(255);
const controlListSchema = z.array(controlNameSchema).max(MAX_CONTROLS).optional();

export const controlSettingsSchema = z.object({
  names: z
    .record(
      controlNameSchema,
      z.union([controlNameSchema, z.strictObject({ id: controlNameSchema })], 'must be a label, or {"id": "..."}'),
    )
    .refine((names) => Object.keys(names).length <= MAX_CONTROLS, `must not be more than ${MAX_CONTROLS}`)
    .optional()
    .describe("By a tester's word for a control, its label or id in the app"),
  safeControls: controlListSchema.describe('Labels or ids of controls that may be pressed without being asked for'),
  neverTouch: controlListSchema.describe('Labels or ids of controls that are not pressed, whatever a case says'),
});
export type ControlSettings = z.infer<typeof controlSettingsSchema>;
