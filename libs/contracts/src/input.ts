import { type JSONVisitor, parse, printParseErrorCode, visit } from 'jsonc-parser';
import type { z } from 'zod';
import { MaestroSmithError } from './errors.ts';
import { plainProblem } from './plain-problems.ts';

const PROBLEMS_SHOWN = 5;

export interface FieldProblem {
  field: string;
  message: string;
}

const DEEPEST_JSON = 200;

/** Reads JSON that was edited by hand: comments and trailing commas pass, and a fault gets its place. */
function parseLooseJson(text: string, source: string): unknown {
  const refuse = (problem: string, line: number, column: number): never => {
    // The text around the fault is not quoted: it may be a secret.
    const place = `${source}, line ${line + 1}, column ${column + 1},`;
    throw new MaestroSmithError('VALIDATION_ERROR', `${place} is not valid JSON: ${problem}.`, []);
  };
  const checkDepth: JSONVisitor['onArrayBegin'] = (_offset, _length, line, column, pathOf) =>
    pathOf().length > DEEPEST_JSON ? refuse('nested too deeply', line, column) : undefined;
  const visitor: JSONVisitor = {
    onArrayBegin: checkDepth,
    onObjectBegin: checkDepth,
    onError: (code, _offset, _length, line, column) =>
      refuse(
        printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase(),
        line,
        column,
      ),
  };
  visit(text, visitor, { allowTrailingComma: true });
  // The copy drops whatever a "__proto__" key has put in.
  return structuredClone(parse(text, [], { allowTrailingComma: true }));
}

export function parseJson(text: string, source: string): unknown {
  const body = text.replace(/^\uFEFF/, '');
  if (body.trim() === '') throw new MaestroSmithError('VALIDATION_ERROR', `${source} is empty. It should hold JSON.`);
  try {
    return JSON.parse(body);
  } catch {
    return parseLooseJson(body, source);
  }
}

export function describeProblems(problems: FieldProblem[]): string {
  const shown = problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const rest = problems.length - shown.length;
  return shown.join('; ') + (rest > 0 ? `; and ${rest} more` : '');
}

/** Checks outside input. `intro` opens the error message, such as "cases.json is not a list of test cases". */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown, intro: string): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainProblem });
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => ({ field: issue.path.join('.'), message: issue.message }));
  throw new MaestroSmithError('VALIDATION_ERROR', `${intro}: ${describeProblems(problems)}`, problems.slice(0, 100));
}
