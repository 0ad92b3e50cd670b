// What each command of a flow touched, saw and caused. That of a passing run is kept, for later runs to be compared with.
import { z } from 'zod';

export const FLOW_RECORD_VERSION = 1;

const textSchema = z.string();
const indexSchema = z.int().nonnegative();

const recordedElementSchema = z.strictObject({
  role: z.enum(['field', 'toggle', 'dropdown', 'tab', 'button', 'title', 'text']),
  names: z.array(textSchema).describe('The best first. None for a bare icon'),
  id: textSchema.optional(),
  icon: textSchema.optional().describe('Read only for the target of a tap, and on the screen of a failure'),
  value: textSchema.optional().describe('Of a field, a dropdown or a slider. Never of a password field'),
  states: z.array(z.enum(['disabled', 'checked', 'unchecked', 'selected'])).optional(),
  box: z.strictObject({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
});
export type RecordedElement = z.infer<typeof recordedElementSchema>;

const recordedTargetSchema = recordedElementSchema.extend({
  row: textSchema.optional().describe('The first line of its card or row'),
  neighbours: z
    .partialRecord(z.enum(['above', 'below', 'left', 'right']), textSchema)
    .describe('The name, or else the id, of the nearest element on each side that has one'),
});
export type RecordedTarget = z.infer<typeof recordedTargetSchema>;

const recordedScreenSchema = z.strictObject({
  title: textSchema.optional(),
  route: textSchema.optional().describe("The path and fragment of a page's address, without its query"),
  popup: z.literal(true).optional().describe('A dialog, drawer or menu is open'),
  width: z.number(),
  height: z.number(),
  elements: z.array(recordedElementSchema),
});
export type RecordedScreen = z.infer<typeof recordedScreenSchema>;

const appRequestSchema = z.strictObject({
  method: textSchema,
  url: textSchema.describe("Without its query. Only the path on the app's own origin, and no port on a loopback host"),
  kind: z.enum(['data', 'asset']).describe("`asset` is a font, a picture, a script or a file of the app's build"),
  outcome: z.enum(['answered', 'no_answer', 'pending']),
  status: z.int().optional().describe('With `answered`'),
});
export type AppRequest = z.infer<typeof appRequestSchema>;

const commandEffectSchema = z.strictObject({
  requests: z
    .array(appRequestSchema)
    .optional()
    .describe('Sorted, each once, without assets that loaded. Absent where the driver cannot see requests'),
  writes: z.array(textSchema).optional().describe('Places in storage, never values. Absent where it cannot see them'),
  errors: z.array(textSchema).describe('The first line of each error that the app logged or threw'),
});
export type CommandEffect = z.infer<typeof commandEffectSchema>;

const recordedCommandSchema = z.strictObject({
  key: textSchema.describe("A digest of the command's own text and of what its selector expanded to. Not unique"),
  command: textSchema,
  description: textSchema,
  target: recordedTargetSchema.optional().describe('What it touched, typed into or checked'),
  screen: indexSchema.optional().describe('The screen that it was on, among `screens`'),
  after: indexSchema.optional().describe('For an input: the last screen seen before the next input'),
  effect: commandEffectSchema.optional().describe('For an input: what the app did until the next input'),
});
export type RecordedCommand = z.infer<typeof recordedCommandSchema>;

export const flowRecordSchema = z
  .strictObject({
    version: z.literal(FLOW_RECORD_VERSION, `must be ${FLOW_RECORD_VERSION}. A later one needs a newer MaestroSmith`),
    commands: z.array(recordedCommandSchema).describe('Those that work on the app, in the order in which they ran'),
    screens: z.array(recordedScreenSchema),
  })
  .refine(
    ({ commands, screens }) =>
      commands.every(({ screen = -1, after = -1 }) => Math.max(screen, after) < screens.length),
    'a command names a screen that is not there',
  );
export type FlowRecord = z.infer<typeof flowRecordSchema>;

export interface TracedCommand extends RecordedCommand {
  /** Its number among the report's steps. */
  step: number;
  /** It failed, or was optional and failed. */
  failed?: true;
  /** The index of the same command in the last green run's record, if its text is still the same. */
  green?: number;
}

/** A run, passed or failed, in the terms of a record. */
export interface FlowTrace {
  /** A flow has a record for each platform. */
  platform: string;
  commands: TracedCommand[];
  screens: RecordedScreen[];
}
