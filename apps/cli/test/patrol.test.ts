import { existsSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, test } from 'vitest';
import { cli } from './cli.ts';
import { type App, button, dartTest, patrolProject, TEST } from './patrol-project.ts';

const flow = (header = '') => `appId: shop\n${header}\n---\n- back\n`;
const PAY = ['await $(#pay_button).tap();'];

test("tests lists a project's workspaces as they are planned, and its Patrol tests", async () => {
  const { folder } = await patrolProject({
    statements: [],
    widgets: [],
    files: {
      '.maestro/config.yaml': 'flows: ["*", "more/*"]\nexcludeTags: [old]\nexecutionOrder:\n  flowsOrder: [Zed]',
      '.maestro/a.yaml': flow('tags: [quick]'),
      '.maestro/old.yaml': flow('tags: [old]'),
      '.maestro/more/z.yaml': flow('name: Zed'),
      '.maestro/parts/login.yaml': flow(),
      'build/b.yaml': flow(),
    },
  });
  const patrol = { name: 'shop_test', kind: 'patrol', tags: ['smoke'] };
  const flows = [
    { name: 'Zed', kind: 'maestro', tags: [] },
    { name: 'a', kind: 'maestro', tags: ['quick'] },
  ];
  const listed = async (dir: string, env = {}) => (await cli(folder, ['tests', dir, '--json'], env)).json.tests;
  expect(await listed('@')).toMatchObject([...flows, patrol]);
  expect(await listed('@/.maestro')).toMatchObject(flows);
  expect(await listed(scratchFolder({ 'x.yaml': flow() }), { FLUTTER_PROJECT: folder })).toMatchObject([
    { name: 'x' },
    patrol,
  ]);
  expect((await cli(folder, ['tests', '@/nowhere'])).status).toBe(2);
});

test('run takes Dart files, and writes one JUnit report', async () => {
  const files = { 'patrol_test/other_test.dart': dartTest(['await $(#gone).tap();']) };
  const { folder, env, read, runs } = await patrolProject({
    statements: PAY,
    widgets: [button('pay_button', 'Pay')],
    files,
  });
  const both = await cli(
    folder,
    ['run', `@/${TEST}`, '@/patrol_test/other_test.dart', '--junit', '@/j.xml', '--out', '@/o'],
    env,
  );
  expect(both.status).toBe(1);
  expect(both.out).toContain('patrol_test/other_test.dart:4: TimeoutException');
  expect(read('j.xml')).toContain('tests="2" failures="1"');
  expect(read('o/report.html')).toContain('pay_button');
  const byName = await cli(folder, ['run', 'shop_test.dart', '--json'], { ...env, FLUTTER_PROJECT: folder });
  expect(byName).toMatchObject({ status: 0, json: { flows: [{ file: TEST, status: 'passed', durationMs: 1000 }] } });
  for (const more of [['@/patrol_test/keys.dart'], ['@/pubspec.yaml'], ['--url', 'http://127.0.0.1:1/']])
    expect((await cli(folder, ['run', `@/${TEST}`, ...more], env)).status).toBe(2);
  expect(runs).toHaveLength(3);
});

async function diagnose(app: Partial<App>) {
  const { folder, env } = await patrolProject({ statements: PAY, widgets: [], ...app });
  return (await cli(folder, ['diagnose', `@/${TEST}`, '--out', '@/o', '--json'], env)).json;
}

test('diagnose explains a finder mismatch with the tree and a screenshot', async () => {
  const found = await diagnose({ widgets: [button('payBtn', 'Pay'), button('pay_later', 'Pay later')] });
  expect(found).toMatchObject({ cause: 'selector_drift', step: { file: TEST, line: 4 }, elements: [{ id: 'payBtn' }] });
  expect(found.tree).toContain('key="pay_later"');
  expect(existsSync(found.screenshot)).toBe(true);
});

const fails = (failure: string) => () => ({ failure });
const logs =
  (...lines: string[]) =>
  () => ({ logs: lines });
/** A test with no printed step would leave the post-mortem with no way to the screen. */
const expecting = (statement: string, widget: App['widgets'][number]) => ({
  statements: ['await $(#home).waitUntilVisible();', statement],
  widgets: [{ type: 'Scaffold', key: 'home' }, widget],
});
const FOUND = `Finder "Found 1 widget with key [<'pay_button'>]: []" did not find any visible widgets`;
const BEHIND_LOGIN = { statements: ["await $('Log in').tap();", ...PAY], widgets: [button('login', 'Log in')] };

test.each<[string, string, Partial<App>]>([
  ['none', 'a pass', { widgets: [button('pay_button', 'Pay')] }],
  ['app_bug', 'a tempting neighbour', { widgets: [button('pay_later_button', 'Pay later')] }],
  ['app_bug', 'a like key on another control', { widgets: [button('payBtn', 'Delete card')] }],
  ['app_bug', 'a wrong total', expecting("expect($('Total 30'), findsOne);", button('t', 'Total 25'))],
  [
    'app_bug',
    'an exception',
    { widgets: [{ type: 'LinearProgressIndicator' }], twist: logs('Unhandled Exception: x') },
  ],
  [
    'app_bug',
    'a button in the place of its page',
    expecting('expect($(#cart_page), findsOne);', { type: 'InkWell', key: 'cart_button' }),
  ],
  [
    'app_bug',
    'a button in the place of an outcome',
    expecting('expect($(#my_cart), findsOne);', button('cart', 'Cart')),
  ],
  [
    'app_bug',
    'a dead button',
    { statements: ['await $(#nav).tap();', "expect($('Help'), findsOne);"], widgets: [button('nav', 'Support')] },
  ],
  [
    'selector_drift',
    'a renamed page',
    expecting('expect($(#cart_page), findsOne);', { type: 'Scaffold', key: 'cartScreen' }),
  ],
  ['environment', 'a dead server', { twist: logs('SocketException: Connection refused') }],
  ['timing', 'a spinner', { widgets: [{ type: 'CircularProgressIndicator' }] }],
  ['covered', 'a dialog', { widgets: [{ type: 'AlertDialog' }], twist: fails(FOUND) }],
  ['off_screen', 'a widget out of reach', { twist: fails(FOUND) }],
  [
    'ambiguous_selector',
    'two matches',
    { twist: fails('Expected: one\nFound 2 widgets with text "a": [\nWhich: is too many') },
  ],
  ['invalid_test', "the test's own error", { twist: fails('RangeError: 3') }],
  ['selector_drift', 'a dump', { ...BEHIND_LOGIN, twist: logs(" └TextButton-[<'payBtn'>]") }],
  ['selector_drift', 'the source', { ...BEHIND_LOGIN, files: { 'lib/a.dart': "final k = Key('payBtn');" } }],
  [
    'app_bug',
    'a key that is kept',
    { ...BEHIND_LOGIN, files: { 'lib/a.dart': "final k = [Key('payBtn'), Key('pay_button')];" } },
  ],
])('diagnose says %s for %s', async (cause, _what, app) => {
  expect(await diagnose(app)).toMatchObject({ cause });
});

test('diagnose does not run a test that presses a control under neverTouch', async () => {
  const files = { 'maestrosmith.json': '{"neverTouch": ["Pay"]}' };
  const found = await diagnose({ widgets: [button('pay_button', 'Pay')], files });
  expect(found).toMatchObject({ cause: 'unclear', summary: expect.stringContaining(`${TEST}:4`) });
});
