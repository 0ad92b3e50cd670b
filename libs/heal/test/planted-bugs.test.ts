// Bugs that look like a rewording: the element is in its place, and the screen around it is nearly as it was.
import type { Widget } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';
import { button, healAfter, label, type Screens, type Shop } from './shop.ts';

const heading = (text: string): Widget => label(text, { role: 'heading' });
const to = (shop: Shop, page: string): Widget => ({ onTap: () => void (shop.page = page) });

const FIRST = {
  title: 'Log Meal',
  note: 'Calories and vitamins',
  save: 'Save Meal',
  look: {} as Widget,
  other: 'Preview',
  warning: '',
  message: 'Meal saved',
};
type Changes = Partial<typeof FIRST>;

function diary(changes: Changes = {}): Screens {
  const own = { ...FIRST, ...changes };
  return (shop) =>
    ({
      home: [
        heading('Diary'),
        button('Add a Meal', to(shop, 'form')),
        button('Recipes'),
        button('Boost', { x: 200, width: 100 }),
      ],
      form: [
        heading(own.title),
        label(own.note),
        label('Portion'),
        button(own.save, { ...to(shop, 'saved'), ...own.look }),
        button(own.other),
        own.warning !== '' && label(own.warning),
      ],
      saved: [heading('Today'), label('Breakfast'), label('Lunch'), own.message !== '' && label(own.message)],
    })[shop.page] ?? [];
}
const SAVE = '- tapOn: Add a Meal\n- tapOn: Save Meal\n- assertVisible: Today';
const healTo = (flow: string, changes: Changes, first?: Changes) => healAfter(flow, diary(first), diary(changes));

describe('a heading over the right contents', () => {
  const FLOW = '- tapOn: Add a Meal\n- assertVisible: Log Meal';

  it.each([
    ['Recipes', 'app_bug'],
    ['Diary', 'app_bug'],
    ['My recipes', 'unclear'],
    ['Flight tickets', 'unclear'],
    ['Details', 'unclear'],
    ['Meal settings', 'unclear'],
    ['Add a Meal', 'selector_drift'],
    ['Meal details', 'selector_drift'],
    ['Your vitamins', 'selector_drift'],
  ])('that is now "%s" is %s', async (title, cause) => {
    const { verdict, diagnosis } = await healTo(FLOW, { title });
    expect([diagnosis?.cause, verdict === 'healed'], diagnosis?.summary).toEqual([cause, cause === 'selector_drift']);
  });
});

it.each([
  ['Meal saved', 'Meal updated'],
  ['Order placed', 'Order purchased'],
  ['Email verified', 'Email submitted'],
  ['File changed', 'File renamed'],
  ['Done', 'Updated'],
  ['Meal saved', 'Thanks'],
  ['Added to cart', 'Added to list'],
  ['Meal saved', 'Recipe saved'],
])('the news "%s" is not "%s"', async (was, now) => {
  const { verdict, diagnosis } = await healTo(`${SAVE}\n- assertVisible: ${was}`, { message: now }, { message: was });
  expect([verdict, diagnosis?.cause]).toEqual(['unresolved', 'unclear']);
});

describe('a button with a verb that no table has', () => {
  it.each(['Stash', 'Stash Meal', 'Speichern'])('is pressed as "%s" where all else is as it was', async (save) => {
    expect((await healTo(SAVE, { save })).verdict).toBe('healed');
  });

  it('is pressed though a snackbar has gone while the step waited', async () => {
    const green: Screens = (shop) => [...diary()(shop), label('Welcome back', { y: 750 })];
    expect((await healAfter(SAVE, green, diary({ save: 'Stash' }))).verdict).toBe('healed');
  });

  it('may name what its tap reported', async () => {
    const adding = (save: string): Screens => diary({ save, message: 'Added to Cart' });
    const flow = '- tapOn: Add a Meal\n- tapOn: Add\n- assertVisible: Added to Cart';
    expect((await healAfter(flow, adding('Add'), adding('Add to Cart'))).verdict).toBe('healed');
  });

  it.each<Changes>([
    { save: 'Boost' },
    { save: 'Permanently erase' },
    { save: 'Instant transfer' },
    { save: 'Meal payment' },
    { save: 'Löschen' },
    { save: '删除' },
    { save: 'Stash', look: { role: 'tab' } },
    { save: 'Stash', warning: 'This ends your plan' },
    { save: 'Stash', note: 'Your plan ends today' },
    { save: 'Vorschau', other: 'Speichern' },
    { save: 'Zap Meal', look: { y: 600 } },
  ])('is not pressed after %j', async (changes) => {
    const { diagnosis, touches } = await healTo(SAVE, changes);
    expect([diagnosis?.cause, touches], diagnosis?.summary).toEqual(['unclear', ['Add a Meal']]);
  });

  it.each(['Meal updated', ''])('is not kept if it brings the news "%s", which no step checks', async (message) => {
    const { verdict, diagnosis } = await healTo(SAVE, { save: 'Stash', message });
    expect([verdict, diagnosis?.cause]).toEqual(['unresolved', 'unclear']);
  });
});

it.each(['{{save}}', "Instance of 'Text'", 'Lorem ipsum', 'Loading...'])('"%s" is no new label', async (save) => {
  const { verdict, touches } = await healTo(SAVE, { save });
  expect([verdict, touches]).toEqual(['app_bug', ['Add a Meal']]);
});

it('a renamed way does not lead to the same contents under a wrong heading, which no step checks', async () => {
  const bank =
    (way: string, title: string): Screens =>
    (shop) =>
      shop.page === 'home'
        ? [heading('Bank'), button(way, to(shop, 'list'))]
        : [heading(title), label('Rent'), label('Food'), label('Fuel')];
  const flow = '- tapOn: Open\n- assertVisible: Rent';
  expect((await healAfter(flow, bank('Open', 'Inbox'), bank('View', 'Invoices'))).diagnosis?.cause).toBe('unclear');
});

describe('where no effect vouches for a name, it may not name another thing', () => {
  const field = (name: string): Widget => ({ role: 'field', label: name });
  const DRAW = {
    caption: (name: string): Widget => ({
      children: [label(name, { width: 100 }), label('20', { x: 300, width: 100 })],
    }),
    line: (name: string): Widget => label(name),
    field,
    toggle: (name: string): Widget => button(name, { role: 'toggle', checked: false }),
    button: (name: string): Widget => button(name),
  };

  it.each<[keyof typeof DRAW, string, string, string]>([
    ['caption', 'assertVisible', 'Price', 'Discount'],
    ['line', 'assertVisible', 'Price: 20', 'Refund: 20'],
    ['field', 'tapOn', 'Name', 'Password'],
    ['field', 'tapOn', 'Age', 'What is your salary?'],
    ['toggle', 'tapOn', 'Notifications', 'Location'],
    ['button', 'tapOn', 'Download invoice', 'Download receipt'],
    ['button', 'assertVisible', 'Calculate tax', 'Calculate pension'],
  ])('the %s of %s "%s", which is now "%s"', async (sort, command, was, now) => {
    const page =
      (name: string): Screens =>
      () => [heading('Your plan'), field('Town'), field('Street'), DRAW[sort](name)];
    const { diagnosis, touches } = await healAfter(`- ${command}: "${was}"`, page(was), page(now));
    expect([diagnosis?.cause, touches], diagnosis?.summary).toEqual(['unclear', []]);
  });
});

describe('a control that the project never touches', () => {
  it.each([
    ['Stash', 'the new name'],
    ['Save', 'a step that a fix would get to'],
  ])('"%s", as %s, is not pressed', async (entry) => {
    const red: Screens = (shop) => diary(entry === 'Stash' ? { save: 'Stash' } : { title: 'Meal details' })(shop);
    const flow = '- tapOn: Add a Meal\n- assertVisible: Log Meal\n- tapOn: Save Meal';
    const { verdict, explanation, touches } = await healAfter(flow, diary(), red, { neverTouch: [entry] });
    expect([verdict, explanation]).toEqual(['unresolved', expect.stringMatching(`^"${entry}" is under "neverTouch"`)]);
    expect(new Set(touches)).toEqual(new Set(['Add a Meal']));
  });
});
