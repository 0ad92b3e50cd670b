import { type Command, Fields } from '@maestrosmith/flow';

const HIDDEN_KEYS = new Set(['commands', 'env', 'label', 'arguments']);

function describeValue(value: unknown): string {
  if (value instanceof Fields) return `{${describeFields(value)}}`;
  return Array.isArray(value)
    ? `[${value.map(describeValue).join(', ')}]`
    : typeof value === 'string'
      ? `"${value}"`
      : String(value);
}

function describeFields({ byName }: Fields, short = 'text'): string {
  const shown = [...byName].filter(([key]) => !HIDDEN_KEYS.has(key));
  return shown
    .map(([key, { value }]) => (key === short ? describeValue(value) : `${key}: ${describeValue(value)}`))
    .join(', ');
}

type Spelt = Pick<Command, 'name' | 'args' | 'spec'>;

/** A command in one line, as the flow spells it. */
export function spellCommand({ name, args, spec }: Spelt): string {
  return `${name} ${describeFields(args, spec.short?.key)}`.trim();
}

export function describeCommand(command: Spelt): string {
  return command.args.text('label') ?? spellCommand(command);
}
