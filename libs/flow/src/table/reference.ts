import { COMMAND_TABLE } from './commands.ts';
import type { CommandSpec, KeySpec, Shape, ValueSpec } from './types.ts';
import { COMMON_KEYS } from './values.ts';

export interface CommandReference {
  name: string;
  description: string;
  example: string;
  /** Its own keys. Every command also takes `label` and `optional`. */
  keys: string[];
}

function describeValue(spec: ValueSpec): string {
  if (spec.type === 'enum') return spec.values.join('|');
  if (spec.type === 'list') return `list of ${describeValue(spec.of)}`;
  return spec.type === 'object' ? `{${describeKeys(spec.shape).join(', ')}}` : spec.type;
}

function describeKey(name: string, spec: KeySpec): string {
  const note = spec.required ? ' (required)' : spec.default === undefined ? '' : ` = ${spec.default}`;
  return `${name}: ${describeValue(spec)}${note}`;
}

export function describeKeys({ keys }: Shape): string[] {
  return Object.entries(keys)
    .filter(([name, spec]) => !(name in COMMON_KEYS) && !spec.ignored && !spec.synonymOf)
    .map(([name, spec]) => describeKey(name, spec));
}

const CAVEATS = {
  cloud: 'Needs a Maestro Cloud key.',
  outdated: '',
  refused: '',
};

function referenceOf(spec: CommandSpec): CommandReference {
  const description = `${spec.summary}. ${spec.avoid ? CAVEATS[spec.avoid] : ''}`.trim();
  return { name: spec.name, description, example: spec.example, keys: describeKeys(spec) };
}

export function commandReference(): CommandReference[] {
  return [...COMMAND_TABLE.values()].filter((spec) => spec.avoid !== 'refused').map(referenceOf);
}
