// Sentences in a tester's own words, which a reader that drops a word would get wrong.
import { runInNewContext } from 'node:vm';
import { caseWith } from '@maestrosmith/testing/fake-app';
import {
  answers,
  app,
  type App,
  card,
  cards,
  changes,
  control,
  field,
  heading,
  rows,
  still,
  textAt,
} from '@maestrosmith/testing/small-apps';
import { expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';

async function verify(steps: string, { access }: App, preconditions?: string) {
  const source = { ...caseWith(...steps.split(' | ')), preconditions };
  return (await generateFlow({ source, appId: 'app' }, rulesPlanner(), { app: access })).flow;
}
const pair = (name: string, value: string, y = 120) => [textAt(name, y), textAt(value, y, 300)];
const total = (before: string, after: string) => changes(pair('Total', before), pair('Total', after));
const list = (names: string) => still(...cards(...names.split(', ')));
const becomes = (before: string, after: string) => changes(cards(...before.split(', ')), cards(...after.split(', ')));
const shop = () => list('Milk\n$1.00, Bread\n$2.00, Eggs\n$3.00');
const profile = () =>
  app((s) => [
    heading('Profile'),
    field(s, 'Name', 60),
    field(s, 'City', 130),
    control('Save', 300),
    control('Cancel', 300, undefined, 150),
    control('Delete', 300, undefined, 280),
  ]);
const tasks = () =>
  app((s) => [
    heading('Tasks'),
    field(s, 'New task', 60),
    control('Add', 130, () => Object.assign(s, { all: `${s.all ?? ''}|${s['New task'] ?? ''}`, 'New task': '' })),
    ...String(s.all ?? '')
      .split('|')
      .filter(Boolean)
      .map((text, at) => card(text, 200 + 80 * at)),
  ]);
/** Its date is worked out as it is drawn. */
const dated = (days: number) =>
  app(() => [
    heading('Diary'),
    textAt(new Date(Date.now() + days * 86_400_000).toLocaleDateString('en-US', { dateStyle: 'full' }), 100),
  ]);
/** A calendar of December 2026, which then shows `date` whatever was picked. */
const calendar = (date: string) =>
  app((s) =>
    s.open
      ? [
          textAt('Select date', 60),
          ...[1, 8, 15].map((day, at) =>
            control(`${day}, Tuesday, December ${day}, 2026`, 200 + 40 * at, undefined, 16, 300),
          ),
          control('Cancel', 600),
          control('OK', 600, () => Object.assign(s, { open: false, done: true }), 150),
        ]
      : [heading('Trip'), control('Pick date', 100, () => (s.open = true)), textAt(s.done ? date : 'No date', 200)],
  );

it.each<[string, App]>([
  ['Tap Go => The city is not set', changes(pair('City', 'Paris'), pair('City', 'Paris'))],
  ['Tap Go => The total is not calculated', total('$5', '$5')],
  ['Tap Go => Milk is removed, and Bread is too', becomes('Milk, Bread, Eggs', 'Bread, Eggs')],
  ['Tap Go => Milk costs $1.00 and Bread does too', becomes('Milk\n$3.00, Bread\n$3.00', 'Milk\n$1.00, Bread\n$3.00')],
  ['Open the app => Ticket 12 is still open', list('Ticket 12\nClosed, Ticket 13\nOpen')],
  ["Open the app => Today's date is displayed", dated(-1)],
  ['Tap Save => The city error is shown', answers('Save', 'Error: the name is missing')],
  ['Open the app => The hair oil costs $4.00', list('Herbal hair oil\n$4.00, Plain hair oil\n$6.00')],
  ['Open the app => Milk is available', list('Milk\nSold out, Bread\nAvailable')],
  ['Open the app => There are 3 overdue items', list('Rent\nPaid, Gas\nPaid, Water\nPaid')],
  ['Open the app => There are three favourites', shop()],
  ['Open the app => Milk sits at the top of the Favourites list', shop()],
  ['Open the app => Milk is immediately followed by Eggs', shop()],
  ['Open the app => The list shows Eggs, then Milk', shop()],
  ['Open the app => The list shows Milk, $2.00', shop()],
  ['Open the app => I can see a duplicate "Milk" entry', shop()],
  ['Tap Go => The screen shows a $6 discount', total('$5', '$6')],
  ['Tap Go => The total shows a negative $6', total('$5', '$6')],
  [
    'Tap Go => Milk is unchanged',
    becomes('Milk\n$1\nIn stock, Bread\n$2\nIn stock', 'Milk\n$1\nSold out, Bread\n$2\nIn stock'),
  ],
  [
    'Open the app => The departure reads 10:30',
    still(...pair('Departure', 'Cancelled'), ...pair('Arrival', '10:30', 200)),
  ],
  [
    'Tap Go => The total is $45.00',
    changes(
      [...pair('Tax total', '$40.00'), ...pair('To pay', '$44.00', 170)],
      [...pair('Tax total', '$45.00'), ...pair('To pay', '$44.00', 170)],
    ),
  ],
  ['Tap Remove => The user is prompted to delete the profile', answers('Remove', 'Profile deleted')],
  ['Tap Save => The app asks for a password', answers('Save', 'Password saved')],
  ['Tap Pick date | Tap 15 | Tap OK => The chosen date is shown', calendar('01/15/1970')],
  ['Tap Pick date | Tap OK => The chosen date is shown', calendar('01/01/1970')],
  ['Tap Pick date | Tap 15 | Tap OK => The chosen date is shown', calendar('12/14/2026')],
  ['Open the app => I can see Milk and Bread but not Eggs', shop()],
  ['Open the app => Milk is listed, Eggs is not', shop()],
  ['Open the app => Milk and Bread both cost $1.00', shop()],
  ['Open the app => I can see Milk, Bread and Eggs, sorted by name', shop()],
  ['Open the app => Milk is shown with a strikethrough', shop()],
  ['Tap Go => Milk is gone, Bread too', becomes('Milk, Bread, Eggs', 'Bread, Eggs')],
  ['Tap Go => Just Milk is left', becomes('Milk, Bread', 'Milk, Bread')],
  ['Tap Go => The total goes up to $4', total('$5', '$4')],
  ['Tap Save => The app confirms that the profile was saved', answers('Save', 'The profile could not be saved')],
])('false, so not verified: %s (%#)', async (steps, wrong) => {
  expect((await verify(steps, wrong)).verdict).not.toBe('verified');
});

it.each<[string, App]>([
  ['Tap Go => Milk is removed, and Bread is too', becomes('Milk, Bread, Eggs', 'Eggs')],
  [
    'Tap Go => Ticket 12 is no longer open',
    becomes('Ticket 12\nOpen, Ticket 13\nOpen', 'Ticket 12\nClosed, Ticket 13\nOpen'),
  ],
  ['Tap Go => Milk slides out', becomes('Milk, Bread, Eggs', 'Bread, Eggs')],
  ['Tap Go => Milk is not added again', becomes('Milk, Bread', 'Milk, Bread')],
  ['Tap Go => No new Milk row appears', becomes('Milk, Bread', 'Milk, Bread')],
  ['Tap Go => One item is added', becomes('Milk, Bread', 'Milk, Bread, Eggs')],
  ['Tap Go => Two new items appear', becomes('Milk', 'Milk, Bread, Eggs')],
  ['Open the app => I can see two drinks', list('Tea, Bread, Coffee')],
  ['Open the app => The dairy products are Milk and Cheese', list('Milk, Bread, Cheese')],
  ['Open the app => Milk and Bread cost $1.00 and $2.00', shop()],
  ['Tap Go => The total was $5 and now reads $6', total('$5', '$6')],
  ['Tap Go => The total does not reset', total('$5', '$6')],
  ['Open the app => Only Milk costs $1.00', shop()],
  ['Tap Go => Milk is gone, Bread too', becomes('Milk, Bread, Eggs', 'Eggs')],
])('true, so no mismatch: %s', async (steps, right) => {
  expect((await verify(steps, right)).verdict).not.toBe('mismatch');
});

it.each<[string, App, App]>([
  ['Open the app => I can see Milk for $1.00', shop(), list('Milk\n$2.00, Bread\n$1.00')],
  ['Open the app => Milk costs $1.00 and Bread $2.00', shop(), list('Milk\n$1.00, Bread\n$3.00, Eggs\n$2.00')],
  ['Open the app => Milk sits right above Bread', list('Milk, Bread, Eggs'), list('Milk, Eggs, Bread')],
  ['Open the app => Bread sits between Milk and Eggs', list('Milk, Bread, Eggs'), list('Milk, Eggs, Bread')],
  [
    'Tap Go => I can see three products',
    becomes('Shop', 'Milk, Bread, Eggs'),
    becomes('Shop', 'Milk, Bread, Eggs, Tea'),
  ],
  ['Tap Go => The total comes out at $6', total('$5', '$6'), total('$5', '$60')],
  [
    'Tap Go => The details screen does not open',
    total('$5', '$6'),
    app((s) => (s.done ? [heading('Details')] : [heading('Shop'), control('Go', 60, () => (s.done = true))])),
  ],
  [
    'Create a task "Tea" => I can see it in the list',
    tasks(),
    app((s) => [heading('Tasks'), field(s, 'New task', 60), control('Add', 130)]),
  ],

  [
    'Open the app => The hair oil costs $4.00',
    list('Herbal hair oil\n$4.00, Face serum\n$6.00'),
    list('Herbal hair oil\n$6.00, Face serum\n$4.00'),
  ],
  ['Tap Go => The total has not changed', total('$5', '$5'), total('$5', '$6')],
  [
    'Tap Go => Eggs shows up instead of Milk',
    becomes('Milk, Bread', 'Eggs, Bread'),
    becomes('Milk, Bread', 'Eggs, Milk, Bread'),
  ],
  ['Tap Go => I can no longer see Milk', becomes('Milk, Bread', 'Bread'), becomes('Milk, Bread', 'Milk, Bread')],
  ['Tap Pick date | Tap 15 | Tap OK => The chosen date is shown', calendar('12/15/2026'), calendar('12/14/2026')],
])('verified, and red on a wrong app: %s', async (steps, right, wrong) => {
  const { verdict, yaml } = await verify(steps, right);
  expect([verdict, (await wrong.device.run(yaml)).status]).toEqual(['verified', 'failed']);
});

it.each<[string, App]>([
  [
    'Tap Go => We are shown Question 3 of 5',
    changes([textAt('Question 1 of 5', 120)], [textAt('Question 2 of 5', 120)]),
  ],
  ['Tap Go => The user can see four products', becomes('Shop', 'Milk, Bread, Eggs')],
  ['Open the app => Eggs sits directly below Milk', shop()],
])('false, and called a mismatch: %s', async (steps, wrong) => {
  expect((await verify(steps, wrong)).verdict).toBe('mismatch');
});

it("does not take a row's checkbox for the switch", async () => {
  const toggle = (y: number, width: number, more = {}) => ({
    role: 'toggle' as const,
    tappable: true,
    checked: true,
    x: 16,
    y,
    width,
    height: 32,
    ...more,
  });
  const one = app((s) => [
    heading('Tasks'),
    toggle(60, 60, { text: 'Show done', checked: !s.off, onTap: () => (s.off = true) }),
    toggle(300, 32),
  ]);
  await verify('Turn the switch off', one);
  expect(one.device.touches).toContain('Show done');
});

it("works out today's date on each run", async () => {
  const [right, wrong] = [dated(0), dated(-1)];
  for (const { device } of [right, wrong]) {
    const plain = device.host.openSandbox;
    device.host.openSandbox = (...given) => ({
      ...plain(...given),
      evaluate: async (source) => String(runInNewContext(source)),
    });
  }
  const { verdict, yaml } = await verify("Open the app => Today's date is displayed", right);
  expect([verdict, (await wrong.device.run(yaml)).status]).toEqual(['verified', 'failed']);
  expect(yaml).not.toContain(String(new Date().getFullYear()));
});

it.each<[string, App, RegExp]>([
  ['Keep tapping Save until the list is full', profile(), /text: "Save"/],
  ['Leave the Name as it is and Save', profile(), /text: "Save"/],
  ["Don't enter a name, just Save", profile(), /text: "Save"/],
  ['Click into the Name field to type "Bob"', profile(), /inputText: "Bob"/],
  ['Hit Save to confirm and then Cancel', profile(), /text: "Cancel"/],
  ['Add "Milk" to the list, then "Bread"', tasks(), /inputText: "Bread"/],
  ['Add "Milk" to the list twice', tasks(), /times: 2|(?:inputText: "Milk".*){2}/s],
  ['Hit Delete next to Milk and Bread', rows(['Milk', 'Bread', 'Eggs'], 'Delete'), /(?:text: "Delete".*){2}/s],
  ['Leave the Name as it is and hit Save', profile(), /text: "Save"/],
  ['Fill in Name Bob Smith, City New York', profile(), /inputText: "Bob Smith".*inputText: "New York"/s],
])('verified only if all of it is done: %s', async (steps, one, command) => {
  const { verdict, yaml } = await verify(steps, one);
  expect(verdict !== 'verified' || command.test(yaml), yaml).toBe(true);
});

it.each<[string, App]>([
  ['Delete the bread', rows(['Milk'], 'Delete')],
  ['Hit Delete for the bread', rows(['Milk'], 'Delete')],
  ['Type "Bob" in Name | Now delete the typed text', profile()],
  ['Hit the red Delete button in the Bread row', rows(['Milk'], 'Delete')],
  ['Do not change the name, tap Delete or tap Save', profile()],
  ['Hit Save instead of Delete', profile()],
])('does not press Delete: %s', async (steps, one) => {
  await verify(steps, one);
  expect(one.device.touches.join()).not.toContain('Delete');
});

it.each<[string, App, string]>([
  ['Create 3 tasks', tasks(), '3 tasks'],
  ['Make Milk a favourite', tasks(), 'Milk a favourite'],
  ['Update the City to Paris without saving', profile(), 'Paris without saving'],
  ['Give Name 300 characters', profile(), '300 characters'],
])("does not type the tester's own words: %s", async (steps, one, words) => {
  expect((await verify(steps, one)).yaml).not.toContain(`inputText: "${words}"`);
});

it.each(['The user has a Premium subscription', 'A Google account exists', 'Bluetooth is available'])(
  'adds no task for the precondition: %s',
  async (precondition) => {
    expect((await verify('Open the app', tasks(), precondition)).yaml).not.toContain('inputText');
  },
);

it.each([
  'There are no products',
  'The user has no permissions',
  'The user has scrolled to the end, accepted the terms',
])('does not take a precondition for met: %s', async (precondition) => {
  expect((await verify('Open the app', shop(), precondition)).verdict).not.toBe('verified');
});
