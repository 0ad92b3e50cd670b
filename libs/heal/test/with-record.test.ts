import { describeDiagnosis } from '@maestrosmith/runtime';
import type { Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { button, healAfter, label, type Screens, type Shop } from './shop.ts';

const heading = (text: string, more: Widget = {}): Widget => label(text, { role: 'heading', ...more });
const to = (shop: Shop, page: string): Widget => ({ onTap: () => void (shop.page = page) });

/** All that the versions of the app differ in. */
const FIRST = {
  unit: 'Weight (lbs)',
  action: 'Verify',
  other: 'Cancel',
  leadsTo: 'result',
  title: 'Dashboard',
  titleId: 'Dashboard',
  result: 'BMI: 22.9',
  message: 'Entry saved',
  history: 'Load History',
};

function app(changes: Partial<typeof FIRST> = {}): Screens {
  const own = { ...FIRST, ...changes };
  return (shop) => {
    const bar = ['Home', 'Meals', 'Goals', 'More'].map((tab, at) => button(tab, { x: 100 * at, y: 750, width: 100 }));
    const pages: Record<string, Widget[]> = {
      home: [
        heading('Your body'),
        { role: 'field', label: own.unit, focused: shop.flag, onTap: () => (shop.flag = true) },
        button(own.action, to(shop, own.leadsTo)),
        button(own.other, to(shop, 'locked')),
      ],
      result: [
        heading(own.title, { id: own.titleId }),
        label(own.result),
        label(own.message),
        button(own.history, to(shop, 'history')),
      ],
      history: [heading('Past weeks'), label('No data')],
      locked: [heading('Account locked'), button('Go to dashboard', { id: 'go_to_dashboard' })],
      lookalike: [
        heading('Offers'),
        label('Two for one'),
        label('Until Friday'),
        button('Load History', to(shop, 'history')),
      ],
    };
    return [...(pages[shop.page] ?? []), ...bar];
  };
}

const FLOW = String.raw`- extendedWaitUntil: { visible: 'Weight \(lbs\)', timeout: 30000 }
- tapOn: 'Weight \(lbs\)'
- tapOn: Verify
- assertVisible: { id: Dashboard }
- assertVisible: { text: 'BMI: 22\.9', above: { text: Load History } }
- assertVisible: Entry saved
- tapOn: Load History
- assertVisible: No data
- assertNotVisible: Verify`;
const healTo = (changes: Partial<typeof FIRST>, flow = FLOW) => healAfter(flow, app(), app(changes));

describe('a harmless change is followed', () => {
  it.each<[Partial<typeof FIRST>, RegExp, number]>([
    [{ action: 'Confirm' }, /tapOn: "Confirm"[^]*NotVisible: Verify\n- assertNotVisible:\s+text: "Confirm"/, 1],
    [{ history: 'Show History' }, /above: { text: "Show History" }[^]*tapOn: "Show History"/, 1],
    [{ unit: 'Body weight (lbs)', action: 'Confirm' }, /(?:Body weight[^]*){2}Confirm/, 1],
    [{ history: 'Past weeks' }, /tapOn: "Past weeks"/, 1],
    [{ titleId: 'home_root' }, /id: "home_root"/, 1],
    [{ message: 'Entry stored successfully' }, /assertVisible: "Entry stored successfully"/, 1],
    [{ action: 'Confirm', history: 'View History', message: 'Entry stored' }, /Confirm[^]*stored[^]*View History/, 2],
  ])('%j', async (changes, written, attempts) => {
    const { verdict, flow, fixes = [] } = await healTo(changes);
    expect({ verdict, flow }).toEqual({ verdict: 'healed', flow: expect.stringMatching(written) });
    expect(fixes.map(({ diagnosis }) => diagnosis.cause)).toEqual(Array(attempts).fill('selector_drift'));
  });

  it('in the words of a card that a pattern names, and in no others', async () => {
    const cards =
      (title: string, day: number): Screens =>
      () => [heading('Home'), button(`${title}\nToday: May ${day}`)];
    const { flow } = await healAfter(
      String.raw`- tapOn: 'Daily Overview(\n|Today:).*'`,
      cards('Daily Overview', 1),
      cards('Daily Summary', 2),
    );
    expect(flow).toContain(String.raw`'Daily Summary(\n|Today:).*'`);
  });

  it('in a check that a field holds nothing but its label', async () => {
    const form =
      (name: string): Screens =>
      () => [heading('Tasks'), { role: 'field', label: name }];
    const check = String.raw`- assertNotVisible: { text: '(?!(?:Add a task)\z).+', below: { text: Tasks } }`;
    expect((await healAfter(check, form('Add a task'), form('Enter a task'))).flow).toContain('(?:Enter a task)');
  });

  it('to all of a form that has been pushed out of view', async () => {
    const form =
      (gap: number): Screens =>
      (shop) => {
        const swipes = shop.device.received.filter((line) => line.startsWith('swipe')).length;
        const rows = ['Name', 'Age', 'Town', 'Save'].map((name, at) =>
          button(name, { y: gap * (at + 1) + 50 - 300 * swipes }),
        );
        return [
          heading('About you'),
          { scrollable: true, y: 50, height: 750, children: rows.filter(({ y = 0 }) => y >= 50 && y < 760) },
        ];
      };
    const taps = ['Name', 'Age', 'Town', 'Save'].map((name) => `- tapOn: ${name}`).join('\n');
    expect(await healAfter(taps, form(50), form(750))).toMatchObject({ verdict: 'healed', attempts: 1 });
  });

  it('where a field has moved past the text that it tells from its own', async () => {
    const page =
      (...order: Widget[]): Screens =>
      () => [heading('Tasks'), ...order];
    const [field, milk, tea] = [{ role: 'field', label: 'New task' } as const, label('Buy milk'), label('Buy tea')];
    const healBelow = (anchor: string, red: Screens) =>
      healAfter(`- assertVisible: { text: Buy tea, below: ${anchor} }`, page(field, milk, tea), red);
    expect((await healBelow('New task', page(milk, tea, field))).flow).toContain('above:');
    expect((await healBelow('Buy milk', page(field, tea, milk))).verdict).toBe('app_bug');
  });

  it("past an app's own dialog, which only its shape tells from a page", async () => {
    const card = { x: 60, width: 280 };
    const start =
      (hasNotice: boolean): Screens =>
      (shop) => {
        shop.device.distort = (screen) => ({ ...screen, source: 'flutter-web' });
        const close = button('Got it', { ...card, y: 400, onTap: () => (shop.flag = true) });
        const notice = [{ label: 'New in this version\nDates', ...card, y: 300, height: 200, children: [close] }];
        return [{ role: 'dialog', height: 800, children: hasNotice && !shop.flag ? notice : [heading('Home')] }];
      };
    const { flow } = await healAfter('- assertVisible: Home', start(false), start(true));
    expect(flow).toMatch(/when:[^]*New in this version[^]*Got it/);
  });

  it('in the condition of a tap that was left out for it', async () => {
    const form =
      (name: string): Screens =>
      (shop) => [
        heading('Login'),
        button(name, { onTap: () => (shop.flag = true) }),
        label(shop.flag ? 'Kept' : 'Lost'),
      ];
    const flow = '- runFlow: { when: { visible: Remember me }, commands: [tapOn: Remember me] }\n- assertVisible: Kept';
    expect((await healAfter(flow, form('Remember me'), form('Stay signed in'))).flow).toMatch(
      /(?:Stay signed in[^]*){2}/,
    );
  });
});

describe('a bug is not followed, and nothing that the flow did not mean is pressed', () => {
  it.each<[Partial<typeof FIRST>, string, string[]]>([
    [{ unit: 'Weight (kg)' }, 'is now "Weight (kg)"', []],
    [{ action: 'Delete' }, 'is now "Delete"', []],
    [{ result: 'BMI: 29.2' }, 'is now "BMI: 29.2"', ['Verify']],
    [{ message: 'Entry not saved' }, '"Entry not saved"', ['Verify']],
    [{ leadsTo: 'locked' }, 'leads to "Account locked", and not to "Dashboard"', ['Verify']],
    [{ leadsTo: 'home' }, 'does nothing', ['Verify']],
    [{ action: 'Confirm', result: 'BMI: 2.29' }, 'is now "BMI: 2.29"', ['Confirm']],
    [{ action: 'Confirm', leadsTo: 'locked' }, 'leads to "Account locked"', ['Confirm']],
  ])('%j', async (changes, said, pressed) => {
    const { verdict, diagnosis, touches } = await healTo(changes);
    expect([verdict, diagnosis?.summary]).toEqual(['app_bug', expect.stringContaining(said)]);
    expect(touches.filter((name) => name !== 'nothing')).toEqual(pressed);
  });

  it('a heading that has lost what it was about', async () => {
    const page =
      (title: string): Screens =>
      () => [heading(title), label('Rent'), label('Pay'), label('Food')];
    const { verdict } = await healAfter('- assertVisible: Savings history', page('Savings history'), page('History'));
    expect(verdict).not.toBe('healed');
  });

  it('a card whose price has changed, which the flow names only to find its button', async () => {
    const menu =
      (price: string): Screens =>
      () => [heading('Menu'), { ...label(`Toast\n${price}`), children: [button('Add', { x: 300, width: 100 })] }];
    const tap = String.raw`- tapOn: { text: Add, childOf: { text: 'Toast\n\$9' } }`;
    expect(await healAfter(tap, menu('$9'), menu('$90'))).toMatchObject({ verdict: 'app_bug', touches: [] });
  });

  it('an expected row that has gone to the end of its list', async () => {
    const list =
      (...rows: string[]): Screens =>
      (shop) => {
        const shown = shop.device.received.some((line) => line.startsWith('swipe')) ? rows.slice(1) : rows.slice(0, 3);
        return [
          heading('Newest first'),
          { scrollable: true, y: 50, height: 750, children: shown.map((row, at) => label(row, { y: 50 + 250 * at })) },
        ];
      };
    const { diagnosis } = await healAfter(
      '- assertVisible: Soup',
      list('Soup', 'Rice', 'Cake', 'Pie'),
      list('Rice', 'Cake', 'Pie', 'Soup'),
    );
    expect(diagnosis?.cause).toBe('unclear');
  });

  it.each([
    ['id', 'usd_to_inr', 'inr_to_usd'],
    ['text', 'Transfer savings to checking', 'Transfer checking to savings'],
    ['text', 'Delete photo', 'Delete photos'],
  ])('the %s %s, which is now %s in the same place', async (key, was, now) => {
    const page =
      (name: string): Screens =>
      () => [heading('Money'), button('Go on', { [key]: name }), label('Rates')];
    const result = await healAfter(`- tapOn: { ${key}: ${was} }`, page(was), page(now));
    expect(result).toMatchObject({ verdict: 'app_bug', touches: [] });
  });

  it('a wrong value behind a wording that cannot be judged', async () => {
    const flow = '- tapOn: Verify\n- assertVisible: Entry saved\n- assertVisible: "BMI: 22.9"';
    const message = 'We have noted all of that';
    expect((await healTo({ message }, flow)).diagnosis?.cause).toBe('unclear');
    expect((await healTo({ message, result: 'BMI: 0' }, flow)).diagnosis?.summary).toContain('"BMI: 0"');
  });

  it('another name in a sentence', async () => {
    const booked = (name: string): Screens => app({ message: `You will see ${name} on the day` });
    const flow = '- tapOn: Verify\n- assertVisible: You will see Lind on the day';
    expect((await healAfter(flow, booked('Lind'), booked('Okafor'))).verdict).toBe('app_bug');
  });

  it('two labels that have changed places', async () => {
    expect((await healTo({ action: 'Cancel', other: 'Verify' })).verdict).toBe('app_bug');
  });

  it('a renamed button that leads to a wrong screen, on which the flow passes', async () => {
    const flow = '- tapOn: Verify\n- tapOn: Load History\n- assertVisible: No data';
    const { verdict, diagnosis } = await healTo({ action: 'Confirm', leadsTo: 'lookalike' }, flow);
    expect([verdict, diagnosis?.summary]).toEqual(['app_bug', expect.stringContaining('leads to "Offers"')]);
  });

  it('a kindred button on a wrong screen', async () => {
    const page =
      (title: string, ...texts: string[]): Screens =>
      () => [heading(title), ...texts.map((text) => button(text))];
    const red = page('Close your account', 'Confirm', 'Download my data');
    const { verdict, touches } = await healAfter('- tapOn: Verify', page('Your code', 'Verify', 'Resend'), red);
    expect([verdict, touches]).toEqual(['app_bug', []]);
  });

  it('a label that may name another deed is left to a person', async () => {
    const { verdict, diagnosis, touches, bugReport } = await healTo({ action: 'Print' }, '- tapOn: Verify');
    expect([verdict, diagnosis?.cause, touches, bugReport]).toEqual(['unresolved', 'unclear', [], undefined]);
  });
});

describe('in a list', () => {
  const list =
    (rows: string[], name = 'Donate'): Screens =>
    (shop) => [
      heading('Causes'),
      ...rows.map((row) => ({
        children: [label(row, { width: 100 }), button(name, { x: 200, width: 100, ...to(shop, row) })],
      })),
      shop.page !== 'home' && label(`Thanks from ${shop.page}`, { y: 600 }),
    ];
  const CHECK = '\n- assertVisible: Thanks from Owls';

  it.each(['- tapOn: Donate', '- tapOn: { text: Donate, index: 0 }', '- tapOn: { point: "250,70" }'])(
    '%s goes to its old row, behind two new ones',
    async (tap) => {
      const { verdict, touches } = await healAfter(
        tap + CHECK,
        list(['Owls', 'Bees']),
        list(['Cats', 'Dogs', 'Owls', 'Bees']),
      );
      expect([verdict, touches.length]).toEqual(['healed', 2]);
    },
  );

  it("no other row's button is taken for a row that is gone", async () => {
    const tap = '- tapOn: { text: Delete, index: 0 }';
    const { verdict, touches } = await healAfter(
      tap + CHECK,
      list(['Owls', 'Bees'], 'Delete'),
      list(['Cats', 'Bees'], 'Remove'),
    );
    expect([verdict, touches]).toEqual([expect.not.stringMatching('healed'), []]);
  });

  it('another order may be the bug, where the flow has worked on the list', async () => {
    const sorted =
      (rows: string[]): Screens =>
      (shop) => [...list(rows)(shop), button('Sort', { y: 700 })];
    const healFrom = (first: string) =>
      healAfter(`${first}- tapOn: Donate${CHECK}`, sorted(['Owls', 'Bees']), sorted(['Bees', 'Owls']));
    expect((await healFrom('- tapOn: Sort\n')).diagnosis?.cause).toBe('unclear');
    expect((await healFrom('')).verdict).toBe('healed');
  });
});

describe('a diagnosis', () => {
  it('shows both screens at the first step where the runs part', async () => {
    const flow = '- tapOn: Verify\n- assertVisible: Load History\n- assertVisible: Entry saved';
    const { diagnosis, bugReport } = await healTo({ leadsTo: 'lookalike' }, flow);
    expect(diagnosis).toMatchObject({
      step: { step: 4 },
      comparison: { step: { step: 3 }, green: { title: 'Dashboard' }, red: { title: 'Offers' } },
    });
    for (const text of [bugReport, diagnosis && describeDiagnosis(diagnosis).join('\n')])
      expect(text).toMatch(/\+ The title "Offers" is new[^]*- The text "Entry saved" is gone/);
  });

  it('has one key in all flows that one change breaks', async () => {
    const keyOf = async (changes: Partial<typeof FIRST>, flow?: string) => (await healTo(changes, flow)).diagnosis?.key;
    const key = await keyOf({ leadsTo: 'locked' });
    expect(await keyOf({ leadsTo: 'locked' }, '- tapOn: Verify\n- tapOn: Load History')).toBe(key);
    expect(await keyOf({ leadsTo: 'home' })).not.toBe(key);
  });

  it('counts only the requests that did not fail in the passing run too', async () => {
    const away = (url: string) => ({ method: 'GET', url, kind: 'data', outcome: 'no_answer' }) as const;
    const calling =
      (result: string, ...urls: string[]): Screens =>
      (shop) => {
        const { driver, time } = shop.device;
        const requests = urls.map(away);
        driver.takeDeeds = () => ({ requests, writes: [] });
        driver.logs = async () =>
          requests.map((request) => ({ time, source: 'network', level: 'error', text: request.url, request }));
        return app({ result })(shop);
      };
    const diagnose = async (red: Screens) => (await healAfter(FLOW, calling(FIRST.result, '/ads'), red)).diagnosis;
    expect(await diagnose(calling('BMI: 0', '/ads'))).toMatchObject({ cause: 'app_bug', logs: [] });
    expect(await diagnose(calling('BMI: 0', '/ads', '/bmi'))).toMatchObject({
      cause: 'environment',
      logs: [{ text: '/bmi' }],
    });
  });

  const snackbar = (text: string): Screens => {
    const shownAt = new WeakMap<Shop, number>();
    return (shop) => [
      heading('Transfer'),
      button('Send', { onTap: () => void shownAt.set(shop, shop.device.time) }),
      shop.device.time < (shownAt.get(shop) ?? -Infinity) + 4000 && label(text, { y: 750 }),
    ];
  };
  const SEND = '- tapOn: Send\n- assertVisible: Money sent';

  it('has the error of a snackbar that is long gone', async () => {
    const { diagnosis, bugReport } = await healAfter(SEND, snackbar('Money sent'), snackbar('Transfer failed'));
    expect(diagnosis).toMatchObject({
      summary: 'The app shows an error: "Transfer failed".',
      messages: ['Transfer failed'],
      screenshot: expect.stringContaining('glimpse'),
    });
    expect(bugReport).toMatch(/Shown for a moment\n\n```text\nTransfer failed/);
  });

  it('sees that a snackbar has only been reworded', async () => {
    const { flow } = await healAfter(SEND, snackbar('Money sent'), snackbar('Your money has been sent'));
    expect(flow).toContain('assertVisible: "Your money has been sent"');
  });

  it('does not close the dialog that the app should have closed', async () => {
    const editor =
      (closes: boolean): Screens =>
      (shop) =>
        shop.flag
          ? [heading('Notes')]
          : [
              {
                role: 'dialog',
                height: 800,
                children: [
                  label('New note', { y: 100 }),
                  button('Save', { y: 200, onTap: () => (shop.flag = closes) }),
                  button('Close', { y: 250, onTap: () => (shop.flag = true) }),
                ],
              },
            ];
    const { verdict, touches } = await healAfter('- tapOn: Save\n- assertVisible: Notes', editor(true), editor(false));
    expect([verdict, touches]).toEqual(['app_bug', ['Save']]);
  });
});
