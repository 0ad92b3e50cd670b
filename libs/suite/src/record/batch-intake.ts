import { MaestroSmithError, parseInput, type TestCase, testCaseSchema } from '@maestrosmith/contracts';
import type { NewCase, Repositories } from '@maestrosmith/store';
import { claimFlows } from './claims.ts';

export interface CheckedCase extends NewCase {
  /** Absent for a malformed case. */
  testCase?: TestCase;
  source?: string;
}

function shortText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value).slice(0, 255) : undefined;
}

function check(given: unknown, at: number): CheckedCase {
  try {
    const testCase = parseInput(testCaseSchema, given, `cases[${at}] is not a test case. Fix it and send it again`);
    return { lineage: '', input: testCase, testCase };
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
    const { id, title } = (given ?? {}) as Record<string, unknown>;
    const input = { id: shortText(id), title: shortText(title) || `cases[${at}]`, steps: [] };
    return { lineage: '', input, error: { code: error.code, message: error.message } };
  }
}

/** Checks each case alone. */
export function checkCases(cases: unknown[], sources: string[] = []): CheckedCase[] {
  if (sources.length > 1 && sources.length !== cases.length)
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `"sources" has ${sources.length} names for ${cases.length} cases. Give one for each, or one for all.`,
    );
  return cases.map((given, at) => ({ ...check(given, at), source: sources[at] ?? sources[0] }));
}

export function wellFormed(cases: CheckedCase[]): (CheckedCase & { testCase: TestCase })[] {
  return cases.filter((each): each is CheckedCase & { testCase: TestCase } => each.testCase !== undefined);
}

/** In a transaction, gives each well-formed case its flow. */
export async function claimCases(tx: Repositories, projectId: string, cases: CheckedCase[]): Promise<NewCase[]> {
  const claims = (await claimFlows(tx, projectId, wellFormed(cases))).values();
  return cases.map((each) => {
    const claim = each.testCase && claims.next().value;
    return claim ? { lineage: claim.key, input: claim.testCase } : each;
  });
}
