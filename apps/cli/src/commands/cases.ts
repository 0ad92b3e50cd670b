import { MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import type { TestCase } from '@maestrosmith/contracts';
import { readInput } from '../files.ts';
import { asLines, count, type Outcome } from '../terminal.ts';

function describe({ id, title, preconditions, steps }: TestCase): string[] {
  return [
    id ? `${id}  ${title}` : title,
    ...(preconditions ? [`  Given: ${preconditions}`] : []),
    ...steps.map(({ order, action, expected }) => `  ${order}. ${action}${expected && `  => ${expected}`}`),
    '',
  ];
}

export function cases(file: string): Outcome {
  const read = readCases(readInput(file, MAX_CASE_FILE_BYTES), file);
  const text = asLines([...read.cases.flatMap(describe), count(read.cases.length, 'case')]);
  return { ok: true, json: read, text, notes: read.warnings.map((warning) => `warning: ${warning}`) };
}
