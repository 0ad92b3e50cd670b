// The plan as Claude writes it. Structured output takes few optional fields, so one flat shape serves every move.
import { AREAS, KINDS, SIDES } from '@maestrosmith/steps';
import { z } from 'zod';

const ACTIONS = [
  'launch',
  'tap',
  'doubleTap',
  'longPress',
  'type',
  'clear',
  'turnOn',
  'turnOff',
  'scroll',
  'swipe',
  'device',
] as const;
export const CLAIMS = [
  'shows',
  'absent',
  'gone',
  'value',
  'only',
  'state',
  'screen',
  'entered',
  'error',
  'noError',
  'dialogOpen',
  'dialogClosed',
] as const;

const moveSchema = z.object({
  do: z.enum([...ACTIONS, ...CLAIMS]),
  name: z.string(),
  id: z.string(),
  element: z.number(),
  kind: z.enum(['any', ...KINDS]),
  ordinal: z.number(),
  place: z.enum(['anywhere', ...SIDES, ...AREAS]),
  anchor: z.string(),
  text: z.string(),
  change: z.enum(['new', 'any', 'stays']),
  because: z.string(),
});
export type WrittenMove = z.infer<typeof moveSchema>;

const stepSchema = z.object({
  actions: z.array(moveSchema),
  claims: z.array(moveSchema),
  unresolved: z.string(),
  unchecked: z.string(),
});
export type WrittenStep = z.infer<typeof stepSchema>;

export const caseAnswerSchema = z.object({
  steps: z.array(stepSchema.extend({ number: z.number() })),
  warnings: z.array(z.string()),
});
export const stepAnswerSchema = stepSchema.extend({
  contradiction: z.string(),
  unfinished: z.boolean(),
  peek: z.enum(['none', 'up', 'down']),
});
export type LiveAnswer = z.infer<typeof stepAnswerSchema>;
