import type { Lessons, TestCase } from '@maestrosmith/contracts';
import { StepBook } from '@maestrosmith/steps';
import { caseWith, FakeShop } from '@maestrosmith/testing/fake-app';
import { describe, expect, it } from 'vitest';
import { generateFlow, OtherCases, type Planner, rulesPlanner } from '../src/index.ts';
import { sketch } from './sketch.ts';
import { type Faults, teaApp } from './tea-app.ts';

const step = (name: string, ...commands: string[]): string =>
  `appId: tea\nname: ${name}\n---\n${commands.map((command) => `- ${command}\n`).join('')}`;
const files = {
  'steps/brew.yaml': step('Brew ${TEA}', 'tapOn: Tea', 'inputText: ${TEA}', 'runFlow: parts/add.yaml'),
  'steps/parts/add.yaml': 'appId: tea\n---\n- tapOn: Add\n',
  'steps/shelf.yaml': step('The shelf holds ${TEA}', 'assertVisible: ${TEA}'),
  'steps/still.yaml': step('The shelf is still open', 'assertVisible: Teas'),
  'steps/placed.yaml': step('The form lies below ${TITLE}', 'assertVisible: { text: Add, below: "${TITLE}" }'),
  'steps/sums.yaml': step('The sums are right', 'tapOn: Totals', 'assertVisible: Calories'),
  'steps/bin.yaml': step('Empty the shelf', 'tapOn: Del.*'),
  'steps/secret.yaml': step('Brew the house blend', 'tapOn: Tea', 'inputText: ${BLEND}'),
};

interface Given {
  faults?: Faults;
  lessons?: Lessons;
  suite?: TestCase[];
  preconditions?: string;
  isBlind?: boolean;
}

async function make(steps: string[], { faults, lessons, suite = [], preconditions, isBlind }: Given = {}) {
  const { access, device } = teaApp(faults);
  const book = new StepBook({ files, ...lessons });
  const context = { book, otherCases: new OtherCases(suite, book), app: isBlind ? undefined : access };
  const source = { ...caseWith(...steps), preconditions };
  return { ...(await generateFlow({ source, appId: 'tea' }, rulesPlanner(), context)).flow, device };
}

describe('a taught step', () => {
  it('becomes a call with its values as text, and has its files', async () => {
    const flow = await make(['brew "007: ${x}".', 'Brew the house blend'], { isBlind: true });
    expect(sketch(flow)).toBe('runFlow file=steps/brew.yaml env=TEA=007: \\${x}; runFlow steps/secret.yaml');
    expect(flow).toMatchObject({ verdict: 'draft', variables: ['BLEND'] });
    expect(Object.keys(flow.files ?? {})).toEqual(['steps/brew.yaml', 'steps/parts/add.yaml', 'steps/secret.yaml']);
  });

  it.each([
    [['Brew "Sencha" => "Sencha" is in the list'], {}, 'verified'],
    [['Brew Sencha and tap Totals => "Your Totals" is shown'], {}, 'verified'],
    [['Brew "a ${x} b" => "a ${x} b" is in the list'], {}, 'verified'],
    [['Brew "Sencha" => "Sencha" is in the list'], { deadAdd: true }, 'mismatch'],
    [['Brew "Sencha" => "Teas" is shown'], {}, 'unproven'],
    [['Tap Totals', 'Brew "Sencha"'], {}, 'unproven'],
  ])('%j on %j is %s', async (steps, faults, verdict) => {
    expect((await make(steps, { faults })).verdict).toBe(verdict);
  });

  it('gives a flow that goes red when the text stays in its field', async () => {
    const flow = await make(['Brew "Sencha" => "Sencha" is in the list']);
    const { report } = await teaApp({ deadAdd: true }).device.run(flow.yaml, {}, flow.files);
    expect(report.flows[0]?.status).toBe('failed');
  });

  it('sets up a precondition', async () => {
    const flow = await make(['Tap Delete => "Mint" is no longer shown'], { preconditions: 'Brew Mint.' });
    expect(flow).toMatchObject({ verdict: 'verified', yaml: expect.stringContaining('steps/brew.yaml') });
  });
});

describe('a taught expected result', () => {
  it.each([
    ['Brew Mint => The shelf holds Mint', 'verified'],
    ['Brew Mint => The shelf is still open and "Mint" is shown', 'verified'],
    ['Open the app => The shelf holds Teas', 'verified'],
    ['Brew Mint => The shelf holds Sencha', 'mismatch'],
    ['Brew Mint => The shelf holds Teas', 'unproven'],
    ['Brew Mint => The form lies below Teas', 'unproven'],
    ['Brew Mint => The sums are right', 'unproven'],
    ['Tap Tea => Brew Mint', 'unproven'],
  ])('%s is %s', async (line, verdict) => {
    expect((await make([line])).verdict).toBe(verdict);
  });

  it('is unproven where a pattern of its file would never end', async () => {
    const endless = "runFlow: { when: { true: false }, commands: [assertVisible: '(.*)*(.*)*(.*)*!'] }";
    const lessons = {
      files: { ...files, 'steps/shelf.yaml': step('The shelf holds ${TEA}', 'assertVisible: ${TEA}', endless) },
    };
    const tea = 'Mint'.repeat(10);
    const flow = await make([`Brew ${tea} => The shelf holds ${tea}`], { lessons });
    expect(flow.unresolved).toMatchObject([{ reason: expect.stringContaining('takes too long to match') }]);
  });

  it('is not met by the field that still holds the text', async () => {
    const flow = await make(['Brew Mint => The shelf holds Mint'], { faults: { deadAdd: true } });
    expect(flow.verdict).toBe('unproven');
  });
});

describe("a project's controls", () => {
  const names = { 'kettle field': 'Tea', plus: 'Add', scoreboard: 'Totals' };

  it.each([true, false])('are called by its own names (blind: %s), and no value is', async (isBlind) => {
    const steps = ['Type plus in the kettle field', 'Tap the plus button', 'Open the scoreboard'];
    const flow = await make(steps, { lessons: { names }, isBlind });
    expect(flow.unresolved).toEqual([]);
    expect(sketch(flow)).toMatch(/Tea.*type plus; tap 'Add'; tap 'Totals'/);
  });

  it.each([
    ['Tap Delete', true],
    ['Tap Delete', false],
    ['Tap the bin', false],
    ['Empty the shelf', false],
  ])('are never touched by %s (blind: %s)', async (action, isBlind) => {
    const lessons = { neverTouch: ['delete'], names: { bin: 'Delete' } };
    const { unresolved, device } = await make(['Brew Mint', action], { lessons, isBlind });
    expect(unresolved).toMatchObject([{ order: 2, reason: expect.stringContaining('"neverTouch"') }]);
    expect(JSON.stringify(device.draw()).includes('Delete')).toBe(!isBlind);
  });
});

describe('a precondition that names the result of another case', () => {
  const adding = ['Open the app', 'Type "Sencha" in Tea', 'Tap Add => "Sencha" is in the list'];
  const suite = [
    { ...caseWith(...adding, 'Tap Delete => "Sencha" is no longer shown'), title: 'Remove a stale tea' },
    { ...caseWith(...adding), id: 'TC-3', title: 'Add a tea' },
  ];
  const removing = (tea: string) => [`Tap Delete next to "${tea}" => "${tea}" is no longer shown`];

  it.each([
    ['A tea "Sencha" exists', 'Sencha'],
    ['The teas "Mint" and "Earl Grey" have been added', 'Earl Grey'],
    ['At least one tea exists', 'Sencha'],
    ['TC-3 is done', 'Sencha'],
  ])('%s', async (preconditions, tea) => {
    expect(await make(removing(tea), { suite, preconditions })).toMatchObject({ verdict: 'verified' });
  });

  it.each([
    'A stale tea "Mint" exists',
    'A cup "Mint" exists',
    'No tea "Mint" exists',
    'TC-3 has failed',
    'TC-30 is done',
  ])('borrows nothing for %s', async (preconditions) => {
    expect((await make(['Tap Totals'], { suite, preconditions, isBlind: true })).yaml).not.toContain('inputText');
  });

  it.each(['A tea "Mint" exists', 'Teas "Mint" and "Sage" exist'])(
    'says which one "the tea" is, where %s',
    async (preconditions) => {
      const flow = await make(['Tap Delete next to "Mint" => The tea is removed'], { suite, preconditions });
      expect(flow.verdict).toBe('verified');
      expect(flow.steps[0]?.yaml).toMatch(/assertNotVisible:\s+text: .*Mint/);
    },
  );

  it('is unproven, and no mismatch, where those steps do not bring it about', async () => {
    const flow = await make(removing('Mint'), {
      suite,
      preconditions: 'A tea "Mint" exists',
      faults: { deadAdd: true },
    });
    expect(flow).toMatchObject({ verdict: 'unproven', mismatches: [] });
    expect(flow.unresolved[0]?.reason).toContain('"Add a tea" did not bring it about');
  });

  it("meets the lender's own preconditions first, and does not go round in a circle", async () => {
    const chain = [
      { ...caseWith('Tap Totals'), id: 'T-A', preconditions: 'T-B is done' },
      { ...caseWith('Tap Profile'), id: 'T-B', preconditions: 'Brew Mint. T-A is done' },
    ];
    const flow = await make(['Tap Add'], { suite: chain, preconditions: 'T-A is done', isBlind: true });
    expect(flow.yaml).toMatch(/brew.yaml[^]*Profile[^]*Totals[^]*Add/);
  });
});

it('holds up only its own case with a sub-flow that calls a missing file', async () => {
  const subflows = new Map([['subflows/logged_in.yaml', 'appId: tea\n---\n- runFlow: ../../common.yaml\n']]);
  const source = { ...caseWith('Tap Totals'), preconditions: 'User is logged in' };
  const { flow } = await generateFlow({ source, appId: 'tea' }, rulesPlanner(), { subflows, app: teaApp().access });
  expect(flow.unresolved).toMatchObject([
    { reason: expect.stringContaining('common.yaml'), cause: { kind: 'step-file' } },
    { cause: { kind: 'untried' } },
  ]);
});

it.each([
  [[], 'unproven'],
  [['Delete account'], 'verified'],
])('lets a model press a control that no step names if it is among %j: %s', async (safeControls, verdict) => {
  const moves = ['Menu', 'Delete account'].map((name) => ({ kind: 'tap' as const, target: { name, inferred: true } }));
  const read = async () => ({ action: [{ text: '', readings: [{ text: '', moves }] }], expected: [] });
  const model: Planner = { ...rulesPlanner(), open: (...asked) => ({ ...rulesPlanner().open(...asked), read }) };
  const context = { book: new StepBook({ safeControls }), app: new FakeShop().access };
  expect((await generateFlow({ source: caseWith('Carry on'), appId: 'tea' }, model, context)).flow.verdict).toBe(
    verdict,
  );
});
