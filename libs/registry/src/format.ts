import { decodeText, parseInput, parseJson } from '@maestrosmith/contracts';
import { z } from 'zod';

export const MAX_REGISTRY_BYTES = 32 * 1024 * 1024;

export interface Widget {
  /** The identifier, however the source spelt it. */
  eventName: string;
  /** Relative to the app's `lib/`. */
  file: string;
  line?: number;
  kind?: string;
  label?: string;
  hint?: string;
  /** A field that the app puts text into itself. */
  prefilled?: boolean;
  screen?: string;
  /** Matches the whole of every id that an interpolated identifier can take. */
  pattern?: string;
  /** For an analytics name: whether its widget is seen to pass it to `Semantics`. Maestro finds it only if so. */
  reachesSemantics?: boolean;
}

/** A control whose code does nothing but open a screen. */
export interface ScreenLink {
  label: string;
  /** The class of that screen. */
  opens: string;
  /** It is in the side menu that the screen's bar opens. */
  inDrawer?: boolean;
}

export interface SourceScreen {
  /** Its class. */
  name: string;
  title?: string;
  /** The app starts with it. */
  first?: boolean;
  links: ScreenLink[];
}

export interface Registry {
  appId: string;
  version: string;
  generated?: string;
  widgetCount: number;
  widgets: Widget[];
  screens?: SourceScreen[];
}

function optional<Schema extends z.ZodType>(schema: Schema): z.ZodOptional<z.ZodType<z.output<Schema> | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

const storable = z.string().regex(/^[^\x00]*$/, 'must not hold a NUL character');

// Loose, so that fields which a team's own job adds come back out.
const widgetSchema = z
  .looseObject({
    eventName: z.string().min(1).max(1000),
    file: optional(z.string()),
    line: optional(z.coerce.number()),
    kind: optional(z.string()),
    type: optional(z.string()),
    label: optional(z.string()),
    hint: optional(z.string()),
    prefilled: optional(z.boolean()),
    screen: optional(z.string()),
    pattern: optional(z.string().max(1000)),
    reachesSemantics: optional(z.boolean()),
  })
  .transform(({ type, ...widget }): Widget => ({
    ...widget,
    file: widget.file ?? '',
    ...(widget.kind === undefined && type !== undefined && { kind: type }),
  }));

const nameSchema = storable.min(1).max(500);
export const sourceScreenSchema = z.object({
  name: nameSchema,
  title: nameSchema.optional(),
  first: z.boolean().optional(),
  links: z.array(z.object({ label: nameSchema, opens: nameSchema, inDrawer: z.boolean().optional() })),
});

const registrySchema = z
  .object({
    appId: storable,
    version: optional(z.union([storable, z.number().transform(String)])),
    generated: optional(z.string()),
    widgets: z.array(widgetSchema),
    // A team's own job may have another use for the key.
    screens: z.array(sourceScreenSchema).optional().catch(undefined),
  })
  .transform(({ appId, version, generated, widgets, screens }): Registry => ({
    appId,
    version: version ?? '',
    ...(generated !== undefined && { generated }),
    // Counted: shell-made artifacts often declare a wrong figure.
    widgetCount: widgets.length,
    widgets,
    ...(screens !== undefined && { screens }),
  }));

export function toRegistry(json: unknown, source: string): Registry {
  return parseInput(registrySchema, json, `${source} is not a registry (make one with "maestrosmith extract")`);
}

export function readRegistry(bytes: Uint8Array, source: string): Registry {
  return toRegistry(parseJson(decodeText(bytes), source), source);
}

/** Widgets whose identifier or file holds `query`, ignoring case. */
export function filterWidgets(widgets: Widget[], query: string): Widget[] {
  const wanted = query.toLowerCase();
  return widgets.filter(({ eventName, file }) => [eventName, file].some((text) => text.toLowerCase().includes(wanted)));
}
