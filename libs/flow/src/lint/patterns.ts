import { compileWhole, escapeRegex } from '@maestrosmith/registry';
import { expand } from '../expressions.ts';
import { excerpt, type Finding, requoting } from '../findings.ts';
import type { Flow, StringUse } from '../model.ts';

const LONGEST_JUDGED = 500;
const WILDCARD = /^\.[*+]\??$/;
const ANCHORED = /^(\^?)(.*?)((?<!\\)\$?)$/s;

/** Signs that the author writes regular expressions on purpose. Escaped characters are already taken out. */
const DELIBERATE = new RegExp(
  [
    /\\[A-Za-z\d]/, // \d
    /\||\(\?|\{\d|\.\?/, // a|b, (?i), {2}, .?
    /[)\]][*+?]/, // a repeated group or class
    /\[(?:\^|[^\]]*\w-\w|[A-Za-z]{1,2}\]|[^\w\]]+\]|[-_ .]+\])/, // [^a], [a-z], [Ss], [-_]
    /[s\W_]\?|\w\?[a-z]+(?![\w=])/, // items?, colou?r
    / \*| \+[A-Za-z]/, // runs of spaces
  ]
    .map(({ source }) => source)
    .join('|'),
);

function checkPattern({ value, node, spec }: StringUse, source: string): Finding | undefined {
  if (!/[()[\]$+?*]/.test(value) || value.length > LONGEST_JUDGED) return undefined;
  const pattern = expand(value, () => 'x');
  const [, head = '', body = '', tail = ''] = ANCHORED.exec(pattern) ?? [];
  const pieces: string[] = body.match(/\\.|\.[*+]\??|./gs) ?? [];
  const hasWildcard = pieces.some((piece) => WILDCARD.test(piece));
  // Text also matches a value that is identical to it, so only a wildcard beside the symbols spoils it.
  if (spec.means === 'textPattern' && !hasWildcard) return undefined;
  if (!pieces.some((piece) => /^[()[\]$+?*]$/.test(piece))) return undefined;
  const unescaped = pieces.map((piece) => (WILDCARD.test(piece) ? 'x' : /^\\[^A-Za-z\d]/.test(piece) ? '_' : piece));
  if (DELIBERATE.test(unescaped.join(''))) return undefined;

  if (pieces.includes('*')) {
    const message = `In ${excerpt(value)}, "*" repeats the character before it. For any text write ".*", for a star "\\\\*".`;
    return { rule: 'unescaped-pattern', at: node, message };
  }
  const spelt = pieces.map((piece) => (WILDCARD.test(piece) ? 'x' : piece.replace(/^\\/, ''))).join('');
  const matches = compileWhole(pattern);
  // What does not compile is taken as plain text, which is right unless it holds a wildcard. Java compiles "++".
  if (matches ? matches(spelt) : !hasWildcard && !pattern.includes('++')) return undefined;
  const mended = head + pieces.map((piece) => (piece.length > 1 ? piece : escapeRegex(piece))).join('') + tail;
  const exact = pattern === value;
  // "(a)", "[12]" and "a+" are working patterns too, and escaping one would break a flow that passes.
  const oneReading = !matches || !/[()[\]+?]/.test(unescaped.join('').replace(/\[\d\]/g, ''));
  const advice = exact ? `Write ${excerpt(mended)}.` : 'Put "\\\\" before each of ( ) [ ] $ + ? that is plain text.';
  return {
    rule: 'unescaped-pattern',
    at: node,
    message: `${excerpt(value)} is a regular expression, and does not match the text that it spells. ${advice}`,
    fix: exact && oneReading ? requoting(source, node, mended) : undefined,
  };
}

/** Selectors whose symbols were meant as plain text. */
export function* checkPatterns({ strings, source }: Flow): Generator<Finding | undefined> {
  for (const use of strings) {
    if (use.spec.means === 'textPattern' || use.spec.means === 'idPattern') yield checkPattern(use, source);
  }
}
