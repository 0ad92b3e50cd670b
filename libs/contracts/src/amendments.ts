// What a person has said of one case's steps in the workbench. It is played and proved again at each verification.
import { z } from 'zod';
import { MAX_STEP_CHARS, MAX_STEPS } from './flows.ts';

const MAX_DEEDS = 200;

const textSchema = z.string().max(MAX_STEP_CHARS);
export const directionSchema = z.enum(['up', 'down', 'left', 'right']);
export const pickedStateSchema = z.enum(['enabled', 'disabled', 'checked', 'unchecked', 'selected', 'empty']);
export const pressedKeySchema = z.enum(['Enter', 'Backspace', 'Tab']);

const pointedSchema = z.strictObject({
  role: textSchema,
  name: textSchema.optional(),
  row: textSchema.optional(),
  selector: z.record(z.string(), z.unknown()),
});
export type Pointed = z.infer<typeof pointedSchema>;

const stays = z.boolean().optional().describe('It held before the step too, and is to stay so');

/** The things that can be done to the app or asserted of it. `element` is the schema by which one is meant. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- The schemas are their own type.
export function deedsBy<Element extends z.ZodType>(element: Element) {
  return [
    z.strictObject({ kind: z.literal('tap'), element, gesture: z.enum(['double', 'long']).optional() }),
    z.strictObject({
      kind: z.literal('type'),
      element,
      text: textSchema.describe('Takes the place of what the field holds. "${NAME}" types that variable'),
    }),
    z.strictObject({ kind: z.literal('swipe'), element: element.optional(), direction: directionSchema }),
    z.strictObject({ kind: z.literal('scroll'), direction: directionSchema }),
    z.strictObject({ kind: z.literal('pressKey'), key: pressedKeySchema }),
    z.strictObject({ kind: z.literal('back') }),
    z.strictObject({
      kind: z.literal('shows'),
      text: textSchema.min(1).describe('A line of text'),
      element: element.optional().describe('Which, where several have that text'),
      row: element.optional().describe('It is in the row or the card of this one'),
      stays,
    }),
    z.strictObject({ kind: z.literal('absent'), text: textSchema.min(1), stays }),
    z.strictObject({ kind: z.literal('holds'), element, text: textSchema.min(1).describe("A field's text"), stays }),
    z.strictObject({ kind: z.literal('state'), element, state: pickedStateSchema, stays }),
  ] as const;
}

const deedSchema = z.discriminatedUnion('kind', deedsBy(pointedSchema));
export type Deed = z.infer<typeof deedSchema>;

const doneSchema = z.strictObject({
  deed: deedSchema,
  commands: z
    .array(z.union([z.string(), z.record(z.string(), z.unknown())]))
    .max(MAX_DEEDS)
    .describe('What code wrote for it, which a draft repeats'),
});
export type Done = z.infer<typeof doneSchema>;

const answerSchema = z.strictObject({
  text: textSchema.describe('The words that the engine could not prove'),
  checks: z.array(doneSchema).max(MAX_DEEDS),
  waiver: textSchema.optional().describe('They are not checked, for this reason, which may be empty'),
});
export type Answer = z.infer<typeof answerSchema>;

export const stepWordsSchema = z.strictObject({ action: textSchema, expected: textSchema });
export type StepWords = z.infer<typeof stepWordsSchema>;

const amendmentSchema = z.strictObject({
  step: stepWordsSchema.describe('As the case has it. It lapses when these words change'),
  repeat: z.int().positive().optional().describe('How many earlier steps of the case have the same words'),
  data: z.string().optional().describe("The test data of the case's preconditions. It lapses when that changes"),
  reworded: stepWordsSchema.optional(),
  means: z.array(doneSchema).max(MAX_DEEDS).optional().describe('Done in the place of its action'),
  answers: z.array(answerSchema).max(MAX_DEEDS).optional(),
});
export type Amendment = z.infer<typeof amendmentSchema>;

export const amendmentsSchema = z
  .record(textSchema, z.array(amendmentSchema).max(2 * MAX_STEPS))
  .describe("What people have said in the workbench, by a case's id, or else its title");
export type Amendments = z.infer<typeof amendmentsSchema>;
