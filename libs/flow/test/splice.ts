import { expect } from 'vitest';
import {
  applyEdits,
  type Command,
  type Flow,
  insertCommands,
  parseFlow,
  type PlainCommand,
  removeCommand,
  replaceCommand,
  type TextEdit,
  toPlainCommand,
  toPlainMap,
  validateFlow,
} from '../src/index.ts';

export const NEW_COMMANDS: PlainCommand[] = [
  'back',
  { tapOn: { id: 'new', index: '1' } },
  { tapOn: 'It\'s "new": #1' },
  { inputText: '0071' },
  { launchApp: { clearState: true } },
  { assertVisible: { text: 'Yes', below: { id: 'title' } } },
  { runFlow: { when: { visible: { text: 'Allow' } }, commands: [{ tapOn: 'Allow' }, 'back'] } },
];
export const OPERATIONS = ['before', 'after', 'remove', 'replace', 'wrap'] as const;
type Operation = (typeof OPERATIONS)[number];

/** Every command in source order, with its depth, and its arguments apart from nested commands. */
function outline(commands: Command[], deeper = 0): unknown[] {
  const depthOf = (command?: Command): number => (command ? 1 + depthOf(command.parent) : deeper);
  return commands.map((command) => ({
    depth: depthOf(command),
    name: command.name,
    args: { ...toPlainMap(command.args), commands: undefined },
  }));
}

function outlineOf(command: PlainCommand, beside: Command): unknown[] {
  const [{ depth }] = outline([beside]) as [{ depth: number }];
  return outline(parseFlow(`appId: a\n---\n${JSON.stringify([command])}`).allCommands, depth - 1);
}

export function expectSplice(flow: Flow, command: Command, operation: Operation, added: PlainCommand): void {
  const { source, allCommands } = flow;
  const { start, end } = command.node;
  const own = allCommands.filter(({ node }) => node.start >= start && node.end <= end);
  const at = allCommands.indexOf(command);
  const fresh = outlineOf(added, command);
  const retry = (commands: PlainCommand[]): PlainCommand => ({ retry: { maxRetries: '2', commands } });
  const plans: Record<Operation, () => [TextEdit[], unknown[]]> = {
    before: () => [[insertCommands(flow, command, 'before', [added])], [...fresh, ...outline(own)]],
    after: () => [[insertCommands(flow, command, 'after', [added])], [...outline(own), ...fresh]],
    remove: () => [[removeCommand(flow, command)], []],
    replace: () => [replaceCommand(flow, command, [added, 'scroll']), [...fresh, ...outlineOf('scroll', command)]],
    wrap: () => [
      replaceCommand(flow, command, [retry([toPlainCommand(command)])]),
      [...outlineOf(retry([]), command), ...outline(own, 1)],
    ],
  };
  const [edits, middle] = plans[operation]();
  const edited = applyEdits(source, edits);
  const { flow: result, errors } = validateFlow(edited);
  const what = `${operation} at ${source.slice(start, end)}`;
  expect(errors, what).toEqual([]);
  expect(outline(result.allCommands), what).toEqual([
    ...outline(allCommands.slice(0, at)),
    ...middle,
    ...outline(allCommands.slice(at + own.length)),
  ]);

  // Lines outside the command stay, in their order. Its dash may stand on a line of its own.
  const dash = command.list.inline ? start : source.lastIndexOf('-', start);
  const outside = [...source.slice(0, dash).split(/\r?\n/).slice(0, -1), ...source.slice(end).split(/\r?\n/).slice(1)];
  const lines = edited.split(/\r?\n/);
  let found = -1;
  expect(
    outside.filter((line) => (found = lines.indexOf(line, found + 1)) < 0),
    what,
  ).toEqual([]);
  expect(/(?<!\r)\n/.test(edited), what).toBe(/(?<!\r)\n/.test(source));
}
