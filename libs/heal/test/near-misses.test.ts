// Each harmless change stands beside the bugs that look most like it.
import type { Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { button, healAfter, label, type Screens } from './shop.ts';

const heading = (text: string): Widget => label(text, { role: 'heading' });

async function outcomeOf(flow: string, green: Screens, red: Screens): Promise<[string | undefined, string]> {
  const { verdict, diagnosis, explanation } = await healAfter(flow, green, red);
  return [verdict === 'unresolved' ? diagnosis?.cause : verdict, `${diagnosis?.summary} ${explanation}`];
}

describe('a later line of a card', () => {
  const account =
    (line: string): Screens =>
    (shop) =>
      shop.flag
        ? [heading('Accounts'), label(`Chequing\nNumber: **** 6789\n${line}`)]
        : [heading('Bank'), button('Open', { onTap: () => (shop.flag = true) })];

  it.each([
    ['Account balance: $25', 'healed'],
    ['Your Balance: $25', 'healed'],
    ['Account balance: $50', 'app_bug'],
    ['Current balance: $25', 'unclear'],
    ['Previous balance: $25', 'unclear'],
  ])('that is now "%s": %s', async (line, expected) => {
    const flow = String.raw`- tapOn: Open
- assertVisible: 'Chequing\n.*\nBalance: \$25'`;
    const [outcome, why] = await outcomeOf(flow, account('Balance: $25'), account(line));
    expect(outcome, why).toBe(expected);
  });
});

describe('a tab in another place', () => {
  const bar =
    (tabs: string[], pages = tabs): Screens =>
    (shop) => [
      heading(shop.page),
      ...['top', 'middle', 'end'].map((part) => label(`${shop.page} ${part}`)),
      label('Tea'),
      ...tabs.map((tab, at) =>
        button(`${tab}\nTab ${at + 1} of ${tabs.length}`, {
          x: 100 * at,
          y: 750,
          width: 100,
          onTap: () => void (shop.page = `${pages[at]}`),
        }),
      ),
    ];
  const FIRST = ['Start', 'Liked', 'Cart'];
  const SWAPPED = ['Start', 'Cart', 'Liked'];

  it.each<[string, string, Screens, string]>([
    ['with its own page', 'tapOn', bar(SWAPPED), 'healed'],
    ['behind a new tab', 'tapOn', bar(['Start', 'Liked', 'News', 'Cart']), 'healed'],
    ["with the other tab's page", 'tapOn', bar(SWAPPED, FIRST), 'app_bug'],
    ['because a tab is missing', 'tapOn', bar(['Start', 'Cart']), 'unclear'],
    ['which is what the flow checks', 'assertVisible', bar(SWAPPED), 'unclear'],
  ])('%s', async (_, command, red, expected) => {
    const [outcome, why] = await outcomeOf(`- ${command}: Cart.*Tab 3 of 3\n- assertVisible: Tea`, bar(FIRST), red);
    expect(outcome, why).toBe(expected);
  });
});

describe('a dialog that keeps none of its texts', () => {
  const form =
    (title: string, message: string, way: string): Screens =>
    (shop) => {
      const close = button(way, { y: 400, onTap: () => (shop.flag = false) });
      const children = [label(title, { y: 300 }), label(message, { y: 350 }), close];
      return shop.flag
        ? [{ role: 'dialog', label: 'Alert', y: 280, height: 200, children }]
        : [heading('Risk'), button('Predict', { onTap: () => (shop.flag = true) })];
    };
  const ASKS = 'Please select all options before getting results';

  it.each([
    ['Missing information', 'Select all options to get your results', 'healed'],
    ['Missing information', 'Please select a doctor before getting results', 'unclear'],
    ['Tip', 'All options matter for getting results', 'unclear'],
    ['Error', 'Could not get your results', 'app_bug'],
    ['Low risk', 'No treatment is advised', 'app_bug'],
  ])('%s, %s: %s', async (title, message, expected) => {
    const flow = `- tapOn: Predict\n- assertVisible: ${ASKS}\n- tapOn: OK\n- assertVisible: Risk`;
    const [outcome, why] = await outcomeOf(flow, form('Alert', ASKS, 'OK'), form(title, message, 'Got it'));
    expect(outcome, why).toBe(expected);
  });
});

describe("a text that repeats its screen's name", () => {
  const app =
    (way: string, title: string, named: string): Screens =>
    (shop) =>
      shop.flag
        ? [heading(title), label(`Coming Soon: ${named}`), button('Back to Dashboard')]
        : [heading('Dashboard'), label('No data'), button(way, { onTap: () => (shop.flag = true) })];

  it.each([
    ['My Account', 'My Account', 'My Account', true],
    ['Profile', 'My Account', 'My Account', false],
    ['My Account', 'Profile', 'My Account', false],
    ['My Account', 'My Account', 'Reports', false],
    ['Reports', 'Reports', 'Reports', false],
  ])('by way of %s, under %s, as %s: healed is %s', async (way, title, named, isHealed) => {
    const flow = '- tapOn: Profile\n- assertVisible: "Coming Soon: Profile"';
    const [outcome, why] = await outcomeOf(flow, app('Profile', 'Profile', 'Profile'), app(way, title, named));
    expect(outcome === 'healed', why).toBe(isHealed);
  });
});

describe('a number that is now in another row', () => {
  const cart =
    (...rows: [string, string][]): Screens =>
    () => [
      heading('Cart'),
      ...rows.flatMap(([dish, count]) => [
        label(dish),
        { children: [label(count, { width: 20, height: 26 }), label('Freshly made', { x: 100, width: 200 })] },
      ]),
    ];

  it.each<[string, Screens, string]>([
    ['alone', cart(['Breakfast', '1'], ['Lunch', '2']), 'app_bug'],
    ['with its dish', cart(['Lunch', '1'], ['Breakfast', '2']), 'unclear'],
  ])('%s', async (_, red, expected) => {
    const flow = '- assertVisible: { text: "2", below: Breakfast, above: Lunch }';
    const green = cart(['Breakfast', '2'], ['Lunch', '1']);
    const [outcome, why] = await outcomeOf(flow, green, red);
    expect(outcome, why).toBe(expected);
    expect(why.includes('"2" is now "1"')).toBe(expected === 'app_bug');
  });
});
