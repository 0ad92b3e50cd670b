import { closest } from '@maestrosmith/language';
import { didYouMean, replacing, type TextEdit } from '../findings.ts';
import { COMMAND_TABLE } from '../table/commands.ts';
import type { CommandSpec, Shape } from '../table/types.ts';
import { SELECTOR_SHAPE } from '../table/values.ts';
import { isNull, type ScalarNode, type YamlNode } from '../yaml/nodes.ts';

/** Names that people bring from other tools. */
const FOREIGN_COMMANDS = new Map(
  Object.entries({
    tap: 'tapOn',
    click: 'tapOn',
    type: 'inputText',
    typeText: 'inputText',
    enterText: 'inputText',
    clearText: 'eraseText',
    wait: 'extendedWaitUntil',
    sleep: 'extendedWaitUntil',
    waitFor: 'extendedWaitUntil',
    waitUntil: 'extendedWaitUntil',
    screenshot: 'takeScreenshot',
    openUrl: 'openLink',
    assertText: 'assertVisible',
    pressBack: 'back',
    goBack: 'back',
    scrollTo: 'scrollUntilVisible',
  }),
);

const FOREIGN_KEYS = new Map(
  Object.entries({
    lat: 'latitude',
    lng: 'longitude',
    lon: 'longitude',
    long: 'longitude',
    url: 'link',
    value: 'text',
    key: 'id',
    identifier: 'id',
    testID: 'id',
    onFlowEnd: 'onFlowComplete',
  }),
);

const KEY_ADVICE = new Map(
  Object.entries({
    timeout: 'Use extendedWaitUntil for a wait with its own timeout.',
    when: 'Put the command inside a runFlow that has the condition.',
    id: 'To type into a field, tap it first with tapOn.',
    env: "Variables belong in a flow's header, on runFlow, retry or runScript, or after -e.",
    direction: 'Use swipe or scrollUntilVisible to choose a direction.',
  }),
);

function letters(name: string): string {
  return name.toLowerCase().replace(/[ _-]/g, '');
}

/** Mends a name that differs from a known one in letter case and separators alone. */
export function respelling(node: ScalarNode, known: Iterable<string>): TextEdit | undefined {
  // A space may be a folded line break, which is another mistake.
  if (node.text.includes(' ') || node.style === 'block') return undefined;
  const written = letters(node.text);
  const name = [...known].find((candidate) => candidate !== node.text && letters(candidate) === written);
  return name === undefined ? undefined : replacing(node, node.style === 'plain' ? name : `"${name}"`);
}

export function suggestCommand(name: string): string | undefined {
  const names = [...COMMAND_TABLE.values()].filter(({ avoid }) => avoid !== 'refused').map((spec) => spec.name);
  const byStart = name.length < 4 ? undefined : names.find((known) => known.startsWith(name) || name.startsWith(known));
  return FOREIGN_COMMANDS.get(name) ?? closest(name, names) ?? byStart;
}

export function suggestKey(name: string, { keys }: Shape): string | undefined {
  const foreign = FOREIGN_KEYS.get(name);
  return foreign !== undefined && foreign in keys ? foreign : closest(name, Object.keys(keys));
}

/** For a known name that has run into its value, as in `tapOn:"Pay"`. */
export function adviseOnPunctuation(text: string, isKnown: (name: string) => boolean): string | undefined {
  const name = /^\w+(?=[: ])/.exec(text)?.[0];
  return name !== undefined && isKnown(name) ? ` Put a colon and a space after ${name}.` : undefined;
}

/** For a key that stands beside a command's name. Some, such as clearState, are both keys and commands. */
export function adviseOnStray(name: string, { name: command, keys, short }: CommandSpec, value?: YamlNode): string {
  if (COMMAND_TABLE.has(name) && !Object.hasOwn(keys, name)) return 'Give it a "- " of its own';
  const isShort = short && value?.kind === 'scalar' && !isNull(value);
  return `Indent it under ${command}${isShort ? `, with the value under "${short.key}"` : ''}`;
}

/** For a key that is right, at the wrong depth. */
function adviseOnDepth(name: string, { keys }: Shape, command?: CommandSpec): string | undefined {
  if (command && keys !== command.keys && Object.hasOwn(command.keys, name))
    return ` It is a key of ${command.name}: indent it less.`;
  const holders = Object.entries(keys).filter(([, spec]) => {
    const inner = spec.type === 'object' ? spec.shape : spec.type === 'selector' ? SELECTOR_SHAPE : undefined;
    return inner && Object.hasOwn(inner.keys, name);
  });
  return holders.length > 0 ? ` Move it under ${holders.map(([key]) => `"${key}"`).join(' or ')}.` : undefined;
}

export function adviseOnKey(name: string, shape: Shape, command?: CommandSpec): { advice: string; meant?: string } {
  const misplaced =
    adviseOnPunctuation(name, (key) => Object.hasOwn(shape.keys, key)) ?? adviseOnDepth(name, shape, command);
  if (misplaced !== undefined) return { advice: misplaced };
  const advice = KEY_ADVICE.get(name);
  if (advice !== undefined && (name !== 'id' || 'text' in shape.keys)) return { advice: ` ${advice}` };
  const meant = suggestKey(name, shape);
  const otherwise = COMMAND_TABLE.has(name) ? ' It is a command: give it a "- " of its own.' : ' Remove it.';
  return { advice: didYouMean(meant) || otherwise, meant };
}
