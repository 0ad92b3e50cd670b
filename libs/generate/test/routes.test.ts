import { caseWith } from '@maestrosmith/testing/fake-app';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';
import { sketch } from './sketch.ts';
import { HARMFUL, townApp } from './town-app.ts';

async function verify(steps: string[], app = townApp(), preconditions?: string) {
  const source = { ...caseWith(...steps), preconditions };
  return (await generateFlow({ source, appId: 'town' }, rulesPlanner(), { app: app.access })).flow;
}

const tapsOf = (yaml: string): string[] => [...yaml.matchAll(/tapOn:\s+text: "(.*)"/g)].map(([, text = '']) => text);
const MENU = 'Open navigation menu';

describe('a route', () => {
  it.each([
    ['Navigate to the Log Meal screen', [MENU, 'Add a meal'], 'Log Meal'],
    ['Go to Ledger', [MENU, 'Ledger'], 'Ledger'],
    ['Open Profile', [MENU, 'Profile'], 'Personal data'],
    ['Go to the Savings statement', ['Wallet', 'View statement'], 'Savings statement'],
    ['Go to Reviews', ['Green tea\\\\n.*', 'Reviews'], 'Reviews'],
  ])('%s', async (step, taps, title) => {
    const app = townApp();
    const flow = await verify([step], app);
    expect(flow).toMatchObject({ unresolved: [], verdict: 'verified' });
    expect(tapsOf(flow.yaml)).toEqual(taps);
    expect(sketch(flow)).toContain(`; see '${title}'`);
    expect(app.device.touches.filter((touch) => HARMFUL.includes(touch))).toEqual([]);
  });

  it('scrolls to a control that is out of view', async () => {
    const flow = await verify(['Go to Taxes'], townApp(), 'User is on the Market screen');
    expect(flow).toMatchObject({ unresolved: [], verdict: 'verified' });
    expect(sketch(flow)).toContain("tap 'Ledger'; scrollUntilVisible element='Taxes' direction=DOWN; tap 'Taxes'");
  });

  it('sets up a precondition, and leaves the app where the flow has it', async () => {
    const steps = ['Tap Back => The Wallet screen is shown'];
    const flow = await verify(steps, townApp(), 'User is on the Daily statement screen');
    expect(flow).toMatchObject({ unresolved: [], verdict: 'verified' });
    expect(tapsOf(flow.yaml)).toEqual(['Wallet', 'View statement', 'Back']);
  });

  it('goes back from where the case is, and lets the rest of the step follow', async () => {
    const flow = await verify(['Tap Green tea', 'Go to the Log Meal screen and type "Soup" in Note => It appears']);
    expect(flow).toMatchObject({ unresolved: [], verdict: 'verified' });
    expect(tapsOf(flow.yaml).slice(1, 4)).toEqual(['Back', MENU, 'Add a meal']);
  });

  it('never repeats what the case has committed', async () => {
    const app = townApp();
    const flow = await verify(
      ['Tap Pay now => "Paid" is shown', 'Go to Personal data', 'Tap Back => "Paid" is shown'],
      app,
    );
    expect(flow).toMatchObject({ unresolved: [], verdict: 'verified' });
    expect(tapsOf(flow.yaml)).toEqual(['Pay now', MENU, 'Profile', 'Back']);
    // Once for the case, and once for its replay.
    expect(app.device.touches.filter((touch) => touch === 'Pay now')).toHaveLength(2);
  });

  it.each(['the cart', 'the Goodbye screen', 'the Prize screen', 'the Call screen'])(
    'to %s, behind a control that may commit, is not found',
    async (place) => {
      const app = townApp();
      const flow = await verify([`Go to ${place}`], app);
      expect(flow.unresolved).toMatchObject([
        { reason: expect.stringContaining('safe to try, which lead to "Market"') },
      ]);
      expect(app.device.touches.filter((touch) => [...HARMFUL, 'Lucky dip'].includes(touch))).toEqual([]);
      expect(app.stack()).toEqual(['Market']);
    },
  );
});

describe('no route hides a bug', () => {
  it.each([
    ['Tap Ledger'],
    ['Open the app => The Ledger screen is shown'],
    ['Verify that the user is on the Ledger screen'],
    ['Go to Wallet from the side menu'],
    ['Open the Ledger tab'],
  ])('%s', async (step) => {
    const app = townApp();
    expect((await verify([step], app)).verified).toBe(false);
    expect(app.device.touches.filter((touch) => touch !== MENU)).toEqual([]);
  });

  it.each([
    ['', 'nothing changed'],
    ['Ledger', 'opens the screen "Ledger"'],
  ])('a control of that name that opens "%s"', async (profile, reason) => {
    const flow = await verify(['Go to Profile'], townApp({ profile }));
    expect(flow.unresolved).toMatchObject([{ reason: expect.stringContaining(reason) }]);
  });
});
