import type { Scanner } from './scanner.ts';
import { spell } from './tree.ts';

// Case is spelt out in classes. The `i` flag cannot be turned off for a part, and keeps Turkish İ and ı apart from i.

interface Letter {
  code: number;
  upper: number;
  folded: number;
}

/** Where Unicode has letters with case. */
const CASED_RANGES = [
  [0x41, 0x2dff],
  [0xa640, 0xabbf],
  [0xff21, 0xff5a],
  [0x10400, 0x118df],
  [0x16e40, 0x16edf],
  [0x1e900, 0x1e943],
] as const;
const DOTTED_CAPITAL_I = 0x130;
/** With these, plain English needs no table. */
const BEYOND_ASCII: Record<string, string> = { i: '\u0130\u0131', k: '\u212a', s: '\u017f' };

let letters: Letter[] | undefined;

/** Java maps one character to one, so `ß` has no capital. */
function mapped(code: number, change: (text: string) => string): number {
  const [first = '', second] = change(String.fromCodePoint(code));
  return second === undefined ? (first.codePointAt(0) ?? code) : code;
}

function letterOf(code: number): Letter {
  const upper = mapped(code, (text) => text.toUpperCase());
  return { code, upper, folded: upper === DOTTED_CAPITAL_I ? 0x69 : mapped(upper, (text) => text.toLowerCase()) };
}

function casedLetters(): Letter[] {
  if (letters) return letters;
  letters = [];
  for (const [first, last] of CASED_RANGES)
    for (let code = first; code <= last; code++)
      if (/\p{Changes_When_Casemapped}/u.test(String.fromCodePoint(code))) letters.push(letterOf(code));
  return letters;
}

function spellAll(found: Letter[]): string {
  return found.map(({ code }) => spell(code)).join('');
}

/** The members of a class that stand for one character under the current flags. */
export function variantsOf(code: number, flags: Pick<Scanner, 'has'>): string {
  const text = String.fromCodePoint(code);
  if (!flags.has('i')) return spell(code);
  if (/[A-Za-z]/.test(text))
    return text.toLowerCase() + text.toUpperCase() + ((flags.has('u') && BEYOND_ASCII[text.toLowerCase()]) || '');
  if (!flags.has('u') || !/\p{Changes_When_Casemapped}/u.test(text)) return spell(code);
  const { folded } = letterOf(code);
  return spellAll(casedLetters().filter((letter) => letter.folded === folded)) || spell(code);
}

/** The same for a range. */
export function rangeVariantsOf(first: number, last: number, flags: Pick<Scanner, 'has'>): string {
  const range = `${spell(first)}-${spell(last)}`;
  if (!flags.has('i') || last < 0x41) return range;
  const within = (code: number): boolean => code >= first && code <= last;
  const others = casedLetters().filter(
    ({ code, upper, folded }) => (flags.has('u') || code < 0x80) && !within(code) && (within(upper) || within(folded)),
  );
  return range + spellAll(others);
}
