export type Severity = 'error' | 'warning';

export interface Rule {
  severity: Severity;
  summary: string;
  /** A command, or a whole file, that breaks the rule. Absent where that takes more than one short file. */
  example?: string;
  /** What `--fix` does. */
  fix?: string;
}

function error(summary: string, example?: string, fix?: string): Rule {
  return { severity: 'error', summary, example, fix };
}

function warning(summary: string, example?: string, fix?: string): Rule {
  return { severity: 'warning', summary, example, fix };
}

const RESPELLS = 'Corrects letter case and separators';

/** What Maestro refuses is an error. What it accepts, and is almost certainly wrong, is a warning. */
export const RULES = {
  'not-text': error('The file is binary, or cannot be read.'),
  'utf-16': error('Maestro reads UTF-8 only.', undefined, 'Saves it as UTF-8'),
  'too-large': error('The file is past the limits on size or depth.'),
  'yaml-syntax': error("Maestro's YAML reader refuses the text.", '- inputText: ${a ? b : c}'),
  'missing-header': error('A flow starts with a mapping that names the app.'),
  'missing-commands': error('A list of commands follows the `---` line.'),
  'unknown-command': error('Maestro has no command of that name.', '- tapon: "Pay"', RESPELLS),
  'invalid-command': error('A command is a name, or a mapping with exactly one key.', '- [back]'),
  'missing-options': error('The command needs a value, or has a colon and none.', '- back:', 'Removes the colon'),
  'unknown-key': error('Maestro refuses this key here.', '- tapOn: { ID: "pay" }', RESPELLS),
  'missing-key': error('A required key is absent or empty.', '- setLocation: { latitude: 1 }'),
  'conflicting-keys': error('Two keys exclude each other.', '- swipe: { direction: UP, start: "1,1" }'),
  'wrong-type': error('The key does not take this type of value.', '- inputText: { text: 12 }', 'Adds quotes'),
  'invalid-value': error('The value is not one that Maestro knows.', '- pressKey: VOLUME_UP', RESPELLS),
  'missing-file': error('A sub-flow, script or media file does not exist.', '- runFlow: "gone.yaml"'),
  'broken-subflow': error('A sub-flow has an error, so its caller is refused too.'),
  'flow-cycle': error('A flow includes itself, directly or through others.', '- runFlow: "flow.yaml"'),
  'broken-workspace': error('Maestro refuses to run the folder with this `config.yaml`.'),

  'not-utf-8': warning('The file is in an 8-bit encoding, and Maestro garbles its accents.'),
  'yaml-alias': warning('Maestro reads an alias as its name.', '- tapOn: *pay'),
  'extra-document': warning('Nothing after a second `---` is run.'),
  'duplicate-key': warning('Only the last of two equal keys counts.', '- tapOn: { id: "a", id: "b" }'),
  'ignored-key': warning('Maestro accepts the key and does nothing with it.', '- inputText: { Text: "a" }', RESPELLS),
  'retyped-value': warning(
    'An unquoted value becomes other text: `0123` is typed as `83`.',
    '- inputText: 0123',
    'Adds quotes',
  ),
  'cut-by-comment': warning('An unquoted ` #` ends the text.', '- tapOn: Order #5'),
  'malformed-value': warning('The value parses, and fails or is misread in the run.', '- tapOn: { point: "50%" }'),
  'unresolved-step': warning(
    'The marker of a step that was never automated. The flow fails when it gets there.',
    '- assertTrue: { condition: "${false}", label: "Pay by card" }',
  ),
  'constant-condition': warning('The condition is text, which is always true.', '- assertTrue: "output.total == 3"'),
  'unevaluated-script': warning('The JavaScript is never run.', '- evalScript: "output.total = 3"'),
  'script-syntax': warning('What Maestro takes for the expression is not JavaScript.', '- inputText: "${1} {x}"'),
  'undefined-variable': warning('Nothing defines the variable, so it reads as "undefined".', '- inputText: "${TYPO}"'),
  'shadowed-variable': warning("A constant in the header's `env` beats the value from `-e` or a caller."),
  'unescaped-pattern': warning(
    'A selector is a regular expression, and misses the text that it spells.',
    '- tapOn: { id: "item[0]" }',
    'Escapes it, unless it could be meant as a pattern',
  ),
  'empty-selector': warning('A selector with no matching key matches anything.', '- assertVisible: { label: "Home" }'),
  'endless-repeat': warning('The loop has no limit.', '- repeat: { commands: [scroll] }'),
  'capped-retries': warning(
    '`maxRetries` above 3 acts as 3.',
    '- retry: { maxRetries: 5, commands: [back] }',
    'Writes 3',
  ),
  'partial-visibility': warning(
    '`visibilityPercentage` below 100 acts as 0.',
    '- scrollUntilVisible: { element: "a", visibilityPercentage: 50 }',
  ),
  'double-extension': warning(
    'Maestro adds `.png` or `.mp4` itself.',
    '- takeScreenshot: "home.png"',
    'Removes the extension',
  ),
  'unsafe-retry': warning(
    'The tap is to be repeated, and its control looks like one that pays, submits or toggles.',
    '- tapOn: { text: "Pay now", retryTapIfNoChange: true }',
  ),
  'no-keyboard': warning('On Android, `hideKeyboard` goes back when no keyboard is up.', '- hideKeyboard'),
  'wrong-platform': warning(
    'On this platform, Maestro ignores the command, fails it, or never matches the key.',
    '- runFlow: { when: { platform: iOS }, commands: [back] }',
  ),
  'unmatched-name': warning('A glob or a name in `config.yaml` matches no flow.'),
  'unknown-rule': warning('A comment turns off a rule that does not exist.', '- back # maestrosmith-disable-line bak'),
  'unknown-id': warning('No widget in the registry has this id.', '- tapOn: { id: "LoginAtempt" }'),
  'unreachable-id': warning(
    'The id is an `eventName` that its widget does not pass to `Semantics`.',
    '- tapOn: { id: "Help" }',
  ),
  'prefer-id': warning('A text selector names a widget that has an id.', '- tapOn: "Get OTP"'),
  'shared-id': warning(
    'Several widgets on one screen have this id, and nothing picks one.',
    '- tapOn: { id: "Remove" }',
  ),
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

export const RULE_NAMES = Object.keys(RULES) as RuleName[];

export function isRuleName(name: string): name is RuleName {
  return Object.hasOwn(RULES, name);
}
