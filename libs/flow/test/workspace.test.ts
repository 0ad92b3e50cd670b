import { describe, expect, it } from 'vitest';
import { checkPaths, memoryPath, memoryTree, relativeName } from '../src/index.ts';
import { compileGlob } from '../src/workspace/glob.ts';

const flow = (commands = '[back]', header = '') => `appId: a\n${header}\n---\n${commands}`;
const calling = (...files: string[]) => flow(`[${files.map((file) => `runFlow: "${file}"`).join(', ')}]`);

function check(files: Record<string, string | Uint8Array>, given = '') {
  const root = memoryPath('');
  const checked = checkPaths(memoryTree(files), [memoryPath(given)]);
  const names = (list: { file: string }[] = []) => list.map(({ file }) => relativeName(root, file));
  return {
    files: names(checked.files),
    ordered: names(checked.plans.get(root)?.ordered),
    rest: names(checked.plans.get(root)?.rest),
    findings: checked.files.flatMap(({ file, diagnostics }) =>
      diagnostics.map(({ rule }) => `${relativeName(root, file)} ${rule}`),
    ),
    messages: checked.files.flatMap(({ diagnostics }) => diagnostics.map(({ message }) => message)).join('\n'),
  };
}

describe('references', () => {
  it('finds absent files wherever they are named, and guesses at them', () => {
    const hooks = 'onFlowStart: [runScript: js/sed.js]';
    const commands = '[retry: { commands: [runFlow: js] }, addMedia: [a.png], runFlow: "${A}.yaml"]';
    const { findings, messages } = check({ 'a.yaml': flow(commands, hooks), 'js/seed.js': '' });
    expect(findings).toEqual(Array(4).fill('a.yaml missing-file'));
    expect(messages).toMatch(/Did you mean "js\/seed.js".*is a folder.*not expanded/s);
  });

  it("places a sub-flow's error for its callers", () => {
    const files = { 'a.yaml': calling('sub/b.yaml'), 'sub/b.yaml': calling('c.yaml'), 'sub/c.yaml': flow('- bogus') };
    expect(check(files, 'a.yaml').messages).toMatch(/^sub\/c.yaml, line 4: "bogus"/);
  });

  it('names a cycle from each flow in it', () => {
    const { messages } = check({ 'a.yaml': calling('b.yaml'), 'b.yaml': calling('./a.yaml') });
    expect(messages).toMatch(/a.yaml > b.yaml > a.yaml.*b.yaml > a.yaml > b.yaml/s);
  });

  it('copes with flows that double at each level, and refuses an endless chain', () => {
    const chain = (length: number) =>
      Object.fromEntries(
        Array.from({ length }, (_, at) => [
          `${at}.yaml`,
          at === length - 1 ? flow() : calling(`${at + 1}.yaml`, `${at + 1}.yaml`),
        ]),
      );
    expect(check(chain(60), '0.yaml').findings).toEqual([]);
    expect(check(chain(5000), '0.yaml').messages).toContain('nested more than 100');
  });

  it('follows variables from callers', () => {
    const { findings, messages } = check({
      'a.yaml': flow('[runFlow: { file: b.yaml, env: { USER: me, PIN: 1 } }]', 'env: { HOST: h }'),
      'b.yaml': flow('[runFlow: c.yaml]', 'env: { PIN: 2, USER: "${USER || 0}" }'),
      'c.yaml': flow('[inputText: "${HOST}${USER}${LOST}"]'),
    });
    expect(findings).toEqual(['a.yaml shadowed-variable', 'c.yaml undefined-variable']);
    expect(messages).toMatch(/PIN.*LOST/s);
  });
});

it.each([
  ['utf-16', Buffer.from(`\uFEFF${flow()}`, 'utf16le')],
  ['utf-16', Buffer.from(flow(), 'utf16le').swap16()],
  ['not-utf-8', Buffer.from(flow('[tapOn: Café]'), 'latin1')],
  ['not-text', Buffer.from('89504e470d0a1a0a0000000d', 'hex')],
  ['not-text', Buffer.alloc(100)],
  ['too-large', flow('- back\n'.repeat(200_000))],
  ['too-large', flow('['.repeat(100_000))],
  ['too-large', flow('- '.repeat(100_000))],
  ['missing-header', ''],
])('gives one finding, %s, for bad input %#', (rule, content) => {
  expect(check({ 'a.yaml': content }).findings).toEqual([`a.yaml ${rule}`]);
});

it('offers no fix in a file whose encoding is a guess', () => {
  const tree = memoryTree({ 'a.yaml': Buffer.from(flow('[tapOn: Café, inputText: 007]'), 'latin1') });
  const [checked] = checkPaths(tree, [memoryPath('a.yaml')]).files;
  expect(checked).toMatchObject({ fixes: [], diagnostics: [{ fixable: false }, { fixable: false }] });
});

describe('a workspace', () => {
  const FLOWS = { 'a.yaml': flow(), 'b.yml': flow('[back]', 'name: Bee\ntags: [slow]'), 'sub/c.yaml': flow() };

  it.each([
    ['', [], ['a.yaml', 'b.yml'], []],
    ['flows: "**"\nexcludeTags: slow', [], ['a.yaml', 'sub/c.yaml'], []],
    ['executionOrder: { flowsOrder: [Bee, c, a] }', ['b.yml'], ['a.yaml'], ['unmatched-name']],
    ['executionOrder: { flowsOrder: [b, a] }', [], ['a.yaml', 'b.yml'], ['broken-workspace']],
    ['executionOrder: { flowsOrder: [a, a, Bee] }', [], ['a.yaml', 'b.yml'], ['duplicate-key']],
    ['flows: [a.yaml, ./sub/*]\nenv: { A: 1 }', [], ['a.yaml'], ['unmatched-name', 'ignored-key']],
    ['platform: { web: {} }', [], ['a.yaml', 'b.yml'], ['unknown-key']],
    ['# nothing yet', [], ['a.yaml', 'b.yml'], ['wrong-type']],
    ['includeTags: [fast]', [], [], ['broken-workspace']],
  ])('plans %j', (config, ordered, rest, rules) => {
    expect(check({ ...FLOWS, 'config.yaml': config })).toMatchObject({
      ordered,
      rest,
      findings: rules.map((rule) => `config.yaml ${rule}`),
    });
  });

  it('passes over nested YAML that has no trait of a flow', () => {
    const files = { 'a.yaml': 'name: a', 'ios/project.yml': 'name: a', 'sub/b.yaml': 'name: b\n---\n' };
    expect(check(files).files).toEqual(['a.yaml', 'sub/b.yaml']);
  });

  it('refuses media from outside', () => {
    const files = { 'ws/config.yaml': '', 'ws/a.yaml': flow('[addMedia: [../a.png]]'), 'a.png': '' };
    expect(check(files, 'ws').findings).toEqual(['ws/config.yaml broken-workspace']);
  });

  it("passes over other tools' files, unless Maestro would trip on them", () => {
    const files = { 'pubspec.yaml': 'name: a', '.github/ci.yml': 'on: push', '.maestro/a.yaml': flow() };
    expect(check(files).files).toEqual(['.maestro/a.yaml']);
    expect(check({ ...files, 'config.yaml': '', 'data/users.yaml': 'a: 1' }).files).toEqual([
      '.maestro/a.yaml',
      'config.yaml',
      'pubspec.yaml',
    ]);
  });
});

it.each([
  ['*', 'a/b.yaml', false],
  ['**', 'a/b.yaml', true],
  ['**/*.yaml', 'b.yaml', false],
  ['{a,b}/?.y*ml', 'b/c.yml', true],
  ['[!a]*', 'a.yaml', false],
  ['[a-c](1).yaml', 'b(1).yaml', true],
  ['{a,{b}}', 'a', undefined],
  ['[a', 'a', undefined],
])('reads the glob %s on %s as Java does', (glob, name, matches) => expect(compileGlob(glob)?.(name)).toBe(matches));
