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
  replaceCommand,
  toPlainMap,
  updateFields,
} from '../src/index.ts';
import { expectSplice, NEW_COMMANDS, OPERATIONS } from './splice.ts';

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
