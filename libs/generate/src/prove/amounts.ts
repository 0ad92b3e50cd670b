// Numbers as a screen shows them, and as a tester writes them.
import { escapeRegex } from '@maestrosmith/registry';
import { casePattern, plainText } from './wording.ts';

/** A comma groups thousands. In "12,50" it does not, so that is no one number. */
const NUMBER = /-?(?:(?:\d{1,3}(?:,\d{2,3}){0,8},\d{3}(?!\d)|\d+)(?:\.\d+)?|\.\d+)/g;
/** A unit that a tester may leave out. A "k" or a "<" changes the number. */
const MERE_UNIT = /^(?:\p{Sc}|[%°]|(?!(?:k|m|b|bn|million|thousand|billion)$)\p{L}+)$/u;

export const numbersIn = (text: string): number[] =>
  (
    plainText(text)
      .replace(/- ?(\p{Sc}?) ?(?=\d)/u, '$1-')
      .match(NUMBER) ?? []
  ).map((digits) => Number(digits.replaceAll(',', '')));
const unitsIn = (text: string): string[] =>
  plainText(text)
    .replace(NUMBER, ' ')
    .match(/\p{L}+|[^\s\p{L}-]/gu) ?? [];

/** Whether the value has the form of what shows: as many numbers, and no unit that the screen lacks. */
export function hasSameForm(value: string, shown: string): boolean {
  const count = numbersIn(value).length;
  return (
    count > 0 && count === numbersIn(shown).length && unitsIn(value).every((unit) => unitsIn(shown).includes(unit))
  );
}

/** "45" is "$45.00", as testers leave out units. Quotes ask for the very text. */
export function isValue({ value, quoted }: { value: string; quoted?: boolean }, shown: string): boolean {
  if (plainText(value) === plainText(shown)) return true;
  const others = unitsIn(shown).filter((unit) => !unitsIn(value).includes(unit));
  const isMereUnit = others.length <= 1 && others.every((unit) => MERE_UNIT.test(unit));
  return !quoted && isMereUnit && hasSameForm(value, shown) && numbersIn(value).join() === numbersIn(shown).join();
}

/** What the line would be if the case were right: the screen's units around the case's numbers. */
export function expectedPattern(value: string, shown: string): string {
  if (!hasSameForm(value, shown)) return casePattern(value);
  const numbers = numbersIn(value).map((number) => {
    const [whole = '', fraction] = String(Math.abs(number)).split('.');
    return `${number < 0 ? '-' : ''}${whole.replace(/\B(?=(\d{3})+$)/g, ',?')}${fraction ? `\\.${fraction}0*` : '(\\.0+)?'}`;
  });
  return shown
    .split(NUMBER)
    .map((part, at) => escapeRegex(part) + (numbers[at] ?? ''))
    .join('');
}

/** With no caption to go by, its form is all that tells a count from a price or a rating. */
export function hasVeryForm(value: string, shown: string): boolean {
  const isPrice = /\p{Sc}/u.test(shown) && /\p{Sc}|\.\d\d$/u.test(value);
  const hasSameUnits = unitsIn(value).join() === unitsIn(shown).join();
  return hasSameForm(value, shown) && (isPrice || (hasSameUnits && /\.\d/.test(value) === /\.\d/.test(shown)));
}

/** A number with at most a word of unit. */
export function isQuantity(text: string): boolean {
  return /^[^\p{L}\d]{0,3}\d[\d.,:/ -]*(?:\p{L}{1,8}|[%°\p{Sc}]\p{L}?)?$/u.test(text.trim());
}
