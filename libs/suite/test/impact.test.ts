import { flowsUnder, memoryTree } from '@maestrosmith/flow';
import type { Widget } from '@maestrosmith/registry';
import { describe, expect, it } from 'vitest';
import { RegistryChange } from '../src/impact/change.ts';
import { coverageOf } from '../src/impact/coverage.ts';
import { changeFromAll } from '../src/impact/history.ts';
import { impactOf } from '../src/impact/impact.ts';

type Sketch = string | (Partial<Widget> & { eventName: string });
const registry = (sketches: Sketch[]) => ({
  widgets: sketches.map((each) => ({ file: 'shop.dart', ...(typeof each === 'string' ? { eventName: each } : each) })),
});
const flow = (body: string, header = '') => `appId: a.b\n${header}---\n${body}\n`;
const tap = (id: string) => `- tapOn:\n    id: ${id}`;

function suite(files: string | Record<string, string>) {
  const tree = memoryTree(typeof files === 'string' ? { 'a.yaml': flow(files) } : files);
  return { tree, root: '/', files: flowsUnder(tree, '/') };
}
const impact = (old: Sketch[], next: Sketch[], files: string | Record<string, string>) =>
  impactOf(new RegistryChange(registry(old), registry(next)), suite(files));
const breaks = async (...args: Parameters<typeof impact>) =>
  (await impact(...args)).affected.flatMap((each) => each.breaks);
const cards = { eventName: 'card_${i}', pattern: 'card_.*' };
const button = (eventName: string, label: string) => ({ eventName, label, kind: 'button' });

describe('against the current registry', () => {
  it('finds what any version took away, and doubts an id that none had', async () => {
    async function* others() {
      yield registry(['save_button', button('pay', 'Pay')]);
      yield registry(['save_btn', 'help', button('pay', 'Pay')]);
    }
    const change = await changeFromAll(others(), registry(['save_button', button('pay', 'Buy')]));
    const body = [tap('save_btn'), tap('help'), '- tapOn: Pay', tap('save_button'), tap('typo')].join('\n');
    const { affected, diff, warnings } = await impactOf(change, suite(body));
    expect(affected[0]?.breaks.map(({ cause }) => cause)).toEqual(['renamed', 'removed', 'relabelled']);
    expect(diff).toContain('+    id: save_button');
    expect(warnings).toEqual([expect.stringContaining('no version of the registry has the id "typo"')]);
  });
});

describe('what breaks', () => {
  it.each([
    [tap('help'), 'fails'],
    [tap('HELP'), 'fails'],
    [tap('"he.*"'), 'fails'],
    ['- tapOn: {text: Go, below: {containsDescendants: [{id: help}]}}', 'fails'],
    ['- scrollUntilVisible: {element: {id: help}}', 'fails'],
    ['- tapOn: {id: help, optional: true}', 'skipped'],
    ['- assertNotVisible: {id: help}', 'cannot-fail'],
    ['- extendedWaitUntil: {notVisible: {text: Go, childOf: {id: help}}}', 'cannot-fail'],
    ['- runFlow: {when: {visible: {id: help}}, commands: [back]}', 'never-true'],
    ['- repeat: {while: {notVisible: {id: help}}, commands: [back]}', 'always-true'],
  ])('%j, which %s', async (body, effect) => {
    expect(await breaks(['help'], [], body)).toMatchObject([{ ids: ['help'], cause: 'removed', effect }]);
  });

  it.each<[string, Sketch[], Sketch[], string]>([
    ['a move', ['help'], [{ eventName: 'help', file: 'menu.dart' }], tap('help')],
    ['a twin', ['help', { eventName: 'help', file: 'menu.dart' }], ['help'], tap('help')],
    ['an id that neither has', ['help'], [], tap('other')],
    ['a change of case', ['help'], ['Help'], tap('help')],
    ['a pattern with a match left', ['tab_a', 'tab_b'], ['tab_b'], tap('"tab_.*"')],
    ['an id that became a pattern', ['card_1'], [cards], tap('card_1')],
    ['a pattern in the short form', [cards], ['card_${n}'], tap('card_1')],
    ['an id in a comment or typed', ['help'], [], '# id: help\n- inputText: help\n- tapOn: help'],
    ['a label that is not stated', [button('pay', 'Pay')], ['pay'], '- tapOn: Pay'],
    ['a label that another has', [button('a', 'Go')], [button('a', 'Run'), button('b', 'Go')], '- tapOn: Go'],
  ])('not %s', async (_name, old, next, body) => {
    expect(await impact(old, next, body)).toMatchObject({ flowCount: 1, affected: [], diff: '', warnings: [] });
  });

  it.each(['card_3', '"card_[0-9]+"', 'card_${output.n}'])('%s, when its pattern goes', async (id) => {
    expect(await breaks([cards, '${a}_tile'], ['${a}_tile'], tap(id))).toHaveLength(1);
  });

  it('an id that a catch-all pattern would hide, or that stops reaching Semantics', async () => {
    const next = ['${id}', { eventName: 'pay', reachesSemantics: false }];
    const found = await breaks(['${id}', 'help', 'pay'], next, `${tap('help')}\n${tap('pay')}`);
    expect(found.map(({ cause }) => cause)).toEqual(['removed', 'unreachable']);
  });

  it('a text whose label changed', async () => {
    const [old, next] = [[button('a', 'Pay (now)')], [button('a', 'Buy'), button('b', 'Pay up')]];
    const body = '- tapOn: Pay (now)\n- tapOn: "Pay.*"\n- tapOn: {id: a, text: "Pay.*"}';
    expect(await breaks(old, next, body)).toMatchObject([3, 5].map((line) => ({ line, cause: 'relabelled' })));
  });

  it('through sub-flows and hooks, round a cycle', async () => {
    const { affected } = await impact(['help'], [], {
      'a.yaml': flow('- back', 'onFlowStart:\n  - runFlow: sub/b.yaml\n'),
      'sub/b.yaml': flow('- back\n- retry: {file: c.yaml}'),
      'sub/c.yaml': flow(`${tap('help')}\n- runFlow: b.yaml`),
      'fine.yaml': flow('- back'),
    });
    expect(affected.map(({ file }) => file)).toEqual(['a.yaml', 'sub/b.yaml', 'sub/c.yaml']);
    const via = [
      { file: 'a.yaml', line: 3 },
      { file: 'sub/b.yaml', line: 4 },
    ];
    expect(affected[0]).toMatchObject({
      subflow: false,
      breaks: [{ file: 'sub/c.yaml', line: 4, hook: 'onFlowStart', via }],
    });
  });

  it('only the caller whose env gives the id', async () => {
    const { affected, warnings } = await impact(['help_tab', 'home_tab'], ['home_tab'], {
      'a.yaml': flow('- runFlow: {file: open.yaml, env: {TAB: "${X}"}}', 'env: {X: help}\n'),
      'b.yaml': flow('- runFlow: {file: open.yaml, env: {TAB: home}}'),
      'open.yaml': flow(tap('${TAB}_tab')),
    });
    expect([affected.map(({ file, ids }) => [file, ids]), warnings]).toEqual([[['a.yaml', ['help_tab']]], []]);
  });

  it('warns of what it cannot tell', async () => {
    const body = `${tap('card_add')}\n${tap('${output.id}')}\n- tapOn: Add\n- runFlow: gone.yaml\n- tapOnn: x`;
    const { affected, warnings } = await impact([cards, button('card_add', 'Add')], [cards], body);
    expect(affected).toEqual([]);
    expect(warnings.map((text) => /^a\.yaml:(\d+)/.exec(text)?.[1]).sort()).toEqual(['4', '6', '7', '8', '9']);
  });
});

describe('renames', () => {
  const renamed = async (...args: Parameters<typeof impact>) => (await impact(...args)).changes[0]?.after;

  it('keep every other byte', async () => {
    const source = (id: string) =>
      `\uFEFFappId: a.b\r\n---\r\n# save_btn\r\n- tapOn:\r\n      id:   ${id}  # why\r\n- tapOn: {id: '${id}'}\r\n- inputText: save_btn\r\n- assertNotVisible: {id: "^${id}$"}`;
    const found = await impact(['save_btn'], ['SaveButton'], { 'a.yaml': source('save_btn') });
    expect(found).toMatchObject({
      renames: [{ from: 'save_btn', to: 'SaveButton' }],
      affected: [{ mended: true }],
      changes: [{ after: source('SaveButton') }],
    });
  });

  it.each<[Sketch, Sketch, string, string]>([
    ['save_btn', 'save.button', 'save_btn', '"save\\\\.button"'],
    ['save.btn', 'save.button', 'save.btn', 'save.button'],
    [button('cart_remove', 'Remove'), button('cart_delete', 'Remove'), 'cart_remove', 'cart_delete'],
    [button('LoginAttempt', 'Get OTP'), button('RequestOtp', 'Get OTP'), 'LoginAttempt', 'RequestOtp'],
    ['order_row_${i}', 'orderRow${i}', 'order_row_3', 'orderRow3'],
    ['order_row_${i}', 'orderRow${i}', '"order_row_${N}"', '"orderRow${N}"'],
    ['save_btn', 'save_button', `"\${ID || 'save_btn'}"`, `"\${ID || 'save_button'}"`],
  ])('%j to %j in %s', async (from, to, id, next) => {
    expect(await renamed([from], [to], tap(id))).toBe(flow(tap(next)));
  });

  it.each<[Sketch[], Sketch[]]>([
    [['pay_now'], ['pay_later']],
    [[button('pay_now', 'Pay')], [button('pay_later', 'Pay')]],
    [[button('pay_now', 'Pay')], [button('payNow', 'Pay later')]],
    [[button('pay_now', 'Pay all')], [button('payNow', 'Pay')]],
    [['pay_now'], ['payNow', 'pay-now']],
    [['pay_now', 'pay-now'], ['payNow']],
    [['pay_now'], [{ eventName: 'payNow', reachesSemantics: false }]],
  ])('never %j to %j', async (old, next) => {
    expect(await impact(old, next, tap('pay_now'))).toMatchObject({
      renames: [],
      diff: '',
      affected: [{ mended: false }],
    });
  });

  it.each([
    ['usd_to_inr', 'inr_to_usd'],
    ['delete_photo', 'delete_photos'],
    ['remove_photo', 'delete_photos'],
    ['offset_-5', 'offset_5'],
    ['delete', 'delete_all'],
    ['password_field', 'new_password_field'],
    ['lock', 'unlock'],
    ['otp', 'resend_otp'],
  ])('never %s to %s, though the label stays', async (from, to) => {
    const found = await impact([button(from, 'Go on')], [button(to, 'Go on')], tap(from));
    expect(found).toMatchObject({ renames: [], diff: '' });
  });

  it('reach an env constant, unless something else reads it', async () => {
    const files = (more: string, id = 'save_btn') => ({
      'a.yaml': flow(`- runFlow: {file: b.yaml, env: {ID: ${id}}}`),
      'b.yaml': flow(`${tap('${ID}')}${more}`),
      'log.js': 'console.log(ID)',
    });
    expect(await renamed(['save_btn'], ['saveButton'], files(''))).toBe(files('', 'saveButton')['a.yaml']);
    for (const more of ['\n- inputText: ${ID}', '\n- runScript: log.js', `\n${tap('${ID}_icon')}`])
      expect(await renamed(['save_btn'], ['saveButton'], files(more))).toBeUndefined();
  });

  it("leave the author's own pattern alone", async () => {
    const found = await impact(['save_btn'], ['saveButton'], tap('"save_.*"'));
    expect(found).toMatchObject({ diff: '', affected: [{ ids: ['save_btn'], mended: false }] });
  });
});

it('coverage lists what no flow touches', async () => {
  const widgets = [
    'home',
    cards,
    'card_add',
    button('pay', 'Pay'),
    button('ok_a', 'OK'),
    { ...button('ok_b', 'OK'), screen: 'Help' },
  ];
  const body = `${tap('home')}\n${tap('card_add')}\n${tap('".*"')}\n- tapOn: Pay\n- tapOn: OK`;
  const found = await coverageOf(registry(widgets), suite(body));
  expect(found.untouchedWidgets.map(({ eventName }) => eventName)).toEqual(['card_${i}', 'ok_a', 'ok_b']);
  expect(found).toMatchObject({ touchedCount: 3, untouchedScreens: ['Help'] });
});
