import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type AppWords, type Passage, reread, type Voice } from '../src/index.ts';

const TEXTS = ['milk', 'dairy milk', 'calm me down', 'total', 'save', 'delete', 'title'];
const app: AppWords = {
  shows: (text) => TEXTS.includes(text.toLowerCase()),
  wasTyped: () => false,
  uses: (word) => TEXTS.join(' ').split(' ').includes(word),
  hasSort: (word) => word === 'task',
  itemEndingIn: () => undefined,
  messageWith: () => undefined,
};

/** The readings of each clause, without the one that any sentence has: that a message repeats it. */
function clausesOf({ readings }: Passage): string[][] {
  const own = readings.map(({ moves }) => JSON.stringify(moves)).filter((moves) => !moves.includes('"says"'));
  const rest = readings[0]?.rest;
  return [own, ...(rest ? clausesOf(rest) : [])];
}

it('finds a text of the app whatever words it has', () => {
  const [first, second] = clausesOf(reread('Calm me down sits above Dairy Milk', 'expected', app));
  expect(first?.join()).toMatch(/"name":"Calm me down".*"above".*"name":"Dairy Milk"/);
  expect(second).toBeUndefined();
});

it('opens, fills and sends a form for something that is added', () => {
  const clauses = clausesOf(reread('Create a task with title "Tea" and price 4', 'action', app));
  expect(clauses.map(([moves]) => JSON.parse(moves ?? '[]')[0].kind)).toEqual(['openForm', 'type', 'type', 'sendForm']);
});

it('loses no denial, number, limit or look that a sentence gains', () => {
  const sentences = fc.constantFrom<[string, Voice]>(
    ['The user should see Milk at $4', 'expected'],
    ['Milk gets displayed in the list', 'expected'],
    ['Total comes out as 5', 'expected'],
    ['A dialog pops up with a Delete button', 'expected'],
    ['User clicks on the Save button', 'action'],
    ['In the dialog, hit Delete', 'action'],
  );
  const extras = fc.constantFrom('not', 'never', 'no', 'only', 'twice', 'red', 'without', 'unless', 'above "Tea"', '7');
  fc.assert(
    fc.property(sentences, extras, fc.nat(), ([sentence, voice], extra, seed) => {
      const words = sentence.split(' ');
      const before = clausesOf(reread(sentence, voice, app));
      const after = clausesOf(reread(words.toSpliced(seed % (words.length + 1), 0, extra).join(' '), voice, app));
      expect(before.every(({ length }) => length > 0)).toBe(true);
      const mayBeSame =
        after.length === before.length && after.every((ways, at) => ways.some((way) => before[at]?.includes(way)));
      expect(mayBeSame).toBe(false);
    }),
    { seed: 12, numRuns: 600 },
  );
});

it('comes to an end on any words, and throws at none', () => {
  const word = fc.constantFrom(
    ...'the a of as with and , ( ) is shows not only Milk "Tea" $4 tap add enter list its between then :'.split(' '),
  );
  const voice = fc.constantFrom<Voice>('action', 'expected', 'precondition');
  fc.assert(
    fc.property(fc.array(word, { maxLength: 24 }), voice, (words, said) => {
      const text = words.join(' ');
      expect(runInNewContext('read()', { read: () => reread(text, said, app) }, { timeout: 20_000 }).text).toBe(text);
    }),
    { seed: 12, numRuns: 300 },
  );
});
