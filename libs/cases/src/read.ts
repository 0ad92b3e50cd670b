import {
  decodeText,
  MaestroSmithError,
  parseInput,
  parseJson,
  type TestCase,
  testCaseSchema,
} from '@maestrosmith/contracts';
import { z } from 'zod';
import type { ReadOptions } from './options.ts';

export const MAX_CASE_FILE_BYTES = 50 * 1024 * 1024;

export interface CaseFile {
  cases: TestCase[];
  warnings: string[];
}

const text = z
  .union([z.string(), z.number().transform(String), z.array(z.string()).transform((lines) => lines.join('\n'))], {
    error: 'must be text',
  })
  .nullish()
  .transform((value) => value ?? undefined);

// Files are looser than the HTTP contract: a step may be a bare string, and need have no order or expected result.
const stepSchema = z.preprocess(
  (step) => (typeof step === 'string' ? { action: step } : step),
  z
    .object({ order: z.coerce.number().nullish(), action: text, expected: text, expectedResult: text })
    .refine(({ action, expected }) => action !== undefined || expected !== undefined, 'needs "action" or "expected"'),
);

const caseSchema = z
  .object({ id: text, title: text, preconditions: text, steps: z.array(stepSchema) })
  .transform(({ steps, ...rest }): unknown => ({
    ...rest,
    steps: steps.map((step, at) => ({
      order: step.order ?? at + 1,
      action: step.action ?? '',
      expected: step.expected ?? step.expectedResult ?? '',
    })),
  }))
  .pipe(testCaseSchema);

function listIn(json: unknown): unknown {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) return json;
  return 'cases' in json ? json.cases : [json];
}

/** Reads JSON: a list of cases, one case, or `{cases: [...]}`. */
export function readCases(bytes: Uint8Array, source: string, _options: ReadOptions = {}): CaseFile {
  const cases = parseInput(
    z.array(caseSchema),
    listIn(parseJson(decodeText(bytes), source)),
    `${source} is not a list of test cases (counted from 0)`,
  );
  if (cases.length === 0)
    throw new MaestroSmithError('VALIDATION_ERROR', `${source} holds no test cases. Add one with a title and steps.`);
  const seen = new Set<string>();
  const repeated = cases.flatMap(({ id }) => (id && (seen.has(id) || !seen.add(id)) ? [id] : []));
  return { cases, warnings: [...new Set(repeated)].map((id) => `${source}: more than one case has the id "${id}".`) };
}
