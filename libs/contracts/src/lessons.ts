// What a team teaches once for all its cases: wordings, and its own knowledge of controls.
import { z } from 'zod';
import { amendmentsSchema } from './amendments.ts';
import { MAX_FLOW_CHARS } from './flows.ts';

const MAX_CONTROLS = 1000;
const MAX_BOOK_FILES = 2000;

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

/** Files by their paths in a workspace. No path leads out of it. */
export const workspaceFilesSchema = z
  .record(
    z
      .string()
      .max(500)
      .regex(/^[^./\\\0][^/\\\0]*(?:\/[^./\\\0][^/\\\0]*)*$/u),
    z.string().max(MAX_FLOW_CHARS),
    { error: ({ code }) => (code === 'invalid_key' ? 'must be a path such as steps/sign_in.yaml' : undefined) },
  )
  .refine((files) => Object.keys(files).length <= MAX_BOOK_FILES, `must not be more than ${MAX_BOOK_FILES}`);

export const lessonsSchema = z.strictObject({
  files: workspaceFilesSchema.optional().describe('The sub-flows of steps/, and the files that they call, by path'),
  ...controlSettingsSchema.shape,
  amendments: amendmentsSchema.optional(),
});
export type Lessons = z.infer<typeof lessonsSchema>;

/** A file, a name or a case's amendments of `own` takes the place of the project's. Nothing lifts a project's ban on a control. */
export function mergeLessons(project: Lessons = {}, own: Lessons = {}): Lessons {
  const amendments = Object.entries({ ...project.amendments, ...own.amendments }).filter(([, all]) => all.length > 0);
  return {
    files: { ...project.files, ...own.files },
    names: { ...project.names, ...own.names },
    safeControls: [...new Set([...(project.safeControls ?? []), ...(own.safeControls ?? [])])],
    neverTouch: [...new Set([...(project.neverTouch ?? []), ...(own.neverTouch ?? [])])],
    ...(amendments.length > 0 && { amendments: Object.fromEntries(amendments) }),
  };
}
