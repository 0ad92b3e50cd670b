const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' };
const PIECE = /(r?)('''|"""|'|")|\/\/[^\n]*|\/\*[^]*?\*\//g;

function unescape(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,6})\}|([^]))/gi,
    (_whole, x, u, braced, char: string | undefined) =>
      char === undefined
        ? String.fromCodePoint(Math.min(parseInt(x ?? u ?? braced, 16), 0x10ffff))
        : (ESCAPES[char] ?? char),
  );
}

/**
 * The text around the holes of a string literal, which may be several adjacent ones, raw or triple-quoted.
 * `holes` are the spans of its interpolations, so the result has one part more than there are holes.
 */
export function literalParts(source: string, holes: [start: number, end: number][]): string[] {
  const parts: string[] = [];
  let text = '';
  let at = 0;
  for (;;) {
    PIECE.lastIndex = at;
    const opening = PIECE.exec(source);
    if (!opening) return [...parts, text];
    const [, raw, quote] = opening;
    at = PIECE.lastIndex;
    if (quote === undefined) continue;
    if (quote.length === 3) at += /^[ \t]*\r?\n/.exec(source.slice(at))?.[0].length ?? 0;
    let from = at;
    while (at < source.length && !source.startsWith(quote, at)) {
      const hole = holes[parts.length];
      if (hole?.[0] === at) {
        parts.push(text + unescape(source.slice(from, at)));
        text = '';
        from = at = hole[1];
      } else at += !raw && source[at] === '\\' ? 2 : 1;
    }
    text += raw ? source.slice(from, at) : unescape(source.slice(from, at));
    at += quote.length;
  }
}
