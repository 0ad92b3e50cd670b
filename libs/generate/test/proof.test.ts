import { caseWith } from '@maestrosmith/testing/fake-app';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateFlow, rulesPlanner, type Subflows } from '../src/index.ts';
import { MEANINGFUL, withWord } from './extra-words.ts';
import { type Faults, teaApp } from './tea-app.ts';

async function verify(
  steps: string[],
  faults?: Faults,
  more: { preconditions?: string; subflows?: Subflows; includeAssertions?: boolean } = {},
) {
  const { preconditions, subflows, includeAssertions } = more;
  const input = { source: { ...caseWith(...steps), preconditions }, appId: 'teas', includeAssertions };
  return (await generateFlow(input, rulesPlanner(), { app: teaApp(faults).access, subflows })).flow;
}

async function statusOf(yaml: string, faults?: Faults) {
  return (await teaApp(faults).device.run(yaml)).status;
}

const add = (tea: string) => `Type "${tea}" in the Tea field and tap Add`;
const FILL = 'Tap Profile, then enter "Ada" in Name and "36" in Age';

describe('a case that is true of one app and false of another', () => {
  const CASES: [string[], Faults][] = [
    [[`${add('Sencha')} => "Sencha" is added to the list`], { deadAdd: true }],
    [[`${add('Sencha')} => The tea is added to the list`], { deadAdd: true }],
    [[`${add('Sencha')} => "No teas yet" is no longer shown`], { deadAdd: true }],
    [[`${add('Sencha')} => The Tea field is empty`], { keepsText: true }],
    [[add('Sencha'), `${add('Assam')} => "Assam" is shown below "Sencha"`], { newestFirst: true }],
    [[add('Sencha'), `${add('Assam')} => "Sencha" is at the top of the list`], { newestFirst: true }],
    [['Tap Totals => Calories shows 500'], { calories: '0' }],
    [[FILL, 'Tap Save => No error is shown'], { answer: 'Could not be saved' }],
    [[FILL, 'Tap Save => "Too old" is not shown'], { answer: 'Too old' }],
  ];

  it.each(CASES)('is verified, and its flow is red on the other: %j', async (steps, faults) => {
    const flow = await verify(steps);
    expect(flow).toMatchObject({ verdict: 'verified', verified: true, unresolved: [], mismatches: [] });
    expect(await statusOf(flow.yaml, faults)).toBe('failed');
  });

  it.each(CASES)('is a mismatch on the other, whose flow is green once it is mended: %j', async (steps, faults) => {
    const flow = await verify(steps, faults);
    expect(flow).toMatchObject({
      verdict: 'mismatch',
      verified: false,
      unresolved: [],
      mismatches: [{ order: steps.length }],
    });
    expect(flow.yaml).not.toContain('${false}');
    expect(await statusOf(flow.yaml, faults)).toBe('failed');
    expect(await statusOf(flow.yaml)).toBe('passed');
  });
});

it('finds the button of a row that is no node of its own', async () => {
  const flow = await verify([
    add('Sencha'),
    add('Assam'),
    'Tap the Delete button for Assam => "Assam" is no longer shown',
  ]);
  expect([flow.verdict, flow.unresolved]).toEqual(['verified', []]);
});

it('is red for an error in any words, where it verified that none shows', async () => {
  const { yaml } = await verify([FILL, 'Tap Save => No error is shown']);
  expect(await statusOf(yaml, { answer: 'Zu alt' })).toBe('failed');
});

it('is red for a text that is only typed, though the field lies where the text should', async () => {
  const { verdict, yaml } = await verify([add('Sencha'), `${add('Assam')} => "Assam" is shown above "Sencha"`], {
    newestFirst: true,
  });
  expect(verdict).toBe('verified');
  expect(await statusOf(yaml, { room: 1 })).toBe('failed');
});

it('writes the steps after a mismatch too, with no marker', async () => {
  const steps = [`${add('Sencha')} => "Sencha" is in the list`, 'Tap Delete => "No teas yet! 🍵" is shown'];
  const flow = await verify(steps, { deadAdd: true });
  expect(flow.steps.map(({ verdict }) => verdict)).toEqual(['mismatch', 'draft']);
  expect(await statusOf(flow.yaml)).toBe('passed');
});

describe('is a mismatch', () => {
  it.each([
    [['Tap Profile => "Required" is shown'], 'not on the screen'],
    [['Tap Profile', 'Tap Save => "Required" is shown under Nickname'], 'not where the case says'],
    [['Tap Profile', 'Tap Save => No validation errors are displayed'], '"Required"'],
    [['Tap Profile', 'Tap Save => Each field shows "Required"'], 'not where the case says'],
    [[`${add('Sencha')} => The Tea field still contains "Sencha"`], 'is empty'],
    [['Type "Sencha" in Tea => "Sencha" is added to the list'], 'only in the field'],
    [[add('Sencha'), `${add('Sencha')} => "Sencha" is shown only once`], '2 times'],
    [['Tap Totals => Calories shows 0'], '"500"'],
  ])('%j', async (steps, evidence) => {
    const flow = await verify(steps);
    expect(flow).toMatchObject({ verdict: 'mismatch', mismatches: [{ reason: expect.stringContaining(evidence) }] });
    expect(await statusOf(flow.yaml)).toBe('failed');
  });
});

describe('is unproven', () => {
  it.each<[string[], string, Faults?]>([
    [['Tap Add => "No teas yet!" is shown'], 'held before'],
    [['Tap Add', 'Verify that "No teas yet!" is shown'], 'changed nothing'],
    [['Tap Add => The Teas screen opens'], 'held before'],
    [['Open the app => The Profile screen is shown'], 'Its title is "Teas"'],
    [['Open the app => "Assam" disappears'], 'never showed'],
    [[`${add('Sencha')} => "Sencha" is shown in red`], ''],
    [[`${add('Sencha')} => "Sencha" is shown at the top`], ''],
    [[`${add('Sencha')} => "Sencha" is shown in the dialog`], 'No dialog'],
    [[add('Sencha'), 'Tap Delete in the dialog'], 'No dialog'],
    [[add('Sencha'), 'Tap Totals => "Sencha" is removed from the list'], 'not in view'],
    [['If "Rate us" appears, tap it'], 'not tried'],
    [[FILL, 'Tap Save => No error is shown'], 'may be an error', { answer: 'Zu alt' }],
  ])('%j', async (steps, reason, faults) => {
    const flow = await verify(steps, faults);
    expect(flow).toMatchObject({
      verdict: 'unproven',
      mismatches: [],
      unresolved: [{ order: steps.length, reason: expect.stringContaining(reason) }],
    });
    expect(await teaApp(faults).device.run(flow.yaml)).toMatchObject({ failure: expect.anything(), status: 'failed' });
  });
});

it('needs no change for what is said to stay', async () => {
  expect((await verify(['Tap Add => "No teas yet!" is still shown'])).verdict).toBe('verified');
});

it('takes an expected snackbar for no error', async () => {
  expect(
    (await verify([FILL, 'Tap Save => "Stored" is shown and no error is shown'], { answer: 'Stored' })).verdict,
  ).toBe('verified');
});

it('deletes in the row that is named', async () => {
  const steps = [add('Sencha'), add('Assam'), 'Tap Delete next to "Assam" => Assam disappears and Sencha remains'];
  expect((await verify(steps)).verdict).toBe('verified');
});

it('fills each field of a list, and does not take one for a claim', async () => {
  const flow = await verify([
    'Tap Profile',
    'Fill in Name = Ada, Nickname = Al, Age = 36 => Name is Ada and Age is 36',
  ]);
  expect([flow.verdict, flow.yaml.match(/inputText/g)?.length]).toEqual(['verified', 3]);
});

it('says which checks were waived', async () => {
  const flow = await verify(['Tap Totals => It looks nice'], {}, { includeAssertions: false });
  expect(flow).toMatchObject({
    verdict: 'verified',
    steps: [{ waived: true }],
    yaml: expect.stringContaining('notChecked: "step 1"'),
  });
});

describe('a precondition', () => {
  const preconditions = 'A tea was added today';
  const steps = ['Tap Delete => "No teas yet!" is shown'];
  const file = 'subflows/a_tea_was_added_today.yaml';

  it('that is not set up leaves the case untried', async () => {
    const flow = await verify(['Open the app => "No teas yet!" is shown'], {}, { preconditions });
    expect(flow).toMatchObject({
      verdict: 'unproven',
      unresolved: [{ order: 0, reason: expect.stringContaining(file) }, { order: 1 }],
      steps: [{ verdict: 'unproven', verified: false }],
    });
  });

  it("is set up by the team's sub-flow, which the flow calls", async () => {
    const subflows = new Map([
      [file, 'appId: teas\n---\n- runFlow: type.yaml\n- tapOn: Add\n'],
      ['subflows/type.yaml', 'appId: teas\n---\n- tapOn: Tea\n- inputText: Sencha\n'],
    ]);
    const flow = await verify(steps, {}, { preconditions, subflows });
    expect(flow).toMatchObject({ verdict: 'verified', yaml: expect.stringContaining(`- runFlow: "${file}"`) });
  });

  it('is performed where it is worded as steps', async () => {
    expect((await verify(steps, {}, { preconditions: add('Sencha') })).verdict).toBe('verified');
  });
});

it('accounts for every word: one more changes the flow, or it is not verified', async () => {
  const steps = fc.constantFrom(
    `${add('Sencha')} => "Sencha" is added to the list`,
    'Tap the Totals button => Calories shows 500',
    'Go to Totals => The Totals screen opens',
    'Tap Profile and tap Save => "Required" is shown under Age',
    'Open the app => No teas yet is displayed',
  );
  const commands = (yaml: string) => yaml.replace(/^#.*/gm, '');
  await fc.assert(
    fc.asyncProperty(steps, fc.constantFrom(...MEANINGFUL), fc.nat(), async (step, extra, seed) => {
      const plain = await verify([step]);
      const changed = await verify([withWord(step, extra, seed)]);
      // There is one of each on the screen, so it is the first and the last.
      const isBorneOut =
        ['first', 'last'].includes(extra) ||
        changed.warnings.some((warning) => new RegExp(`${extra}( app)?" was taken`).test(warning));
      expect(plain.verdict).toBe('verified');
      expect(changed.verified && !isBorneOut && commands(changed.yaml) === commands(plain.yaml)).toBe(false);
    }),
    { seed: 12, numRuns: 150 },
  );
});

it('looks for a nameless control only in the nameless thing that the step looks at', async () => {
  const flow = await verify([add('Sencha'), 'Check the last row => The field is shown']);
  expect(flow.verdict).toBe('unproven');
});
