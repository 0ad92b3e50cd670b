// An element in all other words is followed by its place. These are the changes that look like that, and are not.
import type { Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { button, healAfter, label, type Screens, type Shop } from './shop.ts';

const heading = (text: string): Widget => label(text, { role: 'heading' });
const to = (shop: Shop, page: string): Widget => ({ onTap: () => void (shop.page = page) });
const row = (caption: string, value: string): Widget => ({
  children: [label(caption, { width: 100 }), label(value, { x: 300, width: 100 })],
});

describe('in a diary', () => {
  const FIRST = {
    way: 'Add a Meal',
    title: 'Log Meal',
    save: 'Save Meal',
    extra: '',
    leadsTo: 'saved',
    message: 'Meal saved!',
    verdict: 'Healthy',
    caption: 'Price',
    price: '$100',
    next: 'Plan tomorrow',
  };
  function diary(changes: Partial<typeof FIRST> = {}): Screens {
    const own = { ...FIRST, ...changes };
    return (shop) =>
      ({
        home: [heading('Diary'), button(own.way, to(shop, 'form')), button('Add Exercise')],
        form: [
          heading(own.title),
          label('Calories'),
          button(own.save, to(shop, own.leadsTo)),
          own.extra !== '' && button(own.extra),
        ],
        saved: [
          heading('Today'),
          label(own.message),
          label(own.verdict),
          row(own.caption, own.price),
          row('Delivery', '$20'),
          button(own.next),
        ],
        offers: [heading('Offers'), label('Meal saved!'), label('Two for one'), label('Until Friday')],
      })[shop.page] ?? [];
  }
  const FLOW = String.raw`- tapOn: Add a Meal
- assertVisible: Log Meal
- tapOn: Save Meal
- assertVisible: Meal saved!
- assertVisible: Healthy
- assertVisible: { text: '\$100', rightOf: Price, above: Delivery }
- assertVisible: Plan tomorrow`;
  const healTo = (changes: Partial<typeof FIRST>, flow = FLOW) => healAfter(flow, diary(), diary(changes));

  it.each<Partial<typeof FIRST>>([
    { caption: 'Subtotal' },
    { title: 'Nutrition notebook' },
    { way: 'Something I ate', title: 'Eating', save: 'All set', message: 'Your meal has been logged' },
  ])('%j is followed', async (changes) => {
    const { verdict, explanation, flow } = await healTo(changes);
    expect(verdict, explanation).toBe('healed');
    for (const text of Object.values(changes)) expect(flow).toContain(text);
  });

  it.each<[Partial<typeof FIRST>, string]>([
    [{ caption: 'Subtotal', price: '$10' }, 'app_bug'],
    [{ caption: 'Delivery' }, 'app_bug'],
    [{ title: 'Exercise notebook' }, 'app_bug'],
    [{ message: 'Your exercise has been logged' }, 'app_bug'],
    [{ message: 'Meal removed' }, 'app_bug'],
    [{ message: 'Meal queued for review' }, 'unclear'],
    [{ verdict: 'At risk' }, 'app_bug'],
    [{ next: 'Members only' }, 'unclear'],
    [{ save: 'All set', leadsTo: 'offers' }, 'app_bug'],
    [{ save: 'All set', leadsTo: 'form' }, 'app_bug'],
  ])('%j is %s', async (changes, cause) => {
    const { verdict, diagnosis } = await healTo(changes);
    expect([verdict === 'healed', diagnosis?.cause], diagnosis?.summary).toEqual([false, cause]);
  });

  it('a renamed button has to bring the same news, though the flow does not check it', async () => {
    const flow = '- tapOn: Add a Meal\n- tapOn: Save Meal\n- assertVisible: Today';
    expect((await healTo({ save: 'All set', message: 'Meal deleted' }, flow)).verdict).toBe('app_bug');
  });

  it('of two new buttons, neither is pressed for its place', async () => {
    const { diagnosis, touches } = await healTo({ save: 'Ponder', extra: 'Wrap up' });
    expect([diagnosis?.cause, touches]).toEqual(['unclear', ['Add a Meal']]);
  });
});

describe('data in the place of other data is not followed', () => {
  const menu =
    (dish: string, title = dish): Screens =>
    (shop) =>
      shop.page === 'home'
        ? [heading('Menu'), button(dish, to(shop, 'dish')), button('Toast'), button('Soup')]
        : [heading(title), label('Serves two'), label('Vegetarian'), button('Order')];
  const FLOW = '- tapOn: Pancakes\n- assertVisible: Pancakes';

  it('in a row', async () => {
    const { verdict, touches } = await healAfter(FLOW, menu('Pancakes'), menu('Waffles'));
    expect([verdict, touches]).toEqual(['unresolved', []]);
  });

  it('in the heading of what a row opens', async () => {
    expect((await healAfter(FLOW, menu('Pancakes'), menu('Pancakes', 'Waffles'))).verdict).not.toBe('healed');
  });

  it('beside a price', async () => {
    const bill =
      (dish: string): Screens =>
      () => [heading('Bill'), row(dish, '$5'), row('Toast', '$3')];
    const flow = String.raw`- assertVisible: { text: '\$5', rightOf: Pancakes }`;
    expect((await healAfter(flow, bill('Pancakes'), bill('Waffles'))).verdict).not.toBe('healed');
  });

  it('among options', async () => {
    const form =
      (country: string): Screens =>
      () => [heading('From'), ...[country, 'Egypt'].map((name) => button(name, { role: 'toggle', checked: false }))];
    const { verdict, touches } = await healAfter('- tapOn: Jordan', form('Jordan'), form('Japan'));
    expect([verdict, touches]).toEqual(['unresolved', []]);
  });

  it('in a heading with nothing under it but a navigation bar', async () => {
    const app =
      (title: string): Screens =>
      (shop) => [
        heading(shop.page === 'home' ? 'Start' : title),
        ...['Feed', 'Stats', 'Me', 'More'].map((tab, at) =>
          button(tab, { x: 100 * at, y: 750, width: 100, ...to(shop, tab) }),
        ),
      ];
    const { verdict } = await healAfter('- tapOn: Stats\n- assertVisible: Progress', app('Progress'), app('Nowhere'));
    expect(verdict).not.toBe('healed');
  });
});

describe('two parts of a form in another order', () => {
  const quiz =
    (order: string[], sets = 'Difficulty'): Screens =>
    (shop) => [
      heading('Quiz'),
      ...['Category', ...order].map((name) =>
        button(shop.flag && name === sets ? 'Easy' : name, { onTap: () => (shop.flag = true) }),
      ),
      button('Start'),
    ];
  const FLOW = '- tapOn: Difficulty\n- assertVisible: { text: Easy, below: Category, above: Length }';
  const green = quiz(['Difficulty', 'Length']);

  it('are named by their new neighbours', async () => {
    const { flow, explanation } = await healAfter(FLOW, green, quiz(['Length', 'Difficulty']));
    expect(flow, explanation).toMatch(/below:[^\n]*Length/);
    expect(flow).toMatch(/above:[^\n]*Start/);
  });

  it('are no excuse for a value in the wrong one', async () => {
    expect((await healAfter(FLOW, green, quiz(['Difficulty', 'Length'], 'Length'))).verdict).toBe('app_bug');
  });

  it('keep a value by its caption', async () => {
    const bill =
      (...rows: Widget[]): Screens =>
      () => [heading('Bill'), ...rows, button('Pay')];
    const flow = String.raw`- assertVisible: { text: '\$100', rightOf: Price, above: Delivery }`;
    const healTo = (...rows: Widget[]) =>
      healAfter(flow, bill(row('Price', '$100'), row('Delivery', '$20')), bill(...rows));
    expect((await healTo(row('Delivery', '$20'), row('Price', '$100'))).verdict).toBe('healed');
    expect((await healTo(row('Price', '$20'), row('Delivery', '$100'))).verdict).toBe('app_bug');
  });
});

it.each([
  ["Let's go", 'healed'],
  ['Upgrade', 'unresolved'],
])('a notice whose only button is "%s" ends as %s', async (name, verdict) => {
  const start =
    (hasNotice: boolean): Screens =>
    (shop) => {
      const children = [label('New look', { y: 100 }), button(name, { y: 200, onTap: () => (shop.flag = true) })];
      return hasNotice && !shop.flag ? [{ role: 'dialog', height: 800, children }] : [heading('Home')];
    };
  expect((await healAfter('- assertVisible: Home', start(false), start(true))).verdict).toBe(verdict);
});

it.each([
  ['Scribble', 'healed'],
  ['Discard', 'unresolved'],
])('a nameless button that is now "%s" ends as %s', async (name, verdict) => {
  const notes =
    (look: Widget): Screens =>
    (shop) => [
      heading('Notes'),
      { role: 'button', ...look, onTap: () => (shop.flag = true) },
      shop.flag && label('Tea'),
    ];
  const flow = '- tapOn: { width: 58, height: 32 }\n- assertVisible: Tea';
  const result = await healAfter(flow, notes({ width: 58, height: 32 }), notes({ text: name, width: 90, height: 32 }));
  expect([result.verdict, result.touches]).toEqual([verdict, verdict === 'healed' ? [name] : []]);
});
