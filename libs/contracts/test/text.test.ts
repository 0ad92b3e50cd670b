import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeText } from '../src/index.ts';

it('reads any text back from UTF-8 and UTF-16, with or without a mark', () => {
  const forms = fc.constantFrom(
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(text, 'utf16le'),
    (text: string) => Buffer.from(text, 'utf16le').swap16(),
  );
  const property = fc.property(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('', '\uFEFF'),
    forms,
    (rest, mark, save) => {
      const text = `Title,Steps\n${rest}`;
      expect(decodeText(save(mark + text))).toBe(text);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it.each([
  ['Tap \x93Pay\x94 \x96 5 \x80', 'Tap “Pay” – 5 €'],
  ['Tap Caf\xe9', 'Tap Café'],
  ['\xc9t\xe9\n', 'Été\n'],
  [`${'Tap A\n'.repeat(60_000)}Gr\xf6\xdfe`, `${'Tap A\n'.repeat(60_000)}Größe`],
])('reads Windows-1252 (%#)', (bytes, text) => {
  expect(decodeText(Buffer.from(bytes, 'latin1')) === text).toBe(true);
});

it.each([
  '',
  'a',
  'ID3,Título',
  'BM,é',
  '\x1b[1mé\x1b[0m',
  '# coding: latin-1\né',
  'a +AGE- b',
  `${'a'.repeat(300_000)}é`,
])('reads UTF-8 that looks like something else (%#)', (text) => {
  expect(decodeText(Buffer.from(text)) === text).toBe(true);
});

it('reads UTF-16 with no mark that opens in another script', () => {
  const text = 'Название,Шаги\nВход,1. Открыть меню\n';
  expect(decodeText(Buffer.from(text, 'utf16le'))).toBe(text);
});
