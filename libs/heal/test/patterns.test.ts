import type { RecordedElement } from '@maestrosmith/contracts';
import { literalPattern } from '@maestrosmith/screen';
import { expect, it } from 'vitest';
import { hasName, respell } from '../src/compare/patterns.ts';

const WORDS = [
  'Save',
  'n',
  'meal',
  '$9.25',
  '(kg)',
  'To-Do',
  '🎉',
  'a/b',
  '\\',
  '[x]',
  '+',
  'été',
  '2',
  '$&',
  '^',
  '|',
];

function elementOf(lines: string[]): RecordedElement {
  const names = lines.length > 1 ? [lines.join(' '), lines[0] ?? ''] : lines;
  return { role: 'button', names, box: { x: 0, y: 0, width: 1, height: 1 } };
}

it('respells a pattern so that it matches the new name, whatever signs the names have', () => {
  let seed = 7;
  const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const line = (): string => Array.from({ length: 1 + below(3) }, () => WORDS[below(WORDS.length)]).join(' ');
  const missed = Array.from({ length: 300 }, () => [line(), line(), line()] as const).filter(([was, now, rest]) => {
    const [green, red] = [was, now].map((head) => elementOf([head, rest])) as [RecordedElement, RecordedElement];
    const old = `${literalPattern(was)}\\n.*`;
    const whole = respell(literalPattern(was), { green: elementOf([was]), red: elementOf([now]), by: 'name' }).pattern;
    const ofCard = respell(old, { green, red, by: 'name' }).pattern;
    return (
      !hasName(green, old) || !hasName(elementOf([now]), whole ?? '') || (ofCard !== undefined && !hasName(red, ofCard))
    );
  });
  expect(missed).toEqual([]);
});

it('gives up on a pattern that never ends', () => {
  expect(hasName(elementOf([`${'a'.repeat(60)}!`]), '(a|aa)+')).toBe(false);
});
