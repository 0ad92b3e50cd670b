import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeTexts } from '../src/merge.ts';

it('makes the edits of two versions in either order, and one that both have once', () => {
  const line = fc.record({ by: fc.constantFrom('', 'a', 'b', 'ab'), end: fc.constantFrom('\n', '\r\n') });
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const version = (editors: RegExp) =>
        lines.map(({ by, end }, at) => `${editors.test(by) ? 'new' : 'old'} ${at}${end}`).join('');
      const [base, a, b] = [version(/none/), version(/a/), version(/b/)];
      expect([mergeTexts(base, [a, b]), mergeTexts(base, [b, a])]).toEqual([version(/./), version(/./)]);
    }),
    { seed: 15 },
  );
});

it('gives back any one version byte for byte', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\uFEFF') });
  fc.assert(
    fc.property(text, text, (base, after) => {
      expect(mergeTexts(base, [after, base, after])).toBe(after);
    }),
    { seed: 15 },
  );
});

it('refuses two edits of one line, and two insertions at one place', () => {
  expect(mergeTexts('a\nb\n', ['x\nb\n', 'y\nb\n'])).toBeUndefined();
  expect(mergeTexts('a\nb\n', ['a\nx\nb\n', 'a\ny\nb\n'])).toBeUndefined();
  expect(mergeTexts('a\nb\n', ['a\nx\nb\n', 'a\ny\n'])).toBe('a\nx\ny\n');
});
