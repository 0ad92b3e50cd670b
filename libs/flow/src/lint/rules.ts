export type Severity = 'error' | 'warning';

export interface Rule {
  severity: Severity;
  summary: string;
}

function error(summary: string): Rule {
  return { severity: 'error', summary };
}

function warning(summary: string): Rule {
  return { severity: 'warning', summary };
}

/** What Maestro refuses is an error. What it accepts, and is almost certainly wrong, is a warning. */
export const RULES = {
  'yaml-syntax': error('The file is not well-formed YAML.'),
  'missing-header': error('A flow starts with a mapping that names the app.'),
  'missing-commands': error('A list of commands follows the `---` line.'),
  'unknown-command': error('Maestro has no command of that name.'),
  'invalid-command': error('A command is a name, or a mapping with exactly one key.'),
  'missing-options': error('The command needs a value or keys.'),
  'unknown-key': error('Maestro refuses this key here.'),
  'missing-key': error('A required key is absent or empty.'),
  'conflicting-keys': error('Two keys exclude each other.'),
  'wrong-type': error('The value is of a type that this key does not take.'),
  'invalid-value': error('The value is not one that Maestro knows.'),
  'ignored-key': warning('Maestro accepts this key and does nothing with it.'),
  'unknown-id': warning('No widget in the registry has this id.'),
  'prefer-id': warning('A text selector names a widget that has an id.'),
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;
