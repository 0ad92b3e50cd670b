import { parseInput, type TestCase, testCaseSchema } from '@maestrosmith/contracts';
import { z } from 'zod';
import { textsOfCase } from '../draft.ts';
import type { Report } from '../report.ts';
import { enterJson, placeInJson } from './json-passages.ts';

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

// Tags in another shape were never a reason to refuse a file.
const tagsSchema = testCaseSchema.shape.tags.catch(undefined);

const caseSchema = z
  .object({ id: text, title: text, preconditions: text, steps: z.array(stepSchema), tags: tagsSchema })
  .transform(({ steps, tags, ...rest }): unknown => ({
    ...rest,
    ...(tags && { tags }),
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

/** Reads our own JSON, whose text is taken as it is: a list of cases, one case, or `{cases: [...]}`. */
export function readOwnJson(json: unknown, report: Report): TestCase[] {
  const list = listIn(json);
  const cases = parseInput(z.array(caseSchema), list, `${report.source} is not a list of test cases (counted from 0)`);
  enterJson(report.ledger, list, (written) => written);
  cases.forEach((each, at) => report.ledger.account(placeInJson([String(at)]), textsOfCase(each)));
  const seen = new Set<string>();
  const repeated = cases.flatMap(({ id }) => (id && (seen.has(id) || !seen.add(id)) ? [id] : []));
  for (const id of new Set(repeated)) report.warn('', `more than one case has the id "${id}".`);
  return cases;
}
