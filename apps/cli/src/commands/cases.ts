import { FIELDS, MAX_CASE_FILE_BYTES, readCases, type ReadOptions, readOptionsSchema } from '@maestrosmith/cases';
import { MaestroSmithError, parseInput, type TestCase } from '@maestrosmith/contracts';
import { readInput } from '@maestrosmith/project';
import { asLines, count, type Outcome } from '../terminal.ts';

export interface ReadFlags {
  column?: string[];
  sheet?: string;
}

function columnOf(flag: string): [field: string, header: string] {
  const [, name = '', header = ''] = /^([^=]*)=(.*)$/s.exec(flag) ?? [];
  const field = FIELDS.find((known) => known === name.trim().toLowerCase());
  if (field) return [field, header];
  const fields = FIELDS.join(', ');
  throw new MaestroSmithError('VALIDATION_ERROR', `--column "${flag}" is not FIELD=HEADER. FIELD is one of ${fields}.`);
}

export function readOptionsOf({ column, sheet }: ReadFlags): ReadOptions {
  const columns = column && Object.fromEntries(column.map(columnOf));
  return parseInput(readOptionsSchema, { columns, sheet }, '--column or --sheet is wrong');
}

function describe({ id, title, preconditions, steps }: TestCase): string[] {
  const lines = [
    id ? `${id}  ${title}` : title,
    ...(preconditions ? [`  Given: ${preconditions}`] : []),
    ...steps.map(({ order, action, expected }) => `  ${order}. ${action}${expected && `  => ${expected}`}`),
  ];
  return [...lines.flatMap((line) => line.split('\n').map((part, at) => (at > 0 ? `     ${part}` : part))), ''];
}

export function cases(file: string, flags: ReadFlags = {}): Outcome {
  const read = readCases(readInput(file, MAX_CASE_FILE_BYTES), file, readOptionsOf(flags));
  const text = asLines([...read.cases.flatMap(describe), count(read.cases.length, 'case')]);
  return { ok: true, json: read, text, notes: read.warnings.map((warning) => `warning: ${warning}`) };
}
