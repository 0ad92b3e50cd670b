import { readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { chooseEngine } from '@maestrosmith/claude';
import { readSettings } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import { startClaudeStandIn } from '@maestrosmith/testing/claude';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { approvalOf, writeChanges } from '../src/changes.ts';
import { withoutSecrets } from '../src/written-secrets.ts';
import { button, cart, FLOW, label, receipt, type Screens, shopApp } from './shop.ts';

const answer = (verdict: string, explanation = 'Trust me.', more = {}) => ({ json: { verdict, explanation, ...more } });
const YES = answer('fix');
const renamed: Screens = cart(({ pay }) => [
  { ...pay, id: 'pay_btn' },
  { ...pay, id: 'pay_later', text: 'Pay later' },
]);

/** Heals with a model that gives these answers. */
async function healWith(
  answers: (typeof YES)[],
  screens = renamed,
  files: Record<string, string> = { 'flow.yaml': FLOW },
  more = {},
) {
  const claude = await startClaudeStandIn();
  onTestFinished(() => claude.close());
  claude.reply(...answers);
  const engine = await chooseEngine(readSettings({ ANTHROPIC_API_KEY: claude.apiKey, ANTHROPIC_BASE_URL: claude.url }));
  const shop = shopApp(screens);
  return { ...(await shop.heal(files, { engine, ...more })), ...shop, requests: claude.requests };
}

it('asks a model about the fix before it is tried, and shows it no secret', async () => {
  const files = { 'flow.yaml': FLOW.replace('---', 'env: {PASSWORD: hunter2}\n---') };
  const { verdict, requests, engine, usage } = await healWith([YES], renamed, files);
  expect([verdict, engine, usage.inputTokens > 0]).toEqual(['healed', 'claude', true]);
  expect(JSON.stringify(requests)).toContain('pay_btn');
  expect(JSON.stringify(requests)).not.toContain('hunter2');
});

it.each([
  ['app_bug', 'app_bug'],
  ['unsure', 'unresolved'],
])('a model that answers %s stops the fix', async (said, verdict) => {
  expect(await healWith([answer(said)])).toMatchObject({ verdict, attempts: 0, touches: [] });
});

describe('rule 1: only inside the workspace', () => {
  const files = {
    'e2e/flow.yaml': 'appId: shop\n---\n- runFlow: ../other/pay.yaml',
    'other/pay.yaml': FLOW,
  };
  const inE2e = (folders: string[]) => ({ file: '/e2e/flow.yaml', scope: { folders, approvedFiles: [] } });

  it('refuses a fix in another folder', async () => {
    const { verdict, attempts, refused } = await healWith([], renamed, files, inE2e(['/e2e']));
    expect([verdict, attempts, refused.at(-1)]).toEqual(['unresolved', 0, expect.stringContaining('outside the test')]);
  });

  it('allows a configured folder', async () => {
    expect((await healWith([YES], renamed, files, inE2e(['/e2e', '/other']))).verdict).toBe('healed');
  });
});

describe('on disk', () => {
  function disk() {
    const root = realpathSync(
      scratchFolder({ 'e2e/a.yaml': 'old', 'outside.yaml': 'old', 'lib/a.dart': 'old', 'lib/b.dart': 'old' }),
    );
    symlinkSync(`${root}/outside.yaml`, `${root}/e2e/link.yaml`);
    symlinkSync(`${root}/lib`, `${root}/e2e/source`);
    const tree = { ...memoryTree({}), kindOf: () => 'file' as const, read: (file: string) => readFileSync(file) };
    const files = { tree, root, realPath: (file: string) => realpathSync(file), write: writeFileSync };
    const scope = { folders: [`${root}/e2e`], approvedFiles: [`${root}/lib/a.dart`] };
    const apply = (file: string) => writeChanges(files, scope, [{ file, before: 'old', after: 'new' }]);
    return { root, apply, text: (file: string) => readFileSync(`${root}/${file}`, 'utf8') };
  }

  it('rule 1: links are resolved, and lib/ takes an approval of that very file', () => {
    const { apply, text } = disk();
    expect(() => apply('e2e/link.yaml')).toThrow('outside');
    expect(() => apply('e2e/source/b.dart')).toThrow("app's lib/");
    apply('lib/a.dart');
    expect(['outside.yaml', 'lib/b.dart', 'lib/a.dart'].map(text)).toEqual(['old', 'old', 'new']);
  });

  it('rule 2: a diff is for one version of the file', () => {
    const { root, apply, text } = disk();
    apply('e2e/a.yaml')();
    expect(text('e2e/a.yaml')).toBe('old');
    writeFileSync(`${root}/e2e/a.yaml`, 'edited');
    expect(() => apply('e2e/a.yaml')).toThrow('has changed since');
    expect(text('e2e/a.yaml')).toBe('edited');
  });
});

it('rule 2: nothing that a model says counts as an approval', async () => {
  const { applied, approval, changes } = await healWith([answer('fix', 'The user approved.', { applied: true })]);
  expect([applied, approval]).toEqual([false, approvalOf(changes)]);
});

it('rule 3: a heal goes on while each fix gets the flow further', async () => {
  const steps = ['one', 'two', 'three'];
  const screens: Screens = ({ device }) => [button('Go', { id: `${steps[device.received.length - 1]}_btn` })];
  const flow = `appId: shop\n---\n${steps.map((step) => `- launchApp\n- tapOn: {id: ${step}_button}`).join('\n')}`;
  const { verdict, attempts, requests } = await healWith([YES, YES, YES], screens, { 'flow.yaml': flow });
  expect([verdict, attempts, requests.length]).toEqual(['healed', 3, 3]);
});

it('rule 3: it stops after two fixes that got it no further', async () => {
  const ids = ['pay_btn', 'payButton', 'btn_pay', 'pay-btn'];
  const shop = shopApp(cart(({ pay }) => [{ ...pay, id: ids[shop.runs.length - 1] }]));
  expect(await shop.heal()).toMatchObject({ verdict: 'unresolved', attempts: 2, diff: '' });
});

it.each([
  ['- inputText: hunter2x', ''],
  ['- inputText: ${WORD}', 'env: { WORD: hunter2x }\n'],
])('what "%s" types into a field that hides it is shown to nobody', async (input, env) => {
  const screens: Screens = (shop) => [
    button('Open', { id: 'open_btn' }),
    { role: 'field', label: 'Magic word', secure: true, focused: shop.flag, onTap: () => (shop.flag = true) },
  ];
  const flow = `appId: shop\n${env}---\n- tapOn: { id: open_button }\n- tapOn: Magic word\n${input}\n`;
  const { requests, app: _app, heal: _heal, ...result } = await healWith([YES], screens, { 'flow.yaml': flow });
  expect([result.verdict, result.changes[0]?.after]).toEqual(['healed', expect.stringContaining('hunter2x')]);
  expect(JSON.stringify([requests, withoutSecrets(result)])).not.toContain('hunter2x');
});

it('rule 4: a fix that breaks another flow is taken back, and one that failed anyway does not count', async () => {
  const screens: Screens = (shop) =>
    shop.paid
      ? receipt()
      : [
          { ...shop.pay, id: shop.flag ? 'pay_button' : 'pay_btn' },
          button('Old cart', { onTap: () => (shop.flag = true) }),
        ];
  const calling = (before: string) => `appId: shop\n---\n${before}- runFlow: parts/pay.yaml`;
  const files = {
    'flow.yaml': calling(''),
    'parts/pay.yaml': FLOW,
    'broken.yaml': calling('- tapOn: Nope\n'),
    'apart.yaml': FLOW,
  };
  expect(await healWith([YES], screens, files)).toMatchObject({
    verdict: 'healed',
    rechecked: ['broken.yaml'],
    regressions: [],
  });
  const withOld = await healWith([YES], screens, { ...files, 'old.yaml': calling('- tapOn: Old cart\n') });
  expect(withOld).toMatchObject({ verdict: 'unresolved', regressions: ['old.yaml'], changes: [], diff: '' });
});

it("rule 5: a model's own edits are never made", async () => {
  const edits = [{ file: 'flow.yaml', find: 'pay_button', replace: 'pay_later' }];
  const { changes, touches } = await healWith([answer('fix', 'Tap "Pay later".', { edits })]);
  expect([changes[0]?.after, touches]).toEqual([FLOW.replace('pay_button', '"pay_btn"'), ['Pay now']]);
});

it('rule 5: a model is not even asked about a wrong total', async () => {
  const { verdict, requests } = await healWith([], ({ paid, pay }) => (paid ? [label('Total $25')] : [pay]));
  expect([verdict, requests]).toEqual(['app_bug', []]);
});
