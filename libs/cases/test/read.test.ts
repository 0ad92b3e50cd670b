import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readCases } from '../src/index.ts';

const read = (json: unknown) => readCases(Buffer.from(JSON.stringify(json)), 'cases.json');

it('reads any text back, in UTF-8 and in UTF-16, with or without a mark', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const saved = fc.tuple(fc.constantFrom('', '\uFEFF'), fc.constantFrom<BufferEncoding>('utf8', 'utf16le'));
  const property = fc.property(text, text, saved, (title, action, [mark, encoding]) => {
    const cases = [{ title, steps: [{ order: 1, action, expected: '' }] }];
    expect(readCases(Buffer.from(mark + JSON.stringify(cases), encoding), 'cases.json').cases).toEqual(cases);
  });
  fc.assert(property, { seed: 1 });
});

it('reads a case as it is stored elsewhere, with nulls, numbers and bare steps', () => {
  expect(
    read({
      id: 7,
      title: 'Pay',
      preconditions: null,
      steps: ['Open app', { action: 'Tap Pay', expectedResult: 'Paid' }],
    }).cases,
  ).toEqual([
    {
      id: '7',
      title: 'Pay',
      steps: [
        { order: 1, action: 'Open app', expected: '' },
        { order: 2, action: 'Tap Pay', expected: 'Paid' },
      ],
    },
  ]);
});

it('names the place of a fault, and warns of an id that is used twice', () => {
  const good = { id: 'A', title: 'Pay', steps: ['Tap Pay'] };
  expect(() => read([good, { title: 'Empty', steps: [{}] }])).toThrow(/cases\.json.*1\.steps\.0: needs "action"/);
  expect(read([good, good]).warnings).toEqual([expect.stringContaining('"A"')]);
});
