import type { Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { button, healAfter, label, type Screens, shopApp } from './shop.ts';

const heading = (text: string): Widget => label(text, { role: 'heading' });

describe('a kindred wording is no rename where it is data', () => {
  const showing =
    (result: Widget): Screens =>
    (shop) => [heading('Shop'), button('Go', { onTap: () => (shop.flag = true) }), shop.flag && result];
  const expecting = (key: 'id' | 'text', was: string, now: string) =>
    healAfter(
      `- tapOn: Go\n- assertVisible: { ${key}: "${was}" }`,
      showing(button('Milk', { [key]: was })),
      showing(button('Milk', { [key]: now })),
    );

  it.each([
    ['text', 'Type: Quiz', 'Type: Exam', 'unclear'],
    ['text', 'Cart', 'Cart (1)', 'unclear'],
    ['id', 'heart_filled', 'heart_outline', 'unclear'],
    ['id', 'row_selected', 'row', 'unclear'],
    ['id', 'drink', 'drink_dimmed', 'unclear'],
    ['id', 'sync_ok', 'sync_error', 'app_bug'],
    ['id', 'drink', 'drink_root', 'selector_drift'],
    ['id', 'cart_total', 'cart_sum', 'selector_drift'],
  ] as const)('the expected %s %s, which is now %s: %s', async (key, was, now, cause) => {
    const { diagnosis, verdict } = await expecting(key, was, now);
    expect([diagnosis?.cause, verdict === 'healed']).toEqual([cause, cause === 'selector_drift']);
  });

  it.each(['assertVisible', 'tapOn'])('a button that has kept the name from before its tap, in %s', async (command) => {
    const note =
      (works: boolean): Screens =>
      (shop) => [
        heading('Note'),
        label('Tea'),
        button(shop.flag ? 'Save' : 'Add', { onTap: () => (shop.flag = works) }),
      ];
    const { verdict, touches } = await healAfter(`- tapOn: Add\n- ${command}: Save`, note(true), note(false));
    expect([verdict, touches]).toEqual(['app_bug', ['Add']]);
  });

  it('another choice than the flow made', async () => {
    const booking =
      (kind: string): Screens =>
      (shop) =>
        shop.flag
          ? [heading('Booked'), label(`Your ${kind} is booked`), label('See you'), button('Home')]
          : [heading('Kind'), button('Quiz', { onTap: () => (shop.flag = true) }), button('Exam')];
    const flow = '- tapOn: Quiz\n- assertVisible: Your quiz is booked';
    expect((await healAfter(flow, booking('quiz'), booking('exam'))).verdict).toBe('app_bug');
  });

  it('what the flow typed, which the app shows with a capital', async () => {
    const tasks =
      (task: string): Screens =>
      () => [heading('Tasks'), { role: 'field', label: 'Task', focused: true }, label(task)];
    expect((await healAfter('- inputText: quiz\n- assertVisible: Quiz', tasks('Quiz'), tasks('Exam'))).verdict).toBe(
      'app_bug',
    );
  });

  const table =
    (...rows: [string, Widget][]): Screens =>
    () => [
      heading('Plan'),
      ...rows.map(([caption, value]) => ({
        children: [label(caption, { width: 100 }), { ...value, x: 200, width: 100 }],
      })),
    ];

  it('a value beside its caption', async () => {
    const { verdict } = await healAfter(
      '- assertVisible: Daily',
      table(['Repeat', label('Daily')]),
      table(['Repeat', label('Today')]),
    );
    expect(verdict).toBe('unresolved');
  });

  it('a value that has gone to another caption, under a new id', async () => {
    const { verdict } = await healAfter(
      '- assertVisible: { id: amount, text: "20" }',
      table(['Paid', label('20', { id: 'amount' })], ['Due', label('5')]),
      table(['Paid', label('5')], ['Due', label('20', { id: 'w2' })]),
    );
    expect(verdict).not.toBe('healed');
  });

  it('a row that is gone, and another that is new further down', async () => {
    const rows =
      (...names: string[]): Screens =>
      () => [heading('Files'), ...names.map((name) => button(name))];
    const result = await healAfter('- tapOn: Quiz', rows('Quiz', 'Rent', 'Tax'), rows('Rent', 'Tax', 'Game'));
    expect(result).toMatchObject({ verdict: 'unresolved', touches: [] });
  });
});

describe('a button in other words', () => {
  const form =
    (name: string): Screens =>
    (shop) =>
      shop.flag
        ? [heading('Your result'), label('BMI: 22'), label('Healthy')]
        : [heading('Body'), label('We keep nothing'), button(name, { onTap: () => (shop.flag = true) })];

  it.each([
    ['Calculate', 'Show my BMI', 'selector_drift'],
    ['Get started', 'Continue', 'selector_drift'],
    ['Generate Prediction', 'Calculate Risk', 'selector_drift'],
    ['Open', 'Apply', 'unclear'],
    ['Verify', 'Suspend', 'app_bug'],
    ['Save photo', 'Save video', 'unclear'],
    ['Save', 'btn_save', 'app_bug'],
  ])('%s, %s: %s', async (was, now, cause) => {
    const { diagnosis, touches } = await healAfter(`- tapOn: ${was}\n- assertVisible: Healthy`, form(was), form(now));
    expect([diagnosis?.cause, touches]).toEqual([cause, cause === 'selector_drift' ? [now] : []]);
  });
});

it.each<[string, Widget, string]>([
  ['assertVisible: CE', button('AC'), 'unclear'],
  ['assertVisible: { id: open_settings }', label('Settings', { id: 'open_settings_button' }), 'unclear'],
  ['tapOn: Save', button('btn_save'), 'unclear'],
  ['tapOn: Save recipe', { role: 'field', label: 'Dish name' }, 'app_bug'],
])('with no record, "%s" is not healed beside its like', async (command, widget, cause) => {
  const { diagnosis } = await shopApp(() => [widget]).heal({ 'flow.yaml': `appId: shop\n---\n- ${command}` });
  expect(diagnosis?.cause).toBe(cause);
});

it.each([
  ['Confirm', 'healed'],
  ['Delete', 'app_bug'],
])('a password that its field shows is in nothing that a heal prints, before "%s"', async (name, verdict) => {
  const login =
    (action: string): Screens =>
    (shop) => {
      const text = shop.device.received.some((line) => line.startsWith('type')) ? 'hunter2x' : undefined;
      const field: Widget = { role: 'field', label: 'Password', text, focused: shop.flag };
      return [heading('Login'), { ...field, onTap: () => (shop.flag = true) }, button(action)];
    };
  const flow = '- tapOn: Password\n- inputText: hunter2x\n- tapOn: Verify';
  const { diff, diagnosis, bugReport, ...rest } = await healAfter(flow, login('Verify'), login(name));
  expect(rest.verdict).toBe(verdict);
  expect(JSON.stringify([diff, diagnosis, bugReport])).not.toContain('hunter2x');
});

it('follows a button below the fold whose tap leaves the form in view', async () => {
  const form =
    (isLong: boolean): Screens =>
    (shop) => {
      const fields = 'Name City Street Phone Email Country Region Company'
        .split(' ')
        .map((name, at) => label(name, { y: 100 + 35 * at, height: 30 }));
      const save = [
        button('Save', { y: 400, onTap: () => (shop.flag = true) }),
        ...(shop.flag ? [label('Saved', { y: 500 })] : []),
      ];
      const isScrolled = shop.device.received.some((line) => line.startsWith('swipe'));
      const inView = !isLong ? [...fields, ...save] : isScrolled ? save : fields;
      return [heading('Profile'), ...(isLong ? [{ scrollable: true, y: 60, height: 600, children: inView }] : inView)];
    };
  const { verdict, diagnosis } = await healAfter('- tapOn: Save\n- assertVisible: Profile', form(false), form(true));
  expect([verdict, diagnosis?.cause], diagnosis?.summary).toEqual(['healed', 'off_screen']);
});
