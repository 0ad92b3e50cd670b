import { UNICODE_WORD } from './properties.ts';
import type { Scanner } from './scanner.ts';
import { LINE_ENDS } from './tree.ts';

// The regex has no `m` flag, so `^` and `$` are the ends of the value.

const NOT_INSIDE_CRLF = '(?!(?<=\\r)\\n)';

export function lineStart(scanner: Scanner): string {
  if (!scanner.has('m')) return '^';
  // Java sees no line start at the very end, not even of an empty value.
  return scanner.has('d') ? '(?<![^\\n])(?!$)' : `(?<![^${LINE_ENDS}])${NOT_INSIDE_CRLF}(?!$)`;
}

export function lastLineEnd(scanner: Scanner): string {
  return scanner.has('d') ? '(?=\\n?$)' : `(?=(?:\\r\\n|[${LINE_ENDS}])?$)${NOT_INSIDE_CRLF}`;
}

export function lineEnd(scanner: Scanner): string {
  if (!scanner.has('m')) return lastLineEnd(scanner);
  return scanner.has('d') ? '(?![^\\n])' : `(?![^${LINE_ENDS}])${NOT_INSIDE_CRLF}`;
}

/** Unlike its `\w`, Java 17's `\b` knows the letters of every script, and the accents on them. */
export function wordBoundary(scanner: Scanner, negated: boolean): string {
  const word = scanner.has('U') ? `[${UNICODE_WORD}]` : '(?:[\\p{L}\\p{Nd}_]|\\p{Mn}(?<=[\\p{L}\\p{Nd}]\\p{Mn}+))';
  const [afterWord, afterOther] = negated ? ['=', '!'] : ['!', '='];
  return `(?:(?<=${word})(?${afterWord}${word})|(?<!${word})(?${afterOther}${word}))`;
}
