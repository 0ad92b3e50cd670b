import { readProperty, UNICODE_WORD } from './properties.ts';
import { refuse, type Scanner } from './scanner.ts';

const CONTROLS: Record<string, number> = { a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 };
const SHORTHANDS: Record<string, string> = {
  d: '0-9',
  h: ' \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000',
  s: ' \\t-\\r',
  v: '\\n-\\r\\x85\\u2028\\u2029',
  w: 'A-Za-z0-9_',
};
const UNICODE_SHORTHANDS: Record<string, string> = { d: '\\p{Nd}', s: '\\p{White_Space}', w: UNICODE_WORD };

export function codeOf(character: string): number {
  return character.codePointAt(0) ?? refuse('the pattern ends too early');
}

function readNumber(scanner: Scanner, digits: RegExp, radix: number): number {
  const found = scanner.match(digits) ?? refuse('a character code is malformed');
  const code = parseInt(found[1] ?? found[0], radix);
  return code <= 0x10ffff ? code : refuse('a character code is too large');
}

function readUtf16(scanner: Scanner): number {
  const high = readNumber(scanner, /[\da-f]{4}/iy, 16);
  const low = high >> 10 === 0x36 && scanner.match(/\\u([dD][c-fC-F][\da-fA-F]{2})/y)?.[1];
  return low ? codeOf(String.fromCharCode(high, parseInt(low, 16))) : high;
}

/** Reads an escape that means the same in a class and outside: one code point, or the source of a class. */
export function readEscape(scanner: Scanner): number | string {
  const letter = scanner.nextRaw();
  if (!/[\dA-Za-z]/.test(letter)) return codeOf(letter);
  const small = letter.toLowerCase();
  const members =
    small === 'p' ? readProperty(scanner) : (scanner.has('U') && UNICODE_SHORTHANDS[small]) || SHORTHANDS[small];
  if (members) return `[${small === letter ? '' : '^'}${members}]`;
  if (letter === '0') return readNumber(scanner, /[0-3][0-7]{2}|[0-7]{1,2}/y, 8);
  if (letter === 'x') return readNumber(scanner, /[\da-f]{2}|\{([\da-f]+)\}/iy, 16);
  if (letter === 'u') return readUtf16(scanner);
  if (letter === 'c') return codeOf(scanner.next()) ^ 64;
  return CONTROLS[letter] ?? refuse(`unknown escape \\${letter}`);
}
