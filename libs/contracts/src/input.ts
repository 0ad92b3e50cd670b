import type { z } from 'zod';
import { MaestroSmithError, rootCause } from './errors.ts';

const PROBLEMS_SHOWN = 5;

export interface FieldProblem {
  field: string;
  message: string;
}

/** The encoding that a byte-order mark announces, or that the zero bytes of unmarked UTF-16 give away. */
export function sniffEncoding(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && !second && third && fourth === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && !third && fourth)) return 'utf-16be';
  return 'utf-8';
}

// Node 20 decodes windows-1252 as Latin-1, which differs in this range.
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Text as editors really save it: UTF-8 or UTF-16, with or without a mark, else Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(sniffEncoding(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('latin1')
      .decode(bytes)
      .replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252_HIGH.charAt(char.charCodeAt(0) - 0x80));
  }
}

export function parseJson(text: string, source: string): unknown {
  const body = text.replace(/^\uFEFF/, '');
  if (body.trim() === '') throw new MaestroSmithError('VALIDATION_ERROR', `${source} is empty. It should hold JSON.`);
  try {
    return JSON.parse(body);
  } catch (error) {
    const cause = rootCause(error);
    const position = /at position (\d+)/.exec(cause)?.[1];
    const line = position && `, line ${body.slice(0, Number(position)).split('\n').length},`;
    // V8 quotes the text around the fault, which may be a secret.
    const reason = cause.replace(/, (\.\.\.)?".*$| in JSON at position.*$/s, '');
    throw new MaestroSmithError('VALIDATION_ERROR', `${source}${line ?? ''} is not valid JSON: ${reason}.`, []);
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
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => ({ field: issue.path.join('.'), message: issue.message }));
  throw new MaestroSmithError('VALIDATION_ERROR', `${intro}: ${describeProblems(problems)}`, problems.slice(0, 100));
}
