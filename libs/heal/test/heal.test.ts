import type { AppRequest } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import { Catalog, type Widget } from '@maestrosmith/registry';
import { describe, expect, it } from 'vitest';
import { diagnoseFlow } from '../src/diagnose/diagnose.ts';
import { sameMeaning } from '../src/meaning.ts';
import { button, cart, FLOW, label, receipt, type Screens, type Shop, shopApp } from './shop.ts';

const BY_TEXT = { 'flow.yaml': FLOW.replace('\n    id: pay_button # by id', ' Pay now') };
const changedLines = (diff: string) =>
  diff
    .split('\n')
    .filter((line) => /^[+-](?![+-]{2})/.test(line))
    .join('\n');
const dialog = (shop: Shop, title: string, ...choices: string[]) => ({
  role: 'dialog' as const,
  height: 800,
  children: [
    label(title, { y: 100 }),
    ...choices.map((text, at) => button(text, { y: 200 + 50 * at, onTap: () => (shop.flag = true) })),
  ],
});
const list = (shop: Shop, below: ReturnType<Screens>) => [
  {
    scrollable: true,
    height: 800,
    children: shop.device.received.some((line) => line.startsWith('swipe')) ? (below as []) : [label('Offers')],
  },
];

describe('drift is healed with the smallest edit', () => {
  it.each<[string, Screens, Record<string, string> | undefined, string, string]>([
    [
      'a renamed id',
      cart(({ pay }) => [{ ...pay, id: 'btnPay' }]),
      undefined,
      'selector_drift',
      '-    id: pay_button # by id\n+    id: "btnPay" # by id',
    ],
    [
      'an id that only its label explains',
      cart(({ pay }) => [{ ...pay, id: 'cta1' }]),
      undefined,
      'selector_drift',
      '+    id: "cta1"',
    ],
    [
      'a changed label',
      cart(({ pay }) => [{ ...pay, text: 'Make payment' }]),
      BY_TEXT,
      'selector_drift',
      '+- tapOn: "Make payment"',
    ],
    [
      'the id of an expectation',
      ({ paid, pay }) => (paid ? [label('Thanks', { id: 'receiptHeader' }), label('Total $20')] : [pay]),
      undefined,
      'selector_drift',
      '{ id: "receiptHeader" }',
    ],
    [
      'a control out of view',
      cart((shop) => list(shop, [shop.pay])),
      undefined,
      'off_screen',
      '+- scrollUntilVisible:',
    ],
    [
      'a renamed control out of view',
      cart((shop) => list(shop, [{ ...shop.pay, id: 'pay_cta' }])),
      undefined,
      'selector_drift',
      '+      id: "pay_cta"',
    ],
    [
      'a new dialog',
      cart((shop) => [shop.flag ? shop.pay : dialog(shop, 'Join our club', 'Join', 'Not now')]),
      undefined,
      'covered',
      '"Join our club"',
    ],
    [
      'a second match',
      cart(({ pay }) => [
        { children: [label('Gift card'), label('Pay now', { x: 200, tappable: true })] },
        { children: [label('Green tea'), { ...pay, id: undefined, x: 200 }] },
      ]),
      BY_TEXT,
      'ambiguous_selector',
      '+    rightOf:\n+      text: "Green tea"',
    ],
  ])('%s', async (_name, screens, files, cause, line) => {
    const { verdict, diff, diagnosis, attempts, applied } = await shopApp(screens).heal(files);
    expect([verdict, diagnosis?.cause, attempts, applied]).toEqual(['healed', cause, 1, false]);
    expect(changedLines(diff)).toContain(line);
  });

  it("all the renames in the registry's history, at once", async () => {
    const registry = (...widgets: [string, string][]) => ({
      appId: 'shop',
      version: '',
      widgetCount: 2,
      widgets: widgets.map(([eventName, text], line): Widget => ({
        eventName,
        label: text,
        line,
        file: 'cart.dart',
        screen: 'Cart',
      })),
    });
    const { heal } = shopApp(({ paid, pay }) =>
      paid ? [label('Thank you', { id: 'w_902' }), label('Total $20')] : [{ ...pay, id: 'w_17' }],
    );
    const history = [registry(['pay_button', 'Pay now'], ['receipt_title', 'Thank you'])];
    const { attempts, diff } = await heal(undefined, {
      history,
      catalog: new Catalog(registry(['w_17', 'Pay now'], ['w_902', 'Thank you'])),
    });
    expect([attempts, diff]).toEqual([1, expect.stringMatching(/w_17[^]*w_902/)]);
  });

  it('and a label that the flow wants gone is checked under both names', async () => {
    const { heal } = shopApp(cart(({ pay }) => [{ ...pay, text: 'Pay' }]));
    const { changes } = await heal({ 'flow.yaml': `${BY_TEXT['flow.yaml']}- assertNotVisible: Pay now\n` });
    expect(changes[0]?.after).toMatch(/assertNotVisible: Pay now\n- assertNotVisible:\s+text: "Pay"/);
  });
});

describe('a bug is reported, and nothing is tried on a neighbour', () => {
  const neighbour = (text: string, id: string) => cart(({ pay }) => [{ ...pay, text, id }]);
  it.each<[string, Screens, string]>([
    [
      'a wrong total',
      ({ paid, pay }) => (paid ? receipt(25) : [pay]),
      'shows "Total $25" where the flow expects "Total $20"',
    ],
    ['a dead button', cart(({ pay }) => [{ ...pay, onTap: undefined }]), 'does nothing'],
    ['a disabled button', cart(({ pay }) => [{ ...pay, enabled: false }]), 'is disabled'],
    ['"Pay later"', neighbour('Pay later', 'pay_later_button'), 'is missing'],
    ['the same label on another id', neighbour('Pay now', 'cancel_order'), 'is missing'],
    ['a like id with another label', neighbour('Delete cart', 'pay_btn'), 'is missing'],
    [
      'an error dialog',
      cart((shop) => [shop.flag ? shop.pay : dialog(shop, 'Something went wrong', 'Close')]),
      'shows an error',
    ],
    [
      'a mild dialog that comes with a failed request',
      cart((shop) => {
        const request = { method: 'GET', url: '/prices', kind: 'data', outcome: 'answered', status: 500 } as const;
        const line = { time: shop.device.time, source: 'network', level: 'error', text: '', request } as const;
        shop.device.driver.logs = async () => [line];
        return [shop.flag ? shop.pay : dialog(shop, 'Prices may differ', 'Dismiss')];
      }),
      'GET /prices was answered with 500',
    ],
    ['a notice of a lock', cart((shop) => [shop.flag ? shop.pay : dialog(shop, 'Card blocked', 'OK')]), 'bad news'],
    ['an endless spinner', ({ paid, pay }) => [paid ? { role: 'progress' } : pay], 'never finishes'],
    [
      'a rename on top of a wrong total',
      ({ paid, pay }) => (paid ? receipt(2) : [{ ...pay, id: 'payBtn' }]),
      'Total $2"',
    ],
  ])('%s', async (_name, screens, said) => {
    const { heal, touches } = shopApp(screens);
    const { verdict, diff, bugReport } = await heal();
    expect([verdict, diff, bugReport]).toEqual(['app_bug', '', expect.stringContaining(said)]);
    expect(/is missing|shows an error/.test(said) ? touches : []).toEqual([]);
  });

  it('the tab that leads to a screen is not taken for that screen', async () => {
    const { heal } = shopApp(() => [button('Receipt', { id: 'receipt_tab' }), label('Home')]);
    expect(
      (await heal({ 'flow.yaml': 'appId: shop\n---\n- tapOn: Receipt\n- assertVisible: {id: receipt}' })).verdict,
    ).toBe('app_bug');
  });
});

it.each<[string, Screens, string]>([
  ['a reworded expectation', ({ paid, pay }) => (paid ? [label('Your total: $20')] : [pay]), 'selector_drift'],
  ['a question', cart((shop) => [shop.flag ? shop.pay : dialog(shop, 'Are you sure?', 'Close', 'Yes')]), 'covered'],
  ['a slow screen', (shop) => [shop.device.time > 1_018_500 ? shop.pay : label('Wait')], 'timing'],
])('%s is left to a person', async (_name, screens, cause) => {
  expect(await shopApp(screens).heal()).toMatchObject({ verdict: 'unresolved', attempts: 0, diagnosis: { cause } });
});

it('diagnoses with the step, the tree and the matches', async () => {
  const { app } = shopApp(() =>
    [button('Edit', { id: 'a' }), button('Edit', { id: 'b', enabled: false })].toReversed(),
  );
  const diagnosis = await diagnoseFlow(
    { tree: memoryTree({ 'f.yaml': 'appId: shop\n---\n- tapOn: Edit' }), root: '/', file: '/f.yaml' },
    app,
  );
  expect(diagnosis).toMatchObject({
    cause: 'ambiguous_selector',
    step: { line: 3 },
    elements: [{ id: 'b' }, { id: 'a' }],
    screenshot: 'f/failure.png',
  });
  expect(diagnosis.tree).toContain('Edit');
});

it.each([
  [
    true,
    'Sign in=Log in|Save=Save changes|Add to cart=Add to basket|Checkout=Proceed to checkout|Cart=Cart (2)|save_btn=saveButtonV2|Get OTP=Send code|Apply=Apply changes|email=e2e_email_field',
  ],
  [
    false,
    'Save=Save draft|Delete=Delete all|Pay $25=Pay $30|Log in=Log in with Google|item_3=item_4|Add to cart=Cart|Subscribe=Unsubscribe|Show=Hide|Copy=Copy link|payment_success=payment_error',
  ],
])('knows which names mean the same: %s', (same, pairs) => {
  expect(pairs.split('|').filter((pair) => sameMeaning(...(pair.split('=') as [string, string])) !== same)).toEqual([]);
});

describe.each([
  ['usd_to_inr', 'inr_to_usd'],
  ['Transfer savings to checking', 'Transfer checking to savings'],
  ['Delete photo', 'Delete photos'],
  ['zoom+', 'zoom-'],
  ['-5', '5'],
  ['Delete all', 'Delete'],
  ['password_field', 'new_password_field'],
  ['Password', 'New password'],
  ['Lock', 'Unlock'],
  ['OTP', 'Resend OTP'],
])('"%s" is never healed to "%s"', (was, now) => {
  const key = was.includes('_') ? 'id' : 'text';
  const files = { 'flow.yaml': `appId: shop\n---\n- tapOn: { ${key}: '${was.replace('+', '\\+')}' }` };
  const control = (name: string) => (key === 'id' ? { id: name, text: 'Go on' } : { id: 'w_1', text: name });

  it.each([false, true])('with a registry that ties the two together: %s', async (tied) => {
    const { heal, touches } = shopApp(({ pay }) => [{ ...pay, ...control(now) }]);
    const widgets = [{ eventName: control(was).id, label: control(was).text, file: 'cart.dart' }];
    const history = tied ? [{ appId: 'shop', version: '', widgetCount: 1, widgets }] : [];
    expect(await heal(files, { history })).toMatchObject({ verdict: 'app_bug', diff: '' });
    expect(touches).toEqual([]);
  });
});

describe('a screen is read as generating reads it', () => {
  it('takes no page for a dialog, though its role is that of one', async () => {
    const page = { role: 'dialog' as const, height: 800, children: [label('Cart'), button('Close', { y: 100 })] };
    const { heal, touches } = shopApp(({ device }) => {
      device.distort = (screen) => ({ ...screen, source: 'flutter-web' });
      return [page];
    });
    expect([(await heal()).verdict, touches]).toEqual(['app_bug', []]);
  });

  it('follows a label of two lines, in a pattern that Maestro can match', async () => {
    const flow = FLOW.replace('\n    id: pay_button # by id', String.raw` 'Pay\n?now'`).replace(
      'appId: shop',
      'url: http://shop.test',
    );
    const { diff } = await shopApp(
      cart(({ pay }) => [{ ...pay, id: undefined, text: 'Make\npayment', written: 'Makepayment' }]),
    ).heal({
      'flow.yaml': flow,
    });
    expect(diff).toContain(String.raw`Make\n?payment`);
  });
});

describe('with no record, a guess is not tried', () => {
  it('an expectation does not follow to the button that leads to its screen', async () => {
    const { heal } = shopApp(({ paid, pay }) =>
      paid ? [label('Account locked'), button('Go to dashboard', { id: 'go_to_dashboard' })] : [pay],
    );
    const flow = 'appId: shop\n---\n- tapOn: Pay now\n- assertVisible: {id: Dashboard}';
    expect(await heal({ 'flow.yaml': flow })).toMatchObject({ verdict: 'app_bug', attempts: 0 });
  });

  it.each([
    ['open_settings', 'healed'],
    ['settings', 'app_bug'],
  ])('an expectation of the id %s, which a button has now, ends as %s', async (id, verdict) => {
    const { heal } = shopApp(() => [button('Settings', { id: `${id}_button` })]);
    expect((await heal({ 'flow.yaml': `appId: shop\n---\n- assertVisible: {id: ${id}}` })).verdict).toBe(verdict);
  });

  it.each(['Donate', 'Suspend', 'Zap'])('no other row\'s "%s" is pressed', async (name) => {
    const pressed: string[] = [];
    const { heal } = shopApp(() => [
      ...['Ann', 'Bob', 'Cy'].map((row) => ({
        children: [label(row, { width: 100 }), button(name, { x: 200, width: 100, onTap: () => pressed.push(row) })],
      })),
      pressed.length > 0 && label(`Done for ${pressed.at(-1)}`),
    ]);
    const { diagnosis } = await heal({
      'flow.yaml': `appId: shop\n---\n- tapOn: ${name}\n- assertVisible: Done for Cy`,
    });
    expect([diagnosis?.cause, pressed]).toEqual(['ambiguous_selector', ['Ann']]);
  });

  it.each([
    [
      ['Accept all', 'Reject all'],
      ['Reject all', 'Pay now'],
    ],
    [['Accept all', 'Settings'], []],
    [['OK'], []],
    [['Got it'], []],
  ])('a cookie banner with %j is declined or left alone', async (choices, pressed) => {
    const { heal, touches } = shopApp(
      cart((shop) => [shop.flag ? shop.pay : dialog(shop, 'We use cookies', ...choices)]),
    );
    expect([(await heal()).diagnosis?.cause, touches]).toEqual(['covered', pressed]);
  });

  it('a kindred label is neither pressed nor called a bug', async () => {
    const { heal, touches } = shopApp(() => [button('Confirm')]);
    const { verdict, diagnosis } = await heal({ 'flow.yaml': 'appId: shop\n---\n- tapOn: Verify' });
    expect([verdict, diagnosis?.cause, touches]).toEqual(['unresolved', 'unclear', []]);
  });
});

describe('requests that fail', () => {
  const failing =
    (request: AppRequest): Screens =>
    (shop) => {
      const line = { time: shop.device.time, source: 'network', level: 'error', text: request.url, request } as const;
      if (shop.paid && !shop.flag) shop.device.driver.logs = async () => [line];
      shop.flag = shop.paid;
      return shop.paid ? receipt(25) : [shop.pay];
    };

  it('a font is no cause of a wrong value, and no line of the log', async () => {
    const font = { method: 'GET', url: 'https://fonts.test/a.woff2', kind: 'asset', outcome: 'no_answer' } as const;
    const { diagnosis } = await shopApp(failing(font)).heal();
    expect(diagnosis).toMatchObject({ cause: 'app_bug', summary: expect.stringContaining('Total $25'), logs: [] });
  });

  it('a 404 is an answer', async () => {
    const lost = { method: 'GET', url: '/prices', kind: 'data', outcome: 'answered', status: 404 } as const;
    const { diagnosis } = await shopApp(failing(lost)).heal();
    expect([diagnosis?.cause, diagnosis?.evidence.at(-1)]).toEqual(['app_bug', 'GET /prices was answered with 404.']);
  });

  it('a server that gives none is away', async () => {
    const away = { method: 'GET', url: '/prices', kind: 'data', outcome: 'no_answer' } as const;
    expect((await shopApp(failing(away)).heal()).diagnosis?.cause).toBe('environment');
  });
});
