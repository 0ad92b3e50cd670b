import { MaestroSmithError, parseInput, type TestCase, testCaseSchema } from '@maestrosmith/contracts';
import { lineageOf, type NewCase } from '@maestrosmith/store';

export interface CheckedCase extends NewCase {
  /** Absent for a malformed case. */
  testCase?: TestCase;
}

function shortText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).slice(0, 255) : undefined;
}

function check(given: unknown, at: number): CheckedCase {
  try {
    const testCase = parseInput(testCaseSchema, given, `cases[${at}] is not a test case. Mend it and send it again`);
    return { lineage: '', input: testCase, testCase };
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
    const { id, title } = (given ?? {}) as Record<string, unknown>;
    const input = { id: shortText(id), title: shortText(title) || `cases[${at}]`, steps: [] };
    return { lineage: '', input, error: { code: error.code, message: error.message } };
  }
}

/** Checks each case alone, and says which script is its own. Cases of one id or title get a script each, by order. */
export function checkCases(cases: unknown[]): CheckedCase[] {
  const seen = new Map<string, number>();
  return cases.map(check).map((sorted) => {
    if (!sorted.testCase) return sorted;
    const lineage = lineageOf(sorted.testCase.id, sorted.testCase.title);
    const count = (seen.get(lineage) ?? 0) + 1;
    seen.set(lineage, count);
    return { ...sorted, lineage: count === 1 ? lineage : `${count}:${lineage}` };
  });
}
