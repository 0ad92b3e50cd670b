import { runInNewContext } from 'node:vm';
import { MAX_STEP_CHARS } from '@maestrosmith/contracts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  caseFromDescription,
  type Passage,
  readPassages,
  signedInAs,
  readPreconditions,
  splitTestData,
  type Voice,
} from '../src/index.ts';

const RUNS = { seed: 12, numRuns: 200 };
/** Far above any honest run, and far below a search without end. */
const HANG_MS = 20_000;

/** Every plan that a passage can mean, to its end. */
function plansOf({ readings }: Passage): unknown[][] {
  return readings.flatMap(({ moves, rest }) => (rest ? plansOf(rest) : [[]]).map((later) => [...moves, ...later]));
}

function plans(text: string, voice: Voice): string[] {
  return readPassages(text, voice)
    .flatMap(plansOf)
    .map((plan) => JSON.stringify(plan));
}

describe('a sentence', () => {
  it('has a reading for each place where a clause may end', () => {
    const [passage] = readPassages('Tap Save and close', 'action');
    expect(new Set(passage?.readings.map(({ text }) => text))).toEqual(new Set(['Tap Save and close', 'Tap Save']));
  });

  it('lends a negation to every item of its list', () => {
    for (const plan of plans('"Tea" and "Milk" are not shown', 'expected')) expect(plan).not.toContain('"shows"');
    for (const plan of plans('Do not tap Save and Delete', 'action')) expect(plan).not.toContain('"tap"');
  });

  it('is not understood in part', () => {
    expect(plans('Tap "Delete", unless it is the last one', 'action')).toEqual([]);
  });

  it('keeps every word: no plan for it is a plan for it with one more', () => {
    const sentences = fc.constantFrom<[string, Voice]>(
      ['Tap the Save button in the dialog', 'action'],
      ['Type "Buy milk" in the task field and press Enter', 'action'],
      ['Navigate to Profile from the side menu', 'action'],
      ['Select Lunch from the Meal Type dropdown', 'action'],
      ['Click Submit without filling anything', 'action'],
      ['Close and reopen the app', 'action'],
      ['Wait for "Saved" to appear', 'action'],
      ['Menu shows Home, Help and About', 'expected'],
      ['"Walk dog" is shown below "Buy milk"', 'expected'],
      ['No error is shown for the email', 'expected'],
      ['Savings Account shows a balance of $25', 'expected'],
      ['User is taken to the Cart screen', 'expected'],
      ['The input field is empty', 'expected'],
    );
    const extras = fc.oneof(
      fc.constantFrom(...'above only not never red twice last all no except still 7 nicht только'.split(' ')),
      fc.stringMatching(/^[b-z]{7,9}$/),
    );
    fc.assert(
      fc.property(sentences, extras, fc.nat(), ([sentence, voice], extra, seed) => {
        const words = sentence.split(' ');
        const before = plans(sentence, voice);
        const after = plans(words.toSpliced(seed % (words.length + 1), 0, extra).join(' '), voice);
        expect(before).not.toEqual([]);
        expect(after.filter((plan) => before.includes(plan))).toEqual([]);
      }),
      { ...RUNS, numRuns: 1000 },
    );
  });

  it('comes to an end on text that repeats itself', () => {
    const word = fc.constantFrom(
      ...`tap enter select verify check wait open if then and not no in on to the as with for of is are shows shown button
        field screen Email first data: " ' ( , . ; : > 1. 12 \${x}`.split(/\s+/),
      '\n',
    );
    const length = fc.constantFrom(120, 280, MAX_STEP_CHARS);
    fc.assert(
      fc.property(
        word,
        fc.array(word, { minLength: 1, maxLength: 4 }),
        fc.constantFrom(' ', ''),
        length,
        (verb, words, gap, chars) => {
          const text = `${verb} `.padEnd(chars - 1, words.join(' ') + gap) + '!';
          const read = (): unknown => [
            readPreconditions(text),
            readPassages(text, 'action'),
            readPassages(text, 'expected'),
          ];
          // The test runner's own timeout cannot interrupt a loop.
          expect(() => runInNewContext('read()', { read }, { timeout: HANG_MS })).not.toThrow();
        },
      ),
      { ...RUNS, numRuns: 60, endOnFailure: true },
    );
  });
});

it('takes test data out of a step, and leaves what is quoted alone', () => {
  expect(
    splitTestData('Type "data: x" in Notes. Test data: Name: "Doe, Age: 3", Street: 12, Baker Street'),
  ).toMatchObject({
    rest: 'Type "data: x" in Notes',
    data: [
      { name: 'Name', value: 'Doe, Age: 3' },
      { name: 'Street', value: '12, Baker Street' },
    ],
  });
});

it('leaves open each precondition that a clean start does not meet', () => {
  expect(
    readPreconditions('App is installed and camera permission is denied. Tasks "A" and "B" exist; No recipes exist'),
  ).toMatchObject({
    permissions: { camera: 'deny' },
    open: ['Tasks "A" and "B" exist'],
  });
});

it('splits a description only between clauses that stand alone', () => {
  const { title, steps } = caseFromDescription(
    'Colours: open the app, tap Red, Green and Blue, then check that "Done" is shown',
  );
  expect(title).toBe('Colours');
  expect(steps.map(({ action }) => action)).toEqual([
    'open the app',
    'tap Red, Green and Blue',
    'check that "Done" is shown',
  ]);
});

it.each([
  ['The customer is logged in', ''],
  ['Given I am currently logged on to the system', ''],
  ['Admin is logged in', 'admin'],
  ['Logged in as an admin user', 'admin'],
  ['The admin is not logged in', undefined],
])('reads who is signed in: %s', (precondition, who) => {
  expect(signedInAs(precondition)).toBe(who);
});

it('keeps what follows a sign-in as a precondition of its own', () => {
  expect(readPreconditions('User is logged in and the cart is full').open).toEqual([
    'User is logged in',
    'the cart is full',
  ]);
});
