import { CST, Lexer, Parser } from 'yaml';
import type { Span } from './nodes.ts';
import type { SyntaxProblem } from './problems.ts';

export const MAX_YAML_DEPTH = 100;
const MAX_STRAY_TOKENS = 100;

export interface Tokens {
  tokens: CST.Token[];
  comments: Span[];
  /** What YAML 1.2 allows and Maestro's reader, SnakeYAML, refuses. */
  problems: SyntaxProblem[];
  /** Where reading stopped, as the nesting passed the limit. */
  tooDeepAt?: number;
}

interface LexerInternals {
  indentNext: number;
  parseQuotedScalar(): Generator<string, unknown>;
  parseFlowCollection(): Generator<string, unknown>;
}

/** SnakeYAML lets quotes and brackets go on at any indentation. `yaml` has no option for that, hence its internals. */
export function forgivingLexer(): Lexer {
  const lexer = new Lexer();
  const internals = lexer as unknown as LexerInternals;
  for (const name of ['parseQuotedScalar', 'parseFlowCollection'] as const) {
    const strict = internals[name].bind(lexer);
    internals[name] = function* (): Generator<string, unknown> {
      const { indentNext } = internals;
      internals.indentNext = 0;
      const next = yield* strict();
      internals.indentNext = indentNext;
      return next;
    };
  }
  return lexer;
}

const TAB = 'Maestro cannot read a tab here. Use spaces.';
const SLASH = 'Maestro does not know the escape "\\/". Write "/" alone.';
const QUESTION = 'Maestro cannot read an unquoted "?" inside brackets. Put the value in quotes.';

function problemIn(lexeme: string, start: number, afterPlain: boolean): SyntaxProblem | undefined {
  if (lexeme.startsWith('"') && lexeme.includes('\\/')) {
    const escape = [...lexeme.matchAll(/\\./gs)].find(([text]) => text === '\\/');
    return escape && { start: start + escape.index, end: start + escape.index + 2, message: SLASH, contained: true };
  }
  if (afterPlain || !/^ *\t/.test(lexeme)) return undefined;
  return { start, end: start + lexeme.length, message: TAB, contained: false };
}

export function tokenize(source: string, lexer: Lexer): Tokens {
  const parser = new Parser();
  const result: Tokens = { tokens: [], comments: [], problems: [] };
  let [isContent, afterPlain, strays] = [false, false, 0];
  for (const lexeme of lexer.lex(source)) {
    const start = parser.offset;
    if (!isContent) {
      if (lexeme.startsWith('#')) result.comments.push({ start, end: start + lexeme.length });
      const problem = problemIn(lexeme, start, afterPlain);
      if (problem) result.problems.push(problem);
    } else if (lexeme.includes('?') && parser.stack.at(-1)?.type === 'flow-collection') {
      result.problems.push({ start, end: start + lexeme.length, message: QUESTION, contained: true });
    }
    afterPlain = isContent && !lexeme.endsWith('\n');
    isContent = !isContent && lexeme === CST.SCALAR;
    for (const token of parser.next(lexeme)) {
      result.tokens.push(token);
      if (token.type === 'error') strays++;
    }
    if (strays > MAX_STRAY_TOKENS) break;
    if (parser.stack.length > MAX_YAML_DEPTH) return { ...result, tooDeepAt: start };
  }
  result.tokens.push(...parser.end());
  return result;
}
