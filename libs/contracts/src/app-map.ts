// The app map: screens, their controls, and the moves between them.
import { z } from 'zod';

export const APP_MAP_VERSION = 1;
export const MAX_MAP_SCREENS = 500;
export const MAX_MAP_CONTROLS = 100;

const nameSchema = z.string().min(1).max(500);
const selectorSchema = z.record(z.string(), z.unknown());

const mapControlSchema = z.strictObject({
  name: nameSchema,
  role: z.string().max(20),
  row: nameSchema.optional().describe('Tells it from others of its name'),
  opens: nameSchema.optional().describe('The screen that it leads to, where that is all it does'),
  tap: selectorSchema.optional(),
});
export type MapControl = z.infer<typeof mapControlSchema>;

const mapScreenSchema = z.strictObject({
  name: nameSchema,
  first: z.boolean().optional().describe('A clean start shows it'),
  title: nameSchema.optional().describe('Absent for a menu, and where the title varies'),
  sign: selectorSchema.optional().describe('Finds something that the screens before it lack'),
  controls: z.array(mapControlSchema).max(MAX_MAP_CONTROLS),
});
export type MapScreen = z.infer<typeof mapScreenSchema>;

export const appMapSchema = z.strictObject({
  version: z.literal(APP_MAP_VERSION, `must be ${APP_MAP_VERSION}. A later one needs a newer MaestroSmith`),
  screens: z.array(mapScreenSchema).max(MAX_MAP_SCREENS),
});
export type AppMapData = z.infer<typeof appMapSchema>;
