import { accessTo, caseWith } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';

/** No button has a label. */
function pantry(user = 'Ada') {
  const device = new FakeDevice();
  const start = () => ({ items: ['Buy milk', 'Bread'], notice: '' });
  let state = start();
  Object.assign(device.driver, { launch: async () => void (state = start()) });
  const icon = (name: string, x: number, y: number, onTap: () => void): Widget => ({
    role: 'button',
    tappable: true,
    icon: name,
    x,
    y,
    width: 40,
    height: 40,
    onTap,
  });
  const say = (notice: string) => () => void (state.notice = notice);
  device.draw = () => [
    label('Hello,', { y: 10, width: 50, height: 20 }),
    label(user, { x: 54, y: 10, width: 40, height: 20 }),
    icon('shopping_cart', 350, 0, say('Nothing to pay')),
    icon('add', 300, 0, say('Name the item')),
    ...state.items.map((item, at) => {
      const y = 100 + 60 * at;
      const remove = () => void state.items.splice(at, 1);
      const children = [icon('edit', 300, y + 8, say(`Editing ${item}`)), icon('delete', 350, y + 8, remove)];
      return { label: item, y, height: 56, children };
    }),
    button('15, Tuesday, December 15, 2026', { y: 400, width: 40, onTap: say('Booked') }),
    state.notice !== '' && label(state.notice, { y: 500 }),
  ];
  return device;
}

async function verify(step: string, device = pantry()) {
  return (await generateFlow({ source: caseWith(step), appId: 'pantry' }, rulesPlanner(), { app: accessTo(device) }))
    .flow;
}

describe('a step names what a tester sees', () => {
  it.each([
    'Tap the cart icon => "Nothing to pay" is shown',
    'Tap + => "Name the item" is shown',
    'Tap the + button => "Name the item" is shown',
    'Tap the pencil icon next to Bread => "Editing Bread" is shown',
    'Tap the trash icon next to Buy milk => "Buy milk" is no longer shown',
    'Tap 15 => "Booked" is shown',
    'Open the app => "Hello, Ada" is shown',
  ])('%s', async (step) => {
    const flow = await verify(step);
    expect([flow.verdict, flow.unresolved, flow.warnings.filter((each) => each.includes('pixels'))]).toEqual([
      'verified',
      [],
      [],
    ]);
  });

  it.each([
    'Tap the trash icon => "Buy milk" is no longer shown',
    'Tap the heart icon => "Nothing to pay" is shown',
    'Open the app => The cart icon is shown',
  ])('and is unproven for: %s', async (step) => {
    expect((await verify(step)).verdict).toBe('unproven');
  });
});

it('is red for another name in a greeting of two texts', async () => {
  const { yaml } = await verify('Open the app => "Hello, Ada" is shown');
  expect((await pantry('Bob').run(yaml)).status).toBe('failed');
});

it('keeps the screen of an unproven step, and of no other', async () => {
  const [unproven, verified] = [await verify('Tap Checkout'), await verify('Tap + => "Name the item" is shown')];
  expect(unproven.steps[0]?.screen?.elements).toContainEqual(expect.objectContaining({ icon: 'shopping_cart' }));
  expect(verified.steps[0]?.screen).toBeUndefined();
});

/** One screen, which says "Done" once its control has been tapped. */
function showing(...widgets: Widget[]) {
  const device = new FakeDevice();
  let isDone = false;
  Object.assign(device.driver, { launch: async () => void (isDone = false) });
  device.draw = () => [
    label('Home', { role: 'heading' }),
    ...widgets.map((widget) => ({ y: 100, onTap: () => void (isDone = true), ...widget })),
    isDone && label('Done', { y: 400 }),
  ];
  return device;
}
const pictured = (icon: string, more: Widget = {}): Widget => ({
  role: 'button',
  tappable: true,
  icon,
  width: 40,
  ...more,
});

it.each<[string, Widget]>([
  ['Tap Close => "Done" is shown', pictured('close', { label: 'Delete account' })],
  ['Tap the x icon => "Done" is shown', pictured('close', { label: 'Delete account' })],
  ['Tap the cart icon => "Done" is shown', pictured('shopping_cart_checkout')],
  ['Open the app => The pause icon is shown', pictured('pause', { id: 'player' })],
])('takes an icon for no more than it says: %s', async (step, widget) => {
  const device = showing(widget);
  expect([(await verify(step, device)).verdict, device.touches]).toEqual(['unproven', []]);
});

const wrapped = (child: Widget): Widget[] => [
  { id: 'wrapper', children: [{ y: 100, ...child }], enabled: true, checked: false },
];
const box = (checked: boolean) => wrapped({ role: 'toggle', tappable: true, label: 'Remember me', checked });
const part = (text: string, x: number, y: number) => label(text, { x, y, width: 50, height: 20 });
const day = (text: string) => [button(text, { width: 40 })];

it.each<[string, Widget[], Widget[]]>([
  [
    'Open the app => The Save button is enabled',
    wrapped(button('Save', { enabled: true })),
    wrapped(button('Save', { enabled: false })),
  ],
  ['Open the app => Remember me is unchecked', box(false), box(true)],
  [
    'Open the app => "Ada Paid" is shown',
    [part('Ada', 0, 100), part('Paid', 54, 100)],
    [part('Ada', 0, 100), part('Due', 54, 100), part('Bob', 0, 160), part('Paid', 54, 160)],
  ],
  [
    'Tap "December 15, 2026" => "Done" is shown',
    day('15, Tuesday, December 15, 2026'),
    day('15, Friday, January 15, 2027'),
  ],
])('is verified, and red on a wrong app: %s', async (step, right, wrong) => {
  const { verdict, yaml } = await verify(step, showing(...right));
  expect([verdict, (await showing(...wrong).run(yaml)).status]).toEqual(['verified', 'failed']);
});
