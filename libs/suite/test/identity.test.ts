import type { TestCase } from '@maestrosmith/contracts';
import { describe, expect, it } from 'vitest';
import { matchCases, type SourcedCase } from '../src/index.ts';

function caseOf(id: string | undefined, title: string, ...actions: string[]): TestCase {
  return { id, title, steps: actions.map((action, at) => ({ order: at + 1, action, expected: '' })) };
}
const from = (source: string | undefined, ...cases: TestCase[]): SourcedCase[] =>
  cases.map((testCase) => ({ testCase, source }));

const LOGIN = caseOf('1', 'Valid login', 'Open the app', 'Enter ada in Username', 'Enter 1234 in PIN', 'Tap Sign in');
const PAY = caseOf('2', 'Pay a bill', 'Open the app', 'Tap Bills', 'Choose Water', 'Enter 20 in Amount', 'Tap Pay');
const CARD = caseOf('3', 'Freeze a card', 'Open the app', 'Tap Cards', 'Turn on Freeze');
const LOAN = caseOf('3', 'Ask for a loan', 'Open the app', 'Tap Loans', 'Tap Apply now');
const reworded = (testCase: TestCase): TestCase => ({
  ...testCase,
  steps: testCase.steps.with(0, { order: 1, action: 'Launch the app', expected: '' }),
});

/** For each case, the place of its flow among the three that bank.csv made. */
function places(cases: SourcedCase[], stored = from('bank.csv', LOGIN, PAY, CARD)): (number | undefined)[] {
  return matchCases(cases, stored).map(({ flow }) => flow && stored.indexOf(flow));
}

describe.each(['bank.csv', undefined])('a sheet that comes again from %s', (source) => {
  it.each<[string, TestCase[], (number | undefined)[]]>([
    [
      'renumbered',
      [
        { ...LOAN, id: '1' },
        { ...LOGIN, id: '2' },
        { ...PAY, id: '3' },
        { ...CARD, id: '4' },
      ],
      [undefined, 0, 1, 2],
    ],
    ['renumbered and reworded', [{ ...reworded(PAY), id: '1' }, { ...LOGIN, id: '2' }, CARD], [1, 0, 2]],
    ['with a new title', [LOGIN, { ...PAY, title: 'Water' }], [0, 1]],
    ['with a step reworded', [reworded(PAY)], [1]],
    ['with a new case under a used id', [LOGIN, PAY, LOAN], [0, 1, undefined]],
    ['with a new case under a used title', [{ ...LOAN, id: '9', title: CARD.title }], [undefined]],
    ['with a variant before its original', [reworded(PAY), PAY], [undefined, 1]],
  ])('%s', (_title, cases, expected) => {
    expect(places(from(source, ...cases))).toEqual(expected);
  });
});

it('takes a lone copy of a case under another id for a new case', () => {
  const copies = ['a', 'b', 'c'].map((id) => ({ testCase: { ...LOGIN, id } }));
  expect(matchCases(copies.slice(2), copies.slice(0, 2))).toMatchObject([{ flow: undefined }]);
});

it('gives a second sheet none of the flows of the first, however alike its cases are', () => {
  expect(places(from('admin.csv', reworded(LOGIN), reworded(PAY), LOAN))).toEqual([undefined, undefined, undefined]);
});

it('knows a sheet under a new name by its unchanged cases, unless the old one comes too', () => {
  const renamed = from('bank v2.csv', LOGIN, reworded(PAY), CARD);
  expect(places(renamed)).toEqual([0, 1, 2]);
  expect(places([...renamed, ...from('bank.csv', LOGIN)])).toEqual([undefined, undefined, 2, 0]);
});

it('keeps amendments apart for namesakes, and with a case that is renumbered', () => {
  const untitled = [caseOf(undefined, 'Pay', 'Tap Pay'), caseOf(undefined, 'Pay', 'Tap Bills', 'Tap Pay')];
  const first = matchCases(from('a.csv', ...untitled, LOGIN), []);
  expect(first.map(({ testCase }) => testCase.knownAs)).toEqual([undefined, 'Pay#2', undefined]);
  const stored = from('a.csv', ...first.map(({ testCase }) => testCase));
  const next = matchCases(from('a.csv', { ...LOAN, id: '1' }, { ...LOGIN, id: '2' }, ...untitled.toReversed()), stored);
  expect(next.map(({ testCase }) => testCase.knownAs)).toEqual(['1#2', '1', 'Pay#2', undefined]);
});
