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
