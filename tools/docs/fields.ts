// The fields of a JSON Schema, as rows of a table.
import type { z } from 'zod';
import { blocks, code, sentence, table } from './markdown.ts';

export type Schema = z.core.JSONSchema.JSONSchema;

/** The objects that a schema holds: itself, its items, its values, or its alternatives. */
function objectsIn(schema: Schema): Schema[] {
  if (schema.properties) return [schema];
  const inner = [schema.items, schema.additionalProperties, ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])];
  return inner.flatMap((each) => (each && typeof each === 'object' ? objectsIn(each as Schema) : []));
}

function typeOf(schema: Schema): string {
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => code(String(value))).join(', ');
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return [...new Set(alternatives.map(typeOf))].join(' or ');
  if (schema.type === 'array') return `list of ${typeOf((schema.items ?? {}) as Schema)}`;
  return [schema.type ?? 'any'].flat().join(' or ');
}

interface Listing {
  /** The link by which later tables refer to this one. */
  place: string;
  isInput: boolean;
  rows: string[][];
  /** The fields of an answer that have nothing to explain. */
  plain: string[];
}

/** Lists the fields of one page. An object that occurs several times is spelt out only at the first. */
export class FieldTables {
  private readonly placeOf = new Map<string, string>();

  input(heading: string, schema: Schema, place: string): string {
    return table([heading, 'Type', 'Meaning'], this.list(schema, place, true).rows);
  }

  answer(schema: Schema, place: string): string {
    const { rows, plain } = this.list(schema, place, false);
    return blocks(
      table(['Answer', 'Type', 'Meaning'], rows),
      plain.length > 0 && `The answer ${rows.length > 0 ? 'also ' : ''}has ${plain.join(', ')}.`,
    );
  }

  private list(schema: Schema, place: string, isInput: boolean): Listing {
    const listing: Listing = { place, isInput, rows: [], plain: [] };
    for (const object of objectsIn(schema)) this.add(object, '', listing);
    // Alternatives repeat the fields that they share.
    const rows = [...new Map(listing.rows.map((row) => [row.join(), row])).values()];
    return { ...listing, rows, plain: [...new Set(listing.plain)] };
  }

  private add(object: Schema, prefix: string, listing: Listing): void {
    const { place, isInput } = listing;
    const plain: string[] = [];
    for (const [name, field] of Object.entries(object.properties ?? {}) as [string, Schema][]) {
      const path = prefix + name;
      const objects = objectsIn(field);
      const shape = JSON.stringify(objects.map(({ properties }) => properties));
      const earlier = this.placeOf.get(shape);
      const count = objects.flatMap(({ properties = {} }) => Object.keys(properties)).length;
      if (!earlier && count > 2) this.placeOf.set(shape, `${code(path)} of ${place}`);
      const fallback = typeof field.default === 'object' ? '' : String(field.default ?? '');
      const notes = [
        isInput && object.required?.includes(name) && field.default === undefined && 'Required.',
        sentence(field.description),
        isInput && fallback && `The default is ${code(fallback)}.`,
        earlier && `Like ${earlier}.`,
      ].filter(Boolean);
      if (isInput || notes.length > 0 || field.enum) listing.rows.push([code(path), typeOf(field), notes.join(' ')]);
      else if (objects.length === 0) plain.push(name);
      const step = field.type === 'array' ? '[].' : field.type === 'object' && !field.properties ? '.*.' : '.';
      if (!earlier) for (const inner of objects) this.add(inner, path + step, listing);
    }
    if (prefix && plain.length > 1) listing.plain.push(code(`${prefix}{${plain.join(', ')}}`));
    else listing.plain.push(...plain.map((name) => code(prefix + name)));
  }
}
