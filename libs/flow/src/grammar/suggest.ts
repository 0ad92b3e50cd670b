import { closest } from '@maestrosmith/registry';
import { didYouMean, replacing, type TextEdit } from '../findings.ts';
import { COMMAND_TABLE } from '../table/commands.ts';
import type { Shape } from '../table/types.ts';
import type { ScalarNode } from '../yaml/nodes.ts';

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

export function adviseOnKey(name: string, shape: Shape): string {
  const advice = KEY_ADVICE.get(name);
  if (advice !== undefined && (name !== 'id' || 'text' in shape.keys)) return ` ${advice}`;
  return (
    didYouMean(suggestKey(name, shape)) ||
    (COMMAND_TABLE.has(name) ? ' It is a command: give it a "- " of its own.' : ' Remove it.')
  );
}
