// Cases that a careless checker would get wrong.
import { caseWith } from '@maestrosmith/testing/fake-app';
import { expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';
import {
  answers,
  app,
  type App,
  control,
  card,
  cards,
  changes,
  field,
  heading,
  rows,
  still,
  textAt,
  texts,
} from '@maestrosmith/testing/small-apps';

async function verify(steps: string, { access }: App) {
  const source = caseWith(...steps.split(' | '));
  return (await generateFlow({ source, appId: 'app' }, rulesPlanner(), { app: access })).flow;
}
const pair = (name: string, value: string, y: number) => [textAt(name, y), textAt(value, y, 300)];
const cart = (message: string) =>
  app((s) => [
    heading('Cart'),
    control('Clear', 50, () => (s.done = true)),
    ...cards('Milk\n$1', 'Bread\n$2'),
    s.done && textAt(message, 400),
  ]);

it.each<[string, App]>([
  ['Tap Save => A success message is shown', answers('Save', 'Name is required before it can be saved')],
  ['Tap Save => A success message is shown', answers('Save', 'Changes will be saved when you are online')],
  ['Tap Pay => A success message is shown', answers('Pay', 'Your order is pending until payment is successful')],
  ['Tap Send => The order is sent', answers('Send', 'Order partially sent')],
  ['Tap Send => The order is sent', answers('Send', 'Order cancelled, refund sent')],
  ['Tap Pay => "Your order is confirmed" is shown', answers('Pay', 'We will email you once your order is confirmed')],
  ['Tap Pay => "$5.00" is shown', answers('Pay', 'Fee −$5.00')],
  ['Tap Clear => The cart is empty', cart('No coupon applied')],
  ['Open the app => The list is empty', still(textAt('No filters applied', 90), ...cards('Milk', 'Bread'))],
  ['Open the app => The discount is 10%', still(...pair('Tax', '10%', 120), ...pair('Total', '$55.00', 170))],
  [
    'Tap Go => The total is $45.00',
    changes(
      [...pair('Subtotal', '$40.00', 120), ...pair('To pay', '$44.00', 170)],
      [...pair('Subtotal', '$45.00', 120), ...pair('To pay', '$44.00', 170)],
    ),
  ],
  [
    'Tap Go => The cart count is 1',
    changes(
      [...pair('Wishlist', '0', 120), ...pair('Basket', '0', 170)],
      [...pair('Wishlist', '1', 120), ...pair('Basket', '0', 170)],
    ),
  ],
  [
    'Open the app => Eggs costs $9.00',
    still(textAt('Eggs', 120, 16, 60), textAt('Total', 400, 16, 80, 30), textAt('$9.00', 400, 300)),
  ],
  [
    'Open the app => Only Milk is listed',
    still(textAt('Milk', 120), textAt('Wholemeal bread with seeds', 170, 16, 200, 48)),
  ],
  ['Tap Go => Total increases to $30.00', changes(texts('Total: $40.00'), texts('Total: $30.00'))],
  [
    'Tap Pay next to Water => The status changes to "Paid"',
    app((s) => [
      heading('Bills'),
      ...['Water', 'Gas'].flatMap((name, at) => [
        textAt(name, 106 + 80 * at),
        textAt(s.done && name === 'Gas' ? 'Paid' : 'Due', 106 + 80 * at, 150),
        control('Pay', 100 + 80 * at, () => (s.done = true), 280),
      ]),
    ]),
  ],
])('false, so not verified: %s (%#)', async (steps, wrong) => {
  expect((await verify(steps, wrong)).verdict).not.toBe('verified');
});

it.each<[string, App, App]>([
  [
    'Open the app => Only "Room 101" and "Room 102" are listed',
    still(...cards('Room 101', 'Room 102')),
    still(...cards('Room 101', 'Room 102', 'Room 103')),
  ],
  [
    'Tap Go => Only Milk and Bread are listed',
    changes(cards('Milk', 'Bread', 'Eggs'), cards('Milk', 'Bread')),
    changes(cards('Milk', 'Bread', 'Eggs'), cards('Milk', 'Bread', 'Milk')),
  ],
  [
    'Tap Go => The list is empty',
    changes(cards('Milk', 'Bread'), [textAt('No items', 400)]),
    changes(cards('Milk', 'Bread'), [...cards('Milk', 'Bread'), textAt('No items', 400)]),
  ],
])('red on a broken app: %s', async (steps, right, broken) => {
  const flow = await verify(steps, right);
  expect(flow.verdict === 'verified' ? (await broken.device.run(flow.yaml)).status : 'failed').toBe('failed');
});

const notes = (hasHeading: boolean) =>
  app((s) => [
    heading('Notes'),
    hasHeading && textAt('Today', 60),
    ...['Milk', 'Bread', 'Eggs'].flatMap((name, at) => [
      textAt(name, 106 + 60 * at),
      control('Delete', 100 + 60 * at, () => (s.gone = name), 280),
    ]),
    s.gone && textAt(`${s.gone} deleted`, 750),
  ]);

it("does not delete the first item for the second, under a section's heading", async () => {
  const one = notes(true);
  await verify('Tap Delete of the second item', one);
  expect(one.device.layOut().map(({ text }) => text)).not.toContain('Milk deleted');
});

it("does not press the only row's control for a row that is missing", async () => {
  const one = rows(['Bread'], 'Add');
  await verify('Tap Add on the milk card', one);
  expect(one.device.touches).toEqual([]);
});

it('does not press Enter in a payment form to add a payee', async () => {
  const one = app((s) => [heading('Transfer'), field(s, 'Payee', 60), control('Send money', 300)]);
  await verify('Add a payee "Bob"', one);
  expect(one.device.received).not.toContain('key Enter');
});

const filters = () =>
  app((s) => [
    heading('Shop'),
    control('Dairy', 50, () => (s.done = true)),
    control('Milk', 50, undefined, 140),
    control('All', 50, undefined, 260),
    ...(s.done ? cards('Milk\n$1') : cards('Milk\n$1', 'Bread\n$2')),
  ]);

it.each<[string, App]>([
  ['Tap Dairy => Only Milk is listed', filters()],
  ['Open the app => Only Milk and Bread are listed', still(...texts('Milk', 'Bread', 'Pull to refresh'))],
  [
    'Open the app => Only Milk and Bread are listed',
    still(...cards('Milk', 'Bread'), { ...card('Checkout', 740), height: 48 }),
  ],
  ['Tap Register => A success message is shown', answers('Register', 'Please check your inbox to continue')],
])('true, so no mismatch: %s (%#)', async (steps, right) => {
  expect((await verify(steps, right)).verdict).not.toBe('mismatch');
});

it('takes "in the shop" for the screen of that title', async () => {
  expect((await verify('Open the app => Milk is in the shop', still(...cards('Milk')))).verdict).toBe('verified');
});

it.each([
  ['Open the app => Airport costs $53.50', 'verified'],
  ['Open the app => Airport costs $107.00', 'mismatch'],
])('finds a card by any of its lines: %s is %s', async (steps, verdict) => {
  const trips = still(...cards('Menu\n31.12.26\nClinic\nBy day\n$107.00', 'Menu\n31.12.26\nAirport\nBy night\n$53.50'));
  const flow = await verify(steps, trips);
  expect([flow.verdict, flow.yaml.includes('31')]).toEqual([verdict, false]);
});

it.each([
  ['Tap Sign up', 1],
  ['Tap the account link', 0],
])('takes the end of a longer text for a link: "%s" taps %i', async (step, taps) => {
  const login = still(control('Have no account? Sign up', 300, undefined, 16, 300));
  await verify(step, login);
  expect(new Set(login.device.touches).size).toBe(taps);
});
