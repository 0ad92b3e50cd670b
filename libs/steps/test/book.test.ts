import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPreconditions, StepBook, type Taught, thingsIn } from '../src/index.ts';

const file = (name: string, body = '- back'): string => `appId: a\nname: ${JSON.stringify(name)}\n---\n${body}\n`;
const bookOf = (...names: string[]): StepBook =>
  new StepBook({ files: Object.fromEntries(names.map((name, at) => [`steps/${at}.yaml`, file(name)])) });
const valuesOf = (taught?: Taught): string[] | undefined => taught && [...taught.values.values()];
const SIGN_IN = 'Sign in as ${USER}';

describe('a wording', () => {
  it.each([
    [SIGN_IN, 'Sign in as "ada"', ['ada']],
    [SIGN_IN, '1. SIGN  IN AS Ada Lovelace.', ['Ada Lovelace']],
    [SIGN_IN, 'sign in as “ada and bob. Or not”!', ['ada and bob. Or not']],
    [SIGN_IN, "Sign in as 'a@b.co'.", ['a@b.co']],
    [SIGN_IN, 'Sign in as a@b.co.', ['a@b.co']],
    [SIGN_IN, 'Sign in as ""', ['']],
    ['Sign in as "${USER}".', 'Sign in as ada', ['ada']],
    ['Open "My cards"', 'open my cards.', []],
    ['Add ${TASK}', 'Add Walk the dog', ['Walk the dog']],
    ['Pay $${AMOUNT} to ${WHO}', 'Pay $1,200.50 to "Ann"', ['1,200.50', 'Ann']],
    ['It says "Hello, ${WHO}!"', 'It says "Hello, Ada!"', ['Ada']],
    ['Turn sound ${STATE}', 'Turn sound off', ['off']],
    ['Open the menu. Tap ${ITEM}', 'Open the menu\nTap Help', ['Help']],
    ['以${USER}登录', '以阿达登录。', ['阿达']],
    ['Add ${COUNT} ${ITEM}', 'Add 2 "Green tea"', ['2', 'Green tea']],
  ])('%s takes %s', (name, step, values) => {
    expect(valuesOf(bookOf(name).findWhole(step))).toEqual(values);
  });

  it.each([
    [SIGN_IN, 'Do not sign in as ada'],
    [SIGN_IN, 'Sign in as'],
    [SIGN_IN, 'Sign in as ada with a wrong password'],
    [SIGN_IN, 'Sign in as "ada" quickly'],
    [SIGN_IN, 'Sign in as ada twice'],
    [SIGN_IN, 'Sign in as a valid user'],
    [SIGN_IN, 'Sign in as ada. Pay'],
    ['Move ${A} to ${B}', 'Move "go to gym"'],
    ['Add ${COUNT} ${ITEM}', 'Add 2 Green tea'],
    ['Swap ${A} for ${A}', 'Swap x for y'],
  ])('%s does not take %s', (name, step) => {
    expect(bookOf(name).findWhole(step)).toBeUndefined();
  });

  it('gives back any values, whatever the letter case, quotes and stop', () => {
    const book = bookOf('Move ${A} to ${B}');
    const value = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/[«»]/.test(text));
    fc.assert(
      fc.property(value, value, fc.mixedCase(fc.constant('move')), fc.constantFrom('', '.'), (a, b, verb, stop) => {
        fc.pre(a.trim() !== '' && b.trim() !== '');
        expect(valuesOf(book.findWhole(`${verb} «${a}» TO «${b}»${stop}`))).toEqual([a, b]);
      }),
      { seed: 14, numRuns: 500 },
    );
  });

  // Trying each way to share these words out would not end.
  it('reads a long sentence against many variables in one pass for each', () => {
    const book = bookOf(`${Array.from({ length: 20 }, (_each, at) => `x \${V${at}}`).join(' ')} end`);
    expect(book.findWhole(`${'x '.repeat(2400)}end`)).toBeUndefined();
  });
});

describe('a book', () => {
  const told = (book: StepBook, text: string) =>
    book.divide(text).map((part) => (typeof part === 'string' ? part : valuesOf(part)));

  it.each([
    ['Tap Help. Go back. Sign in as ada. Tap Cards', ['Tap Help. Go back', ['ada'], 'Tap Cards']],
    ['Sign in as ada and tap Cards', [['ada'], 'tap Cards']],
    ['If "Login" is shown, sign in as ada', ['If "Login" is shown, sign in as ada']],
    ['Sign in as ada and bob', ['Sign in as ada and bob']],
  ])('divides %s', (text, parts) => {
    expect(told(bookOf(SIGN_IN), text)).toEqual(parts);
  });

  it('prefers the wording with more fixed words, and names a rival that has as many', () => {
    const book = bookOf(SIGN_IN, 'Sign in as admin', 'Pay ${A} now', 'Pay Ann ${B}');
    expect(book.findWhole('Sign in as "Admin"')).toMatchObject({ step: { path: 'steps/1.yaml' } });
    expect(book.findWhole('Pay Ann now')?.rival).toBeDefined();
  });

  it('comes before the reading of preconditions', () => {
    const book = bookOf('The app is installed', 'User is logged in and has a card');
    expect(readPreconditions('The app is installed. User is logged in and has a card.', book).open).toEqual([
      'The app is installed',
      'User is logged in and has a card',
    ]);
  });

  it.each([
    ['appId: a\n---\n- back\n', 'steps/x.yaml has no "name"'],
    [file('Go', '- tapOnn: A'), 'steps/x.yaml, line 4'],
    [file('Go', '- runFlow: gone.yaml'), 'does not exist'],
    [file('Go', '- runFlow: x.yaml'), 'without end'],
    [file('${ALL}'), 'no fixed word'],
    [file('Go ${A + 1}'), 'must be a plain one'],
    [`env: { USER: bob }\n${file('Be ${USER}')}`, 'would beat the value'],
    [file('sign in as "${NAME}".'), 'same wording as steps/a.yaml'],
  ])('refuses %j', (text, message) => {
    expect(() => new StepBook({ files: { 'steps/a.yaml': file(SIGN_IN), 'steps/x.yaml': text } })).toThrow(message);
  });
});

it.each([
  ['A task "Buy milk" exists', { sort: ['task'], names: ['Buy milk'] }],
  ['The tasks "A" and "B" have been added to the list', { sort: ['task'], names: ['A', 'B'] }],
  ['At least one task exists', { sort: ['task'], names: [] }],
  ['"Milk" has been added to the cart', undefined],
  ['The task "A" is overdue', undefined],
])('reads the things of %s', (precondition, things) => {
  expect(thingsIn(precondition)).toEqual(things);
});
