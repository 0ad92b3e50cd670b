/** A string literal on one line, as the source of a regular expression. */
export const STRING = String.raw`r'[^'\n]*'|r"[^"\n]*"|'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"`;

const STRING_OR_COMMENT = new RegExp(String.raw`'''[^]*?'''|"""[^]*?"""|${STRING}|//[^\n]*|/\*[^]*?(?:\*/|$)`, 'g');
const ESCAPES: Record<string, string | undefined> = { n: '\n', r: '\r', t: '\t' };

/** Blanks comments out, so that lines keep their numbers. Listing is synchronous, which the full parser is not. */
export function withoutComments(source: string): string {
  return source.replace(STRING_OR_COMMENT, (text) => (text.startsWith('/') ? text.replace(/[^\n]/g, ' ') : text));
}

export function valueOf(literal: string): string {
  if (literal.startsWith('r')) return literal.slice(2, -1);
  return literal.slice(1, -1).replace(/\\(.)/g, (_all, char: string) => ESCAPES[char] ?? char);
}

export function stringsIn(source: string): string[] {
  return [...source.matchAll(new RegExp(STRING, 'g'))].map(([literal]) => valueOf(literal));
}
