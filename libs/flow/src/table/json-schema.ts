import { COMMAND_TABLE } from './commands.ts';
import { CONFIG_SHAPE } from './config.ts';
import { HEADER_SHAPE } from './header.ts';
import type { CommandSpec, EnumSpec, KeySpec, Shape, ValueSpec } from './types.ts';
import { SELECTOR_SHAPE } from './values.ts';

export type JsonSchema = Record<string, unknown>;

const DRAFT = 'http://json-schema.org/draft-07/schema#';
const SCALAR = { type: ['string', 'number', 'boolean'] };
// Editors read YAML 1.2, where YAML 1.1's `yes` and `1_000` are strings.
const BOOLEAN = { anyOf: [{ type: ['boolean', 'integer'] }, anyCase(['true', 'false', 'yes', 'no', 'on', 'off'])] };
const NUMBER = { type: ['number', 'string'], pattern: '^[-+]?[0-9_.]+$' };

function named(name: string): JsonSchema {
  return { $ref: `#/definitions/${name}` };
}

function anyCase(values: readonly string[]): JsonSchema {
  const spellings = values.map((value) =>
    value.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`).replaceAll('_', '_?'),
  );
  return { type: 'string', pattern: `^(${spellings.join('|')})$` };
}

function enumSchema({ values, match, expands }: EnumSpec): JsonSchema {
  if (match === 'exact' || match === 'substring') return { enum: values };
  if (match === 'oneCase') return { enum: [...values, ...values.map((value) => value.toLowerCase())] };
  // The list is what editors offer. The patterns let the other spellings pass.
  return { anyOf: [{ enum: values }, anyCase(values), ...(expands ? [{ type: 'string', pattern: '\\$\\{' }] : [])] };
}

function valueSchema(spec: ValueSpec): JsonSchema {
  switch (spec.type) {
    case 'string':
      return spec.reading === 'stringOnly' ? { type: 'string' } : SCALAR;
    case 'enum':
      return enumSchema(spec);
    case 'bool':
      return named('boolean');
    case 'int':
    case 'number':
      return NUMBER;
    case 'any':
      return {};
    case 'selector':
    case 'commands':
      return named(spec.type);
    case 'list': {
      const list = { type: 'array', items: valueSchema(spec.of) };
      return spec.orOne ? { anyOf: [list, list.items] } : list;
    }
    case 'map':
      return { type: 'object', additionalProperties: valueSchema(spec.of) };
    case 'object':
      return shapeSchema(spec.shape);
  }
}

function keySchema(spec: KeySpec): JsonSchema {
  const value = valueSchema(spec);
  return { anyOf: spec.required || spec.notNull ? [value] : [value, { type: 'null' }], default: spec.default };
}

function shapeSchema({ keys, lax, exactlyOneOf, atLeastOneOf }: Shape): JsonSchema {
  const entries = Object.entries(keys);
  const required = entries.filter(([, spec]) => spec.required).map(([name]) => name);
  const eachRequired = (names?: readonly string[]): JsonSchema[] | undefined =>
    names?.map((name) => ({ required: [name] }));
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, spec]) => [name, keySchema(spec)])),
    additionalProperties: lax === true,
    required: required.length > 0 ? required : undefined,
    oneOf: eachRequired(exactlyOneOf),
    anyOf: eachRequired(atLeastOneOf),
  };
}

function argumentSchema(spec: CommandSpec): JsonSchema {
  const description = `${spec.summary}.`;
  if (spec.takesSelector) return { description, anyOf: [named('selector')] };
  const short = spec.short && (spec.short.as ?? spec.keys[spec.short.key]);
  return {
    description,
    anyOf: [...(spec.shortOnly ? [] : [shapeSchema(spec)]), ...(short ? [valueSchema(short)] : [])],
  };
}

/** For either document of a flow: editors check the header and the commands against one schema. */
export function flowJsonSchema(): JsonSchema {
  const specs = [...COMMAND_TABLE.values()].filter(({ avoid }) => avoid !== 'refused');
  const withArguments = {
    type: 'object',
    properties: Object.fromEntries(specs.map((spec) => [spec.name, argumentSchema(spec)])),
    additionalProperties: false,
    minProperties: 1,
    maxProperties: 1,
  };
  const bare = { enum: [...specs.filter((spec) => spec.bare).map(({ name }) => name), 'hide keyboard'] };
  return {
    $schema: DRAFT,
    title: 'Maestro flow',
    anyOf: [named('header'), named('commands')],
    definitions: {
      header: shapeSchema(HEADER_SHAPE),
      commands: { type: 'array', items: { anyOf: [bare, withArguments] } },
      selector: { anyOf: [SCALAR, shapeSchema(SELECTOR_SHAPE)] },
      boolean: BOOLEAN,
    },
  };
}

export function configJsonSchema(): JsonSchema {
  return {
    $schema: DRAFT,
    title: 'Maestro workspace config',
    ...shapeSchema(CONFIG_SHAPE),
    definitions: { boolean: BOOLEAN },
  };
}
