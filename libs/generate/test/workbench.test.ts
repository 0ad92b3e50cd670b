import {
  type GeneratedFlow,
  type Lessons,
  mergeLessons,
  type PickedDeed,
  type TestCase,
  type WorkbenchView,
} from '@maestrosmith/contracts';
import { StepBook } from '@maestrosmith/steps';
import { expect, onTestFinished, test } from 'vitest';
import { checksWordedIn, generateFlow, rulesPlanner, type SuiteCase, withoutSecrets, Workbench } from '../src/index.ts';
import { sketch } from './sketch.ts';
import { type Faults, teaApp } from './tea-app.ts';

const appId = 'com.example.tea';
const BREW = 'Brew some "Sencha" the usual way';

function caseOf(id: string, ...steps: string[]): TestCase {
  const parts = steps.map((step) => step.split(' => '));
  return {
    id,
    title: id,
    steps: parts.map(([action = '', expected = ''], at) => ({ order: at + 1, action, expected })),
  };
}

async function verify(source: TestCase, lessons: Lessons, faults?: Faults): Promise<GeneratedFlow> {
  const context = { app: teaApp(faults).access, book: new StepBook(lessons) };
  return (await generateFlow({ source, appId }, rulesPlanner(), context)).flow;
}

async function open(testCase: TestCase, { faults, others = [] }: { faults?: Faults; others?: SuiteCase[] } = {}) {
  const kept = { lessons: {} as Lessons, flows: [] as GeneratedFlow[] };
  const bench = new Workbench({
    testCase,
    appId,
    engine: rulesPlanner(),
    trustsStored: true,
    app: teaApp(faults).access,
    store: {
      lessons: async () => kept.lessons,
      cases: async () => others,
      keep: async (change) => void (kept.lessons = mergeLessons(kept.lessons, change)),
      saveFlow: async (flow) => ({ name: `version ${kept.flows.push(flow)}` }),
    },
  });
  onTestFinished(() => bench.close());
  await bench.settled();
  const number = (name: string): number => bench.view.screen!.elements.find((each) => each.name === name)!.number;
  const pick = (deed: PickedDeed): Promise<WorkbenchView> => bench.send({ order: 'do', deed });
  const addTea = async (text: string): Promise<WorkbenchView> => {
    await pick({ kind: 'type', element: number('Tea'), text });
    return pick({ kind: 'tap', element: number('Add') });
  };
  return { bench, kept, number, pick, addTea };
}

test('it stops at a step that is not understood, and the engine goes on from what is recorded', async () => {
  const testCase = caseOf('T-1', `${BREW} => "Sencha" is listed`, 'Tap "Totals" => "Your Totals" is shown');
  const { bench, kept, addTea } = await open(testCase);
  expect(bench.view).toMatchObject({ phase: 'action', at: 1, questions: [{ text: BREW }] });
  expect((await bench.send({ order: 'goOn' })).refusal?.reason).toMatch(/Show what the step does/);

  expect((await addTea('Sencha')).steps[0]?.means).toEqual(['Type "Sencha" into "Tea"', 'Tap "Add"']);
  expect(kept.lessons).toEqual({});
  const { flow, saved } = await bench.send({ order: 'goOn' });
  expect(flow).toMatchObject({ verdict: 'verified', steps: [{ amended: true }, { verdict: 'verified' }] });
  expect(saved).toEqual({ name: 'version 1' });

  expect((await verify(testCase, kept.lessons)).yaml).toBe(flow?.yaml);
  expect((await verify(testCase, kept.lessons, { deadAdd: true })).verdict).toBe('unproven');
  const book = new StepBook(kept.lessons);
  const { flow: draft } = await generateFlow({ source: testCase, appId }, rulesPlanner(), { book });
  expect(draft.verdict).toBe('draft');
  expect(sketch(draft)).toContain("tap 'Tea'; type Sencha; tap 'Add'");
  const changed = caseOf('T-1', 'Brew some "Assam" the usual way => "Assam" is listed');
  expect((await verify(changed, kept.lessons)).verdict).toBe('unproven');
});

test('a picked check has to be true, and has to have failed before the step', async () => {
  const testCase = caseOf('T-2', 'Type "Sencha" into Tea and tap Add => The shelf looks stocked');
  const { bench, kept, number, pick } = await open(testCase);
  expect(bench.view.phase).toBe('checks');
  expect(bench.view.screen).toMatchObject({
    brought: [{ text: 'Sencha' }, { text: 'Delete' }],
    removed: ['No teas yet! 🍵'],
  });

  expect((await pick({ kind: 'shows', text: 'Assam' })).refusal).toEqual({
    reason: expect.stringMatching(/not on the screen/),
  });
  expect((await pick({ kind: 'shows', text: 'Teas' })).refusal).toMatchObject({ mayStay: true });
  expect((await pick({ kind: 'tap', element: number('Totals') })).refusal?.reason).toMatch(/The step is done/);
  expect((await bench.send({ order: 'goOn' })).refusal?.reason).toMatch(/not answered/);
  await pick({ kind: 'shows', text: 'Teas', stays: true });
  await bench.send({ order: 'undo' });
  await pick({ kind: 'absent', text: 'No teas yet! 🍵' });
  const { flow } = await bench.send({ order: 'goOn' });

  expect(flow?.verdict).toBe('verified');
  expect(sketch(flow!)).toMatch(/tap 'Add'; see 'Teas'; miss '.*No teas yet/);
  expect((await verify(testCase, kept.lessons)).yaml).toBe(flow?.yaml);
  expect((await verify(testCase, kept.lessons, { deadAdd: true })).verdict).toBe('mismatch');
});

test('a value is checked in its row, and a message that has gone can still be picked', async () => {
  const totals = await open(caseOf('T-3', 'Tap Totals => The energy figure looks plausible'));
  const { number: element, head } = totals.bench.view.screen!.elements.find(({ name }) => name === '500')!;
  await totals.pick({ kind: 'shows', text: '500', element, row: head?.number });
  expect((await totals.bench.send({ order: 'goOn' })).flow?.verdict).toBe('verified');
  const wrong = await verify(caseOf('T-3', 'Tap Totals => The energy figure looks plausible'), totals.kept.lessons, {
    calories: '20',
  });
  expect(wrong.verdict).toBe('mismatch');

  const saving = caseOf(
    'T-4',
    'Tap Profile',
    'Type "Ada" into Name, type "36" into Age and tap Save => The app sounds pleased',
  );
  const { bench, pick } = await open(saving, { faults: { answer: 'Lovely' } });
  expect(bench.view.screen?.brought).toEqual([{ text: 'Lovely', element: undefined }]);
  await pick({ kind: 'shows', text: 'Lovely' });
  expect((await bench.send({ order: 'goOn' })).flow?.verdict).toBe('verified');
});

test('a waiver covers only its words, and stays in sight', async () => {
  const testCase = caseOf('T-5', 'Type "Sencha" into Tea and tap Add => "Sencha" is listed. The leaf is a calm green');
  const { bench, kept } = await open(testCase);
  await bench.send({ order: 'waive', reason: 'Needs eyes' });
  const { flow } = await bench.send({ order: 'goOn' });

  expect(flow).toMatchObject({ verdict: 'verified', steps: [{ waived: true }] });
  expect(flow?.yaml).toContain('notChecked: "step 1"');
  expect(flow?.yaml).toContain('# Not checked: The leaf is a calm green -- Needs eyes');
  expect(bench.view.lessons).toEqual([]);
  expect((await verify(testCase, kept.lessons)).yaml).toBe(flow?.yaml);
  expect((await verify(testCase, kept.lessons, { deadAdd: true })).unresolved).toMatchObject([
    { text: '"Sencha" is listed' },
  ]);
});

test('a lesson that is taught once verifies another case', async () => {
  const other = caseOf('T-7', 'Brew some "Assam" the usual way => "Assam" is listed');
  const unrelated = caseOf('T-8', 'Steep it the usual way');
  const others = await Promise.all(
    [other, unrelated].map(async (testCase) => ({ key: testCase.title, testCase, flow: await verify(testCase, {}) })),
  );
  const { bench, kept, addTea } = await open(caseOf('T-6', `${BREW} => "Sencha" is listed`), { others });
  await addTea('Sencha');
  const wording = 'Brew some ${VALUE} the usual way';
  expect((await bench.send({ order: 'goOn' })).lessons).toEqual([
    { step: 1, wording, frees: [{ key: 'T-7', label: 'T-7: T-7' }] },
  ]);

  const { flow, taught } = await bench.send({ order: 'teach', wording });
  expect(taught).toMatchObject([{ file: 'steps/brew_some_the_usual_way.yaml' }]);
  expect(flow?.verdict).toBe('verified');
  expect(flow?.yaml).toContain('steps/brew_some_the_usual_way.yaml');
  expect(kept.lessons.amendments).toBeUndefined();
  expect((await verify(other, kept.lessons)).verdict).toBe('verified');
});

test('a lesson that does not verify its own step is not kept', async () => {
  const { bench, kept, pick } = await open(
    caseOf('T-9', 'Type "Sencha" into Tea and tap Add => The shelf looks stocked'),
  );
  await pick({ kind: 'shows', text: 'Teas', stays: true });
  await bench.send({ order: 'goOn' });
  const { refusal, flow } = await bench.send({ order: 'teach', wording: 'The shelf looks stocked' });
  expect(refusal?.reason).toMatch(/Nothing was taught.*passes before the step too/);
  expect(flow?.verdict).toBe('verified');
  expect(kept.lessons.files).toEqual({});
});

test('a mismatch has a bug report, cannot be waived, and is saved red or reworded', async () => {
  const { bench, kept } = await open(caseOf('T-10', 'Tap Totals => Calories is 400'));
  expect(bench.view.phase).toBe('mismatch');
  expect(bench.view.bugReport).toMatch(/1\. Tap Totals\n\n## Expected\n\nCalories is 400\n\n## Actual\n\n.*"500"/);
  expect((await bench.send({ order: 'waive' })).refusal?.reason).toMatch(/contradicts/);
  expect(kept.flows).toEqual([]);
  await bench.send({ order: 'save' });

  const { steps } = await bench.send({ order: 'reword', step: 1, action: 'Tap Totals', expected: 'Calories is 500' });
  expect(steps[0]).toMatchObject({ expected: 'Calories is 500', original: { expected: 'Calories is 400' } });
  expect(kept.flows[1]?.warnings).toContain(
    'Step 1: It is reworded. The case says: "Tap Totals", and expects: "Calories is 400".',
  );
  expect(kept.flows.map(({ verdict }) => verdict)).toEqual(['mismatch', 'verified']);
  expect((await bench.send({ order: 'forget', step: 1 })).phase).toBe('mismatch');
});

test('a step that stuck halfway, and an undone tap, leave the app as the step found it', async () => {
  const { bench, number, pick } = await open(caseOf('T-11', 'Tap Totals, then ponder the figures at length'));
  const titles = (): unknown => bench.view.screen?.elements[0]?.name;
  expect([bench.view.phase, titles()]).toEqual(['action', 'Teas']);
  await pick({ kind: 'tap', element: number('Profile') });
  expect(titles()).toBe('Profile');
  const { revision } = bench.view;
  await bench.send({ order: 'undo' }, revision);
  expect(titles()).toBe('Teas');
  expect(() => bench.send({ order: 'undo' }, revision)).toThrow(/moved on/);
  expect((await bench.send({ order: 'save' })).flow?.verdict).toBe('unproven');
});

test('an action that the stored flow could not do is not searched for again, unless a person asks', async () => {
  const testCase = caseOf('T-13', 'Tap Totals => "Your Totals" is shown');
  const failed = await verify(caseOf('T-13', 'Tap Sums => "Your Totals" is shown'), {});
  // As if the button had been missing then.
  const flow = { ...failed, steps: failed.steps.map((step) => ({ ...step, action: 'Tap Totals' })) };
  const { bench } = await open(testCase, { others: [{ key: 'T-13', testCase, flow }] });
  expect(bench.view).toMatchObject({ phase: 'action', isUntried: true });
  expect((await bench.send({ order: 'restart' })).flow?.verdict).toBe('verified');
  expect((await open(testCase, { others: [{ key: 'T-13', testCase, flow: failed }] })).bench.view.phase).toBe('done');
});

test('a precondition is recorded like a step', async () => {
  const testCase = {
    ...caseOf('T-12', 'Tap Delete => "Sencha" disappears'),
    preconditions: 'The pantry was stocked lately',
  };
  const { bench, kept, addTea } = await open(testCase);
  expect(bench.view).toMatchObject({ phase: 'action', at: -1 });
  await addTea('Sencha');
  expect((await bench.send({ order: 'goOn' })).flow?.verdict).toBe('verified');
  expect((await verify(testCase, kept.lessons)).verdict).toBe('verified');
});

test('a check that is worded in a recorded action is still made', async () => {
  const recorded = async (action: string) => {
    const opened = await open(caseOf('T-14', action));
    await opened.bench.send({ order: 'record', step: 1 });
    await opened.pick({ kind: 'tap', element: opened.number('Totals') });
    return { view: await opened.bench.send({ order: 'goOn' }), ...opened };
  };
  expect((await recorded('Tap Sums and verify that Calories is 400')).view.phase).toBe('mismatch');
  expect((await recorded('Verify that "Add" is shown, then tap Sums')).view).toMatchObject({
    phase: 'checks',
    questions: [{ text: 'Verify that "Add" is shown' }],
  });
  expect(
    ['If the shelf is empty, tap Sums', 'Whatever it takes, get in', 'Find "Sums" and open it'].flatMap(checksWordedIn),
  ).toEqual([]);

  const action = 'Tap Sums and verify that Calories is 500';
  const { view, kept } = await recorded(action);
  expect(view).toMatchObject({ flow: { verdict: 'verified' }, lessons: [] });
  expect((await verify(caseOf('T-14', action), kept.lessons, { calories: '20' })).verdict).toBe('mismatch');
});

test("what was recorded lapses with the case's test data", async () => {
  const withTea = (tea: string): TestCase => ({
    ...caseOf('T-15', 'Brew it the usual way => "Delete" is shown'),
    preconditions: `Test data: Tea = ${tea}`,
  });
  const { bench, kept, addTea } = await open(withTea('Sencha'));
  await addTea('Sencha');
  await bench.send({ order: 'goOn' });
  expect((await verify(withTea('Sencha'), kept.lessons)).verdict).toBe('verified');
  expect((await verify(withTea('Assam'), kept.lessons)).verdict).toBe('unproven');
});

test('a stored selector that would match for long is stopped, or written anew', async () => {
  const testCase = caseOf('T-16', 'Reckon it all up => "Your Totals" is shown');
  const tapping = (text: string): Promise<GeneratedFlow> => {
    const deed = { kind: 'tap' as const, element: { role: 'button', selector: { text } } };
    const step = { action: 'Reckon it all up', expected: '"Your Totals" is shown' };
    return verify(testCase, { amendments: { 'T-16': [{ step, means: [{ deed, commands: [] }] }] } });
  };
  expect((await tapping('(?:(?:(?:.*)*)*)*#')).unresolved[0]?.reason).toMatch(/takes too long/);
  const { verdict, yaml } = await tapping('Totals(?:#+)*');
  expect(verdict).toBe('verified');
  expect(yaml).not.toContain('#+');
});

test('a typed secret becomes its variable', () => {
  const typed = (text: string): unknown =>
    withoutSecrets({ order: 'do', deed: { kind: 'type', element: 1, text } }, { PIN: '12', PASSWORD: 'hunter2' });
  expect(['12', '120', 'hunter2!'].map(typed)).toMatchObject(
    ['${PIN}', '120', '${PASSWORD}!'].map((text) => ({ deed: { text } })),
  );
});
