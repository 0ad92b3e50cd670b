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

export interface Registry {
  appId: string;
  version: string;
  generated?: string;
  widgetCount: number;
  widgets: Widget[];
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

const registrySchema = z
  .object({
    appId: storable,
    version: optional(z.union([storable, z.number().transform(String)])),
    generated: optional(z.string()),
    widgets: z.array(widgetSchema),
  })
  .transform(({ appId, version, generated, widgets }): Registry => ({
    appId,
    version: version ?? '',
    ...(generated !== undefined && { generated }),
    // Counted: shell-made artifacts often declare a wrong figure.
    widgetCount: widgets.length,
    widgets,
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
