import { DriverError } from '@maestrosmith/runtime';
import { caseWith, FakeShop } from '@maestrosmith/testing/fake-app';
import { shortForm } from '@maestrosmith/testing/registries';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';

async function verify(steps: string[], shop = new FakeShop(), context = {}) {
  return (
    await generateFlow({ source: caseWith(...steps), appId: 'shop' }, rulesPlanner(), { ...context, app: shop.access })
  ).flow;
}

const CART = 'Go to the cart';
const SETTINGS = 'Open the menu and open Settings';

describe('what happened is verified', () => {
  it.each([
    [['Open the app => Home screen is shown', `${CART} => The cart page opens`], 'id: "open_cart"'],
    [[`${CART} => The total is $45`], 'rightOf'],
    [[`${CART} => Total shows "$45.00"`], '45'],
    [[`${CART} => It offers to open a saved receipt`], '\\\\(50% off\\\\) \\\\$\\\\{x\\\\}'],
    [[`${CART} => No voucher is applied`], 'No voucher applied'],
    [
      [CART, 'Type "TEA5", and check that it appears', 'Delete it again => The Coupon field is empty'],
      'assertNotVisible',
    ],
    [[CART, 'Enter the coupon. Test data: Coupon: TEA5 => The Coupon field shows "TEA5"'], 'inputText: "TEA5"'],
    [[CART, 'Press the button that pays => A message says that the payment was sent'], 'Payment sent'],
    [[CART, 'Tap Remove next to "Bread" => "Bread removed" is shown'], 'below'],
    [
      [SETTINGS, 'Tick newsletters => The checkbox is checked', 'Turn off the dark theme => Dark theme is off'],
      'leftOf',
    ],
    [['Ask to see the catalogue', 'Pick Tea 25 in the list => Tea 25 is added'], 'scrollUntilVisible'],
    [['Open the catalog', 'Tap Tea 1 => Tea 1 is added', 'Do the same for Tea 2'], 'Tea 2 added'],
    [['Open the catalog', 'Scroll down => "Tea 30" is shown'], 'scrollUntilVisible'],
    [['Open the catalog', 'Scroll down to "Tea 30" => "Tea 30" is shown'], 'scrollUntilVisible'],
    [['Open the catalog', 'Scroll to the bottom => "Tea 30" is shown'], 'repeat'],
    [['Tap Sync => The sync is complete'], 'Sync complete'],
  ])('%j', async (steps, written) => {
    const shop = new FakeShop();
    const flow = await verify(steps, shop);
    expect(flow.unresolved).toEqual([]);
    expect([flow.verified, flow.steps.every((step) => step.verified), shop.launches]).toEqual([true, true, 2]);
    expect(flow.yaml).toContain(written);
  });
});

describe('what did not happen is not', () => {
  it.each([
    'The total is $54',
    'The total is €45',
    'The total is 5',
    'Tax is 2',
    'Total shows "45.0"',
    'Tax shows "$45.00"',
    'A voucher is applied',
    '"voucher applied" is shown',
    'The receipt is saved',
    'The receipt opens',
    'The payment is sent',
    'Milk is not shown',
    'The Pay now button is gone',
    'The Home screen is shown',
    'An error is shown',
    'Everything works',
    'No total is shown',
  ])('%s', async (expected) => {
    const flow = await verify([`${CART} => ${expected}`]);
    expect(flow).toMatchObject({ verified: false, steps: [{ verified: false }] });
    expect((await new FakeShop().device.run(flow.yaml)).status).toBe('failed');
  });

  it.each([
    ['Payment not sent', 'The payment is sent'],
    ['Payment will be sent', 'The payment is sent'],
    ['Payment failed', 'A success message appears'],
    ['Payment failed', 'The cart screen is shown'],
    ['Payment failed', 'No error is shown'],
    ['Payment sent', 'No message is shown'],
    ['Please enter a coupon', 'A message confirms the coupon'],
  ])('"%s" is not "%s"', async (answer, expected) => {
    const shop = Object.assign(new FakeShop(), { answer: () => answer });
    const { steps } = await verify([CART, `Tap Pay now => ${expected}`], shop);
    expect(steps.map(({ verified }) => verified)).toEqual([true, false]);
  });

  it.each([
    [['Go to the offers'], 'nothing changed'],
    [['Open Reports'], 'The screen shows "Home", "Menu", "Cart"'],
    [[CART, 'Tap Remove'], 'fits 2 elements'],
    [[CART, 'Tap Remove next to "Eggs"'], 'called "Eggs"'],
    [[CART, 'Enter the coupon'], 'no value for COUPON'],
  ])('%j', async (steps, reason) => {
    const flow = await verify([...steps, 'Tap Menu']);
    expect(flow.unresolved.map((step) => step.reason)).toEqual([
      expect.stringContaining(reason),
      expect.stringContaining('not tried'),
    ]);
  });

  it.each(['The Settings screen is shown', 'The user is taken to the Settings page'])(
    'a button is no sign that: %s',
    async (expected) => {
      expect((await verify([`Open the menu => ${expected}`])).verified).toBe(false);
    },
  );

  it('a flow that fails its replay', async () => {
    const shop = new FakeShop();
    shop.answer = () => (shop.launches === 1 ? 'Payment sent' : 'Paid already');
    const flow = await verify([CART, 'Tap Pay now => "Payment sent" is shown', 'Tap Coupon'], shop);
    expect(flow).toMatchObject({
      verified: false,
      unresolved: [{ order: 2, reason: expect.stringContaining('replayed') }, { order: 3 }],
    });
    expect(flow.steps.map((step) => step.verified)).toEqual([true, false, false]);
  });
});

it('tells a new title from the button that led to it, and refuses what held before', async () => {
  const flow = await verify([
    'Open the menu',
    'Tap Settings => The Settings screen opens',
    'Tick newsletters => Dark theme is on',
  ]);
  expect(flow.steps.map(({ verdict }) => verdict)).toEqual(['verified', 'verified', 'unproven']);
  expect(flow.steps[1]?.yaml).toContain('above');
});

it.each([
  [['Open the menu', 'Tap Delete'], 'Delete account'],
  [['Open the menu', 'Go to the account'], 'Delete account'],
  [[`${CART} => The total is $9`, 'Tap Pay now'], 'Pay now'],
])('commits nothing for %j', async (steps, control) => {
  const shop = new FakeShop();
  expect((await verify(steps, shop)).steps[1]?.verified).toBe(false);
  expect(shop.device.touches).not.toContain(control);
});

it('keeps a secret out of the result', async () => {
  const flow = await verify([CART, 'Type the password in Coupon => It appears'], new FakeShop({ PASSWORD: 'hunter2' }));
  expect(flow).toMatchObject({ verified: true, variables: ['PASSWORD'] });
  expect(JSON.stringify(flow)).not.toMatch(/hunter2|•/);
});

it('takes an id from the screen that the registry lacks, and says so', async () => {
  const flow = await verify([CART], new FakeShop(), { catalog: shortForm({ 'a.dart': 'Logout' }) });
  expect([flow.verified, flow.warnings]).toEqual([
    true,
    expect.arrayContaining([expect.stringContaining('"open_cart", which the registry lacks')]),
  ]);
});

it('goes to the app once for each action, and never for a check that holds', async () => {
  const shop = new FakeShop();
  await verify(['Open the app => Home is shown', `${CART} => The total is $45`, 'Enter coupon A1 => It appears'], shop);
  expect(shop.performs).toBe(4);
});

it('throws for an app that cannot be opened', async () => {
  const shop = new FakeShop();
  shop.device.driver.launch = () => Promise.reject(new DriverError('refused', 'shop is not installed.'));
  await expect(verify([CART], shop)).rejects.toThrow('The flow cannot be verified. shop is not installed.');
});
