import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData } from '@maestrosmith/testing/shared-data';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  appendCommands,
  applyEdits,
  type Command,
  type Flow,
  insertCommands,
  OverlappingEditsError,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  removeCommand,
  replaceCommand,
  type TextEdit,
  toPlainCommand,
  toPlainMap,
  updateFields,
  validateFlow,
} from '../src/index.ts';

const NEW_COMMANDS: PlainCommand[] = [
  'back',
  { tapOn: { id: 'new', index: '1' } },
  { tapOn: 'It\'s "new": #1' },
  { inputText: '0071' },
  { launchApp: { clearState: true } },
  { assertVisible: { text: 'Yes', below: { id: 'title' } } },
  { runFlow: { when: { visible: { text: 'Allow' } }, commands: [{ tapOn: 'Allow' }, 'back'] } },
];
const OPERATIONS = ['before', 'after', 'remove', 'replace', 'wrap'] as const;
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

function expectSplice(flow: Flow, command: Command, operation: Operation, added: PlainCommand): void {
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

const ITEMS = [
  '- launchApp',
  '- tapOn: Login  # why - not',
  "-   tapOn:  # beside the key\n      id: 'a'\n      # inside\n      index: 0",
  '- tapOn: {id: a, optional: true}',
  '- { tapOn: b }',
  '-\n  inputText: "x"',
  '# above - it\n- back',
  '- scroll\n\n# loose\n',
  '- tapOn:\n    text: a\n    # optional: true',
  '- evalScript: |-\n    ${a = 1}\n\n    # no comment',
  '- assertVisible: "two\n    lines"',
  '- repeat:\n    times: 2\n    commands:\n    - scroll',
  '- retry:\n    commands:\n      - back # one\n      - tapOn:\n          id: b\n    maxRetries: 1',
  '- runFlow: {commands: [back, {tapOn: c}]}',
  '- runFlow:\n    commands: [\n      back,\n    ]',
];
const HEADERS = ['appId: a', '# top\nappId: a\nonFlowStart:\n- back\nonFlowComplete:\n  - stopApp\n  - back'];

const styledFlow = fc
  .record({
    header: fc.constantFrom(...HEADERS),
    items: fc.array(fc.constantFrom(...ITEMS), { minLength: 1, maxLength: 4 }),
    margin: fc.constantFrom('', '  '),
    newline: fc.constantFrom('\n', '\r\n'),
    mark: fc.constantFrom('', '\uFEFF'),
    ending: fc.constantFrom('', '\n', '\n# end'),
  })
  .map(({ header, items, margin, newline, mark, ending }) =>
    `${mark}${header}\n---\n${items.join('\n').replace(/^(?=.)/gm, margin)}${ending}`.replaceAll('\n', newline),
  );

describe('splicing', () => {
  it.each(OPERATIONS)('%s gives the expected commands and keeps every other line, in any layout', (operation) => {
    fc.assert(
      fc.property(styledFlow, fc.nat(), fc.constantFrom(...NEW_COMMANDS), (source, at, added) => {
        const flow = parseFlow(source);
        expectSplice(flow, flow.allCommands[at % flow.allCommands.length] as Command, operation, added);
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  it.each<[string, PlainCommand, string]>([
    ["- tapOn: 'a'  # c", { tapOn: "it's" }, "- tapOn: 'it''s'  # c"],
    ['- tapOn: a # c', { tapOn: { id: 'b' } }, '- tapOn: # c\n    id: "b"'],
    ['- tapOn: # c\n    id: a', { inputText: 'b' }, '- inputText: "b" # c'],
    [
      '- tapOn:\n   text: a # c\n   index: 0',
      { tapOn: { id: 'b', index: '0' } },
      '- tapOn:\n   id: "b" # c\n   index: 0',
    ],
    ['- tapOn: {id: a}', { longPressOn: { id: 'a', optional: true } }, '- longPressOn: {id: a, optional: true}'],
    ['- tapOn: a # c', { retry: { commands: [{ tapOn: 'a' }] } }, '- retry:\n    commands:\n      - tapOn: a # c'],
  ])('replaces only what differs in %j', (before, next, after) => {
    const flow = parseFlow(`appId: a\n---\n${before}`);
    expect(applyEdits(flow.source, replaceCommand(flow, flow.commands[0] as Command, [next]))).toBe(
      `appId: a\n---\n${after}`,
    );
  });

  it.each<[string, PlainMap, string]>([
    ['tags:\n- a # c\n- b', { tags: ['a', 'z'] }, 'tags:\n- a # c\n- "z"'],
    ['tags: [a, b] # c', { tags: ['a', 'b', 'z'] }, 'tags: [a, b, "z"] # c'],
    ['tags: [a, b]', { tags: ['b'] }, 'tags: [b]'],
    ['tags: [a]\nname: n', { tags: undefined }, 'name: n'],
    ['own: 1', { name: 'n' }, 'own: 1\nname: "n"'],
  ])('updates the header %j', (before, keys, after) => {
    const flow = parseFlow(`appId: a\n${before}\n---\n- back`);
    const header = flow.header as NonNullable<Flow['header']>;
    expect(applyEdits(flow.source, updateFields(flow, header, { ...toPlainMap(header), ...keys }))).toBe(
      `appId: a\n${after}\n---\n- back`,
    );
  });

  it.each([
    ['appId: a\n---\n[]\n', 'appId: a\n---\n- back\n'],
    ['appId: a\n---\n- scroll\n- tapon: x', 'appId: a\n---\n- scroll\n- tapon: x\n- back'],
    [
      'appId: a\n---\n- tapOn:\n    id: a\n    # index: 1\n# end',
      'appId: a\n---\n- tapOn:\n    id: a\n    # index: 1\n- back\n# end',
    ],
  ])('appends to %j', (before, after) => {
    expect(applyEdits(before, [appendCommands(parseFlow(before), ['back'])])).toBe(after);
  });

  it.each([
    ['# c\n- scroll', '- back\n# c\n- scroll'],
    ['appId: a\r\n---\n\n- scroll', 'appId: a\r\n---\n\r\n- back\n- scroll'],
  ])('inserts before the first command of %j', (before, after) => {
    const flow = parseFlow(before);
    expect(applyEdits(before, [insertCommands(flow, flow.commands[0] as Command, 'before', ['back'])])).toBe(after);
  });

  it('refuses edits that overlap', () => {
    const edit = { start: 0, end: 2, text: '' };
    expect(() => applyEdits('abc', [edit, edit])).toThrow(OverlappingEditsError);
  });
});

const realFlows = sharedData('real-flows');

describe.skipIf(!realFlows)('splicing public flows', () => {
  it('holds for a command of each', () => {
    const folder = realFlows ?? '';
    const flows = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.ya?ml$/.test(file))
      .map((file) => validateFlow(readFileSync(join(folder, file), 'utf8')))
      .filter(({ valid, flow }) => valid && flow.commands.length > 0);
    expect(flows.length).toBeGreaterThan(100);
    for (const [at, { flow }] of flows.entries()) {
      const command = flow.allCommands[at % flow.allCommands.length] as Command;
      for (const operation of OPERATIONS)
        expectSplice(flow, command, operation, NEW_COMMANDS[at % NEW_COMMANDS.length] ?? 'back');
    }
  });
});
