// Cases in a tester's own words. Each true one is red on an app that is wrong in just that respect.
import { accessTo, caseWith } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';
import { type Faults, teaApp } from './tea-app.ts';

interface Bugs {
  deadFilter?: boolean;
  reversed?: boolean;
  swappedPrices?: boolean;
  wrongRow?: boolean;
  message?: string;
  /** A dish that lies below the fold. */
  hidden?: string;
}

/** A menu whose items are loose texts with no node around them, as a Column gives them. */
function menuApp(bugs: Bugs = {}) {
  const device = new FakeDevice();
  const start = () => ({
    counts: { Soup: 1, Salad: 1, Pie: 1 } as Record<string, number>,
    filtered: false,
    note: '',
    scrolled: false,
  });
  let state = start();
  Object.assign(device.driver, {
    launch: async () => void (state = start()),
    swipe: async (from: { y: number }, to: { y: number }) => void (state.scrolled = to.y < from.y),
  });
  const prices: Record<string, string> = { Soup: '$4.00', Salad: '$6.50', Pie: '$3.25' };
  if (bugs.swappedPrices) Object.assign(prices, { Soup: prices.Salad, Salad: prices.Soup });
  const dish = (name: string, y: number): Widget[] => [
    label(name, { x: 100, y, width: 10 * name.length, height: 26 }),
    button('+', { x: 20, y, width: 32, height: 32, onTap: () => void state.counts[bugs.wrongRow ? 'Pie' : name]!++ }),
    label(String(state.counts[name] ?? 1), { x: 30, y: y + 44, width: 10, height: 20 }),
    label(prices[name] ?? '$1.00', { x: 100, y: y + 70, width: 50, height: 22 }),
    label('4.5', { x: 200, y: y + 70, width: 30, height: 18 }),
  ];
  device.draw = () => {
    const all = bugs.reversed ? ['Pie', 'Salad', 'Soup'] : ['Soup', 'Salad', 'Pie'];
    const names =
      state.scrolled && bugs.hidden
        ? [bugs.hidden]
        : all.filter((name) => !state.filtered || bugs.deadFilter || name !== 'Pie');
    const scroll = { x: 0, y: 0, up: state.scrolled, down: !state.scrolled, left: false, right: false };
    return [
      label('Menu', { role: 'heading', y: 0 }),
      button('Starters', {
        y: 50,
        width: 100,
        onTap: () => Object.assign(state, { filtered: true, note: 'Filter on' }),
      }),
      button('Send', {
        x: 200,
        y: 50,
        width: 120,
        onTap: () => void (state.note = bugs.message ?? 'Your order was sent to the kitchen'),
      }),
      {
        y: 100,
        height: 450,
        ...(bugs.hidden && { scrollable: true, scroll }),
        children: names.flatMap((name, at) => dish(name, 110 + 120 * at)),
      },
      label(`Table 7 • ${names.length} dishes • Waiter: Ada`, { y: 600, height: 30 }),
      state.note !== '' && label(state.note, { y: 750 }),
    ];
  };
  return { device, access: accessTo(device) };
}

type App = ReturnType<typeof menuApp>;

async function verify(steps: string, app: App, preconditions?: string) {
  const source = { ...caseWith(...steps.split(' | ')), preconditions };
  return (await generateFlow({ source, appId: 'app' }, rulesPlanner(), { app: app.access })).flow;
}

describe('on a menu', () => {
  const CASES: [string, Bugs][] = [
    ['Tap Starters => Only Soup and Salad are listed', { deadFilter: true }],
    ['Tap Starters => Soup and Salad are the only dishes', { deadFilter: true }],
    ['Tap Starters => Soup is shown and Pie is not shown', { deadFilter: true }],
    ['Open the app => Soup, Salad and Pie are listed in that order', { reversed: true }],
    ['Open the app => Salad is listed between Soup and Pie', { reversed: true }],
    ['Open the app => Soup $4.00, Salad $6.50', { swappedPrices: true }],
    ['Open the app => Soup is listed above Pie', { reversed: true }],
    ['Open the app => Salad costs $6.50 and is listed below Soup', { swappedPrices: true }],
    ['Check the price of "Salad" => "$6.50"', { swappedPrices: true }],
    ['Tap + on Salad => Salad has quantity 2', { wrongRow: true }],
    ['Tap + next to Soup => Its quantity becomes 2', { wrongRow: true }],
    ['Tap + of the second item => Salad has quantity 2', { wrongRow: true }],
    ['Tap + next to Soup => Its quantity increases by 1', { wrongRow: true }],
    ['Tap Starters => Dishes changes from 3 to 2', { deadFilter: true }],
  ];

  it.each(CASES)('"%s" is verified, and red on a wrong app', async (steps, bugs) => {
    const flow = await verify(steps, menuApp());
    expect([flow.verdict, flow.unresolved]).toEqual(['verified', []]);
    expect((await menuApp(bugs).device.run(flow.yaml)).status).toBe('failed');
  });

  it.each(CASES)('"%s" is a mismatch on the wrong app, and green once that is mended', async (steps, bugs) => {
    const flow = await verify(steps, menuApp(bugs));
    expect([flow.verdict, flow.unresolved]).toEqual(['mismatch', []]);
    expect((await menuApp().device.run(flow.yaml)).status).toBe('passed');
  });

  it.each([
    'Open the app => "Table 7" is shown',
    'Open the app => Waiter is Ada',
    'Tap Send => The order is sent',
    'Tap + next to Soup => The quantity goes up to 2',
    'Tap Starters to view the starters => A "Filter on" badge appears',
    'Tap Starters => The list shows 2 items',
    'On the home screen tap Starters => "Filter on" is shown',
    'Open the short menu with the Starters button => "Filter on" is shown',
    'Review the offer => Soup is shown',
  ])('"%s" is verified', async (steps) => {
    expect((await verify(steps, menuApp())).unresolved).toEqual([]);
  });

  it('scrolls back up for a text that an earlier claim has scrolled away from', async () => {
    const flow = await verify('Open the app => "Stew" is shown and "Soup" is shown', menuApp({ hidden: 'Stew' }));
    expect(flow.unresolved).toEqual([]);
  });

  it.each<[string, Bugs?]>([
    ['Open the app => Soup shows 4.0'],
    ['Open the app => Soup has quantity 4.5 and Salad has quantity 7'],
    ['Open the app => "Table" is shown'],
    ['Open the app => Soup is in the cart'],
    ['Open the app => The Soup recipe is shown'],
    ['Open the app => The red "Soup" is shown'],
    ['Tap Starters => The list shows 3 items'],
    ['Tap Starters => Two errors are shown'],
    ['Tap Starters => Soup appears and Pie disappears'],
    ['Tap Starters => Soup is shown and Salad is shown'],
    ['Tap + next to Soup => The quantity goes up to 2', { wrongRow: true }],
    ['Tap Send => The order is sent', { message: 'Your order will be sent soon' }],
    ['Tap Send => "sent to the kitchen" is shown', { message: 'It was not sent to the kitchen' }],
    ['Tap Starters => "Pie" is not shown', { hidden: 'Pie' }],
    ['Tap Starters => Only Soup and Salad are listed', { hidden: 'Stew' }],
  ])('"%s" is not verified', async (steps, bugs) => {
    expect((await verify(steps, menuApp(bugs))).verdict).not.toBe('verified');
  });
});

describe('on a list that the case fills', () => {
  it.each<[string, Faults, string?]>([
    ['Add a tea "Sencha" => The new tea appears in the list', { deadAdd: true }],
    ['Add two teas, "Sencha" and "Assam" => Both teas are listed', { room: 1 }],
    [
      'Delete "Sencha" => The tea is removed and the empty message is shown again',
      { deadAdd: true },
      'A tea "Sencha" exists',
    ],
    [
      'Tap Profile => The Profile screen opens with a Name field and a Save button | Enter "Ada" in Name and "36" in Age | Tap Save => User is back on the home screen',
      { answer: 'No' },
    ],
  ])('"%s" is verified, and red on a wrong app', async (steps, faults, preconditions) => {
    const flow = await verify(steps, teaApp(), preconditions);
    expect([flow.verdict, flow.unresolved]).toEqual(['verified', []]);
    expect((await teaApp(faults).device.run(flow.yaml)).status).toBe('failed');
  });

  it.each([
    'Tap Profile | Tap Save => The profile is saved',
    'Tap Profile | Tap Save => A success message is shown',
    'Tap Profile => The Totals screen opens',
  ])('"%s" is a mismatch', async (steps) => {
    const flow = await verify(steps, teaApp());
    expect(flow.verdict).toBe('mismatch');
    expect((await teaApp().device.run(flow.yaml)).status).toBe('failed');
  });
});

it.each([
  ['Confirm', ['Cancel', 'Remove'], ['Remove']],
  ['Dismiss the dialog', ['Not now', 'Remove'], ['Not now']],
  ['Dismiss the alert', ['OK'], ['OK']],
  ['Dismiss the alert', ['Remove'], []],
  ['Confirm', ['Cancel', 'Remove', 'Remove all'], []],
])('"%s" presses, of %j, %j', async (step, labels, pressed) => {
  const device = new FakeDevice();
  device.draw = () => [
    { role: 'dialog', y: 200, height: 300, children: labels.map((name, at) => button(name, { y: 220 + 50 * at })) },
  ];
  await verify(step, { device, access: accessTo(device) });
  expect([...new Set(device.touches)]).toEqual(pressed);
});

it.each(['Calculate 12 x 4', 'Enter 12 * 4 ='])('"%s" presses the keys that the keypad has', async (step) => {
  const device = new FakeDevice();
  device.draw = () => [...'124×='].map((key) => button(key));
  await verify(step, { device, access: accessTo(device) });
  expect(device.touches.slice(0, 5).join('')).toBe('12×4=');
});

it.each([
  ['B', 'second', 'verified'],
  ['D', 'last', 'verified'],
  ['C', 'second', 'mismatch'],
])('counts a grid in reading order: %s is %s is %s', async (name, position, verdict) => {
  const device = new FakeDevice();
  device.draw = () =>
    [...'ABCD'].map((tile, at) => button(`Tile ${tile}`, { x: 200 * (at % 2), y: 200 + 100 * (at >> 1), width: 180 }));
  const flow = await verify(`Open the app => "Tile ${name}" comes ${position}`, { device, access: accessTo(device) });
  expect(flow.verdict).toBe(verdict);
});

it('waits out a splash screen, and the flow does not wait for its text', async () => {
  const device = new FakeDevice();
  const start = device.delayed(2000);
  Object.assign(device.driver, { launch: async () => start.start() });
  device.draw = () => (start.done ? [label('Home', { role: 'heading' }), button('Help')] : [label('Warming up')]);
  const source = caseWith('Scroll down and tap Help');
  const { flow } = await generateFlow({ source, appId: 'https://app.test/' }, rulesPlanner(), {
    app: accessTo(device),
  });
  expect(flow.verdict).toBe('verified');
  expect(flow.yaml).not.toContain('Warming');
});

it.each([
  ['https://app.test/', ['Tea', 'Add', 'Tea']],
  ['app', ['Tea', 'Add']],
])(
  "gives a field that a button has cleared the focus again, if Maestro's web driver is to run it: %s",
  async (appId, taps) => {
    const { device, access } = teaApp();
    device.distort = (screen) => {
      const nodes = screen.nodes.map((node) => ({ ...node, focused: node.focused && device.touches.at(-1) !== 'Add' }));
      return { ...screen, nodes, source: 'flutter-web' };
    };
    const source = caseWith('Type "Sencha" in Tea and tap Add');
    const { flow } = await generateFlow({ source, appId }, rulesPlanner(), { app: access });
    expect([...flow.yaml.matchAll(/tapOn:\n +text: "(\w+)/g)].map(([, name]) => name)).toEqual(taps);
  },
);
