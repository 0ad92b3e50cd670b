import { Catalog } from '@maestrosmith/registry';
import { caseWith } from '@maestrosmith/testing/fake-app';
import { StepBook } from '@maestrosmith/steps';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AppMap, exploreApp, type GenerateContext, generateFlow, rulesPlanner, toAppMap } from '../src/index.ts';
import { asScreen } from '../src/map/names.ts';
import { sketch } from './sketch.ts';
import { HARMFUL, townApp } from './town-app.ts';

async function explore(more: Partial<Parameters<typeof exploreApp>[1]> = {}) {
  const app = townApp();
  const map = new AppMap();
  const plan = { map, to: 'phone', launch: { launchApp: { clearState: true } }, maxTaps: 100, ...more } as const;
  return { app, map, ...(await exploreApp(await app.access.open('town'), plan)) };
}

async function make(steps: string[], context: GenerateContext, preconditions?: string) {
  const source = { ...caseWith(...steps), preconditions };
  return (await generateFlow({ source, appId: 'town' }, rulesPlanner(), context)).flow;
}

const namesOf = (map: AppMap): string[] => map.screens.map(({ name }) => name);
const explored = await explore();
const copy = (): AppMap => toAppMap(JSON.parse(JSON.stringify(explored.map)), 'app-map.json');

describe('exploring', () => {
  it('finds each screen behind a safe control, and presses no other', () => {
    expect(namesOf(explored.map)).toEqual([
      'Daily statement',
      'Green tea',
      'Ledger',
      'Log Meal',
      'Market',
      'Menu with Log out, Sync now',
      'Personal data',
      'Savings statement',
      'Your Favorite',
      'Your Wallet',
    ]);
    expect(explored).toMatchObject({ isComplete: true, map: { first: { name: 'Market' } } });
    expect(explored.app.device.touches.filter((touch) => [...HARMFUL, 'Lucky dip'].includes(touch))).toEqual([]);
  });

  it('knows that an item of the bar leads to one screen from all that have it', () => {
    const ways = explored.map.moves.filter(({ control }) => control.name === 'Favorite');
    expect(ways.map(({ from, to }) => `${from.name} > ${to.name}`)).toEqual([
      'Market > Your Favorite',
      'Your Wallet > Your Favorite',
    ]);
  });

  it("keeps to its budget, and to the project's lists", async () => {
    expect(await explore({ maxTaps: 2 })).toMatchObject({ taps: 2, isComplete: false });
    const { app, map } = await explore({ controls: { safeControls: ['Lucky dip'], neverTouch: ['Wallet'] } });
    expect(namesOf(map)).toContain('Prize');
    expect(app.device.touches).not.toContain('Wallet');
  });
});

describe('verifying', () => {
  it('adds what it sees, with no typed text and no control that commits as a way', async () => {
    const map = new AppMap();
    const steps = ['Go to Log Meal', 'Type "Leek soup" in Note', 'Tap Save meal', 'Tap Leek soup'];
    expect((await make(steps, { map, app: townApp().access })).verdict).toBe('verified');
    await make(['Tap Add to cart'], { map, app: townApp().access });
    expect(map.moves.map(({ control, to }) => `${control.name} > ${to.name}`)).toEqual([
      'Open navigation menu > Menu with Log out, Sync now',
      'Add a meal > Log Meal',
    ]);
    expect(namesOf(map)).toContain('Cart');
    expect(JSON.stringify(map)).not.toMatch(/leek/i);
  });

  it('takes the known route with no search, and leaves the map as it is', async () => {
    const app = townApp();
    const map = copy();
    expect((await make(['Go to Personal data'], { map, app: app.access })).verdict).toBe('verified');
    expect(app.device.touches).toEqual(['Open navigation menu', 'Profile', 'Open navigation menu', 'Profile']);
    expect(JSON.stringify(map)).toBe(JSON.stringify(explored.map));
  });

  it('searches where the map is out of date, and mends it', async () => {
    const stale = JSON.stringify(explored.map).replaceAll('Profile', 'Me');
    const map = toAppMap(JSON.parse(stale), 'app-map.json');
    expect((await make(['Go to Personal data'], { map, app: townApp().access })).verdict).toBe('verified');
    const ways = map.moves.filter(({ to }) => to.name === 'Personal data');
    expect(ways.map(({ control }) => control.name)).toEqual(['Profile']);
  });

  it('presses what the Dart source says only opens a screen', async () => {
    const screens = [
      { name: 'MarketScreen', title: 'Market', links: [{ label: 'Lucky dip', opens: 'PrizeScreen' }] },
      { name: 'PrizeScreen', title: 'Prize', links: [] },
    ];
    const catalog = new Catalog({ appId: 'town', version: '1', widgetCount: 0, widgets: [], screens });
    const flow = await make(['Go to the Prize screen'], { catalog, app: townApp().access });
    expect([flow.verdict, sketch(flow)]).toEqual(['verified', "tap 'Lucky dip'; see 'Prize'"]);
  });
});

describe('a draft', () => {
  it.each([
    [['Tap Back => The Wallet screen is shown'], 'User is on the Savings statement screen'],
    [['Go to the Daily statement'], 'User is on the Savings statement screen'],
    [['Go to the wallet', 'Go to Ledger'], undefined],
    [['Open the side menu', 'Go to Profile => The Personal data screen is shown'], undefined],
  ])('%j follows the map, and passes on the app', async (steps, preconditions) => {
    const flow = await make(steps, { map: copy() }, preconditions);
    expect(flow).toMatchObject({ verdict: 'draft', unresolved: [] });
    const run = await townApp().device.run(flow.yaml);
    expect(run.failure).toBeUndefined();
  });

  it('fails on an app whose control of that name opens nothing', async () => {
    const flow = await make(['Go to Profile'], { map: copy() });
    expect((await townApp({ profile: '' }).device.run(flow.yaml)).status).toBe('failed');
  });

  it('takes no route from a screen that it cannot tell, or through a forbidden control', async () => {
    const lost = await make(['Tap "Lucky dip"', 'Go to the wallet'], { map: copy() });
    const book = new StepBook({ neverTouch: ['Wallet'] });
    const barred = await make(['Go to the daily statement'], { map: copy(), book });
    expect([sketch(lost), sketch(barred)]).not.toContainEqual(expect.stringContaining('Wallet'));
  });

  it('follows the Dart source where there is no map', async () => {
    const links = ['Ledger', 'Profile'].map((label) => ({ label, opens: `${label}Screen`, inDrawer: true }));
    const screens = [
      { name: 'MarketScreen', first: true, links },
      { name: 'LedgerScreen', title: 'Ledger', links: [] },
      { name: 'ProfileScreen', links: [] },
    ];
    const catalog = new Catalog({ appId: 'town', version: '1', widgetCount: 0, widgets: [], screens });
    expect(sketch(await make(['Go to the ledger'], { catalog }))).toBe(
      "tap 'Open navigation menu'; tap 'Ledger'; see 'Ledger'; miss 'Profile'",
    );
  });
});

it.each([
  ['Orders of Thursday, Dec 31, 2026', 'Orders of #'],
  ['Cart (12)', 'Cart (#)'],
  ['Sunday specials', 'Sunday specials'],
])('calls the screen "%s" the same on any day', (text, name) => {
  const heading = { parent: -1, role: 'heading', text, box: { x: 0, y: 0, width: 200, height: 40 } } as const;
  expect(asScreen({ width: 400, height: 800, source: 'fake', nodes: [heading] })?.name).toBe(name);
});

describe('the file', () => {
  const screen = { name: 'Home', controls: [] };

  it.each([
    [{ version: 2, screens: [] }, 'newer MaestroSmith'],
    [{ version: 1, screens: [screen, screen] }, '"Home" twice'],
    [{ version: 1, screens: [{ ...screen, sign: { colour: 'red' } }] }, 'is not valid'],
    [{ version: 1, screens: [{ ...screen, sign: { text: '${1}' } }] }, 'an expression'],
  ])('refuses %j', (json, message) => {
    expect(() => toAppMap(json, 'app-map.json')).toThrow(message);
  });

  it('is the same in whatever order its screens and controls come', () => {
    const { screens } = explored.map.toJSON();
    fc.assert(
      fc.property(fc.shuffledSubarray(screens, { minLength: screens.length }), (shuffled) => {
        const map = new AppMap(shuffled.map((each) => ({ ...each, controls: each.controls.toReversed() })));
        expect(JSON.stringify(map)).toBe(JSON.stringify(explored.map));
      }),
      { seed: 14, numRuns: 20 },
    );
  });

  it('is read or refused, whatever it holds', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.constantFrom('text', 'id', 'below', 'x'), fc.jsonValue({ maxDepth: 2 })), (sign) => {
        const read = (): string => {
          try {
            return toAppMap({ version: 1, screens: [{ ...screen, sign }] }, 'app-map.json').screens[0]!.name;
          } catch (error) {
            return (error as { code: string }).code;
          }
        };
        expect(['Home', 'VALIDATION_ERROR']).toContain(read());
      }),
      { seed: 14 },
    );
  });
});
