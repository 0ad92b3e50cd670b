import type { YAMLError } from 'yaml';
import { lineEnd, lineStart } from './lines.ts';
import type { Span } from './nodes.ts';

export interface SyntaxProblem extends Span {
  /** What is wrong, and the way to mend it. */
  message: string;
  /** The lines around it were still read as their author meant. */
  contained: boolean;
}

const NEEDS_QUOTES = 'Put the value in quotes.';
const ALIGN = 'Check the indentation: keys of one mapping, and dashes of one list, start in the same column.';

function explain({ code, message, pos: [start] }: YAMLError, source: string): [message: string, contained: boolean] {
  const line = source.slice(lineStart(source, start), lineEnd(source, start));
  if (line.startsWith('```')) return ['This is a Markdown fence, not YAML. Remove the line.', false];
  if (/(?::|^\s*-)\u00A0|^ *\u00A0/.test(line)) return ['This line has a no-break space. Type a plain one.', false];
  if (code === 'BLOCK_AS_IMPLICIT_KEY') {
    return /: .*: /.test(`${line.trimEnd()} `)
      ? [`YAML reads the second ": " of this line as another key. ${NEEDS_QUOTES}`, true]
      : ['This key already has a value, so nothing can be indented under it. Move the value under a key.', false];
  }
  if (code === 'BAD_DQ_ESCAPE') return [`${message}. Double the backslash, or use single quotes.`, true];
  if (code === 'BAD_SCALAR_START') return [`${message}. ${NEEDS_QUOTES}`, true];
  if (/quote/.test(message)) return ['This quote is never closed. Add the closing one.', false];
  if (/must be sufficiently indented and end with/.test(message))
    return ['A bracket is never closed. Close it, or put the value in quotes.', false];
  if (/seq-item-ind at node end/.test(message)) return [`This dash is out of line. ${ALIGN}`, false];
  if (/at node end/.test(message)) return ['Text follows the end of a value. Put the whole value in quotes.', true];
  if (/implicit (map )?keys?/i.test(message))
    return [
      'This line is neither "- item" nor "key: value" where one is due. Check its dash, colon and indentation.',
      false,
    ];
  return [`${message.replace(/\.$/, '').slice(0, 200)}. ${ALIGN}`, false];
}

export function toProblem(error: YAMLError, source: string): SyntaxProblem {
  const [message, contained] = explain(error, source);
  return { start: error.pos[0], end: error.pos[1], message, contained };
}

const UNREADABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff\ud800-\udfff]/gu;

/** Characters that Maestro's YAML reader refuses wherever they stand, comments included. */
export function* unreadableCharacters(source: string): Generator<SyntaxProblem> {
  for (const { 0: char, index } of source.matchAll(UNREADABLE)) {
    const code = char.charCodeAt(0).toString(16).padStart(4, '0');
    const message = `Maestro cannot read the character U+${code.toUpperCase()}. Remove it, or write \\u${code} in double quotes.`;
    yield { start: index, end: index + 1, message, contained: true };
  }
}
