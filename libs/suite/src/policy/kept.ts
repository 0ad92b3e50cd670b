import { type GeneratedFlow, type Kept, otherWarnings, placeOfStep, shortfallsOf } from '@maestrosmith/contracts';
import type { Account } from '../account.ts';
import { wasTried } from '../provenance.ts';
import type { Made } from './decide.ts';

type Findings = Pick<GeneratedFlow, 'mismatches' | 'unresolved'>;

function findingsAgainst(stands: Account, { stale }: Kept, result: Made | undefined): Findings | undefined {
  if (!result) return undefined;
  const { flow, testCase } = result;
  if (flow.verdict === 'mismatch') return { mismatches: flow.mismatches, unresolved: stands.unresolved };
  if (stale) {
    const { steps } = testCase;
    const changed = steps.find(
      ({ action, expected }, at) => action !== stands.steps[at]?.action || expected !== stands.steps[at]?.expected,
    );
    const { order = 0, action: text = '' } = changed ?? steps.at(-1) ?? {};
    const reason = 'The case has changed, and the flow that was kept is of its earlier wording.';
    return { mismatches: [], unresolved: [{ order, text, reason }, ...stands.unresolved] };
  }
  const hasFailed = stands.verified && wasTried(flow) && flow.verdict === 'unproven';
  return hasFailed ? { mismatches: [], unresolved: flow.unresolved } : undefined;
}

/**
 * What is reported for a case whose flow was kept. The text is the one that stands, but it is not called verified
 * for a case that has changed or after a verification that failed, and a mismatch in `result` is not hidden.
 */
export function reportOfKept<Flow extends Account>(stands: Flow, kept: Kept, result?: Made): Flow & { kept: Kept } {
  const findings = findingsAgainst(stands, kept, result);
  if (!findings) return { ...stands, kept };
  const shortfalls = shortfallsOf(findings);
  const steps = stands.steps.map(({ verified, reason: _reason, ...step }) => {
    const { verdict = 'draft' as const, reason } = shortfalls.find(({ order }) => order === step.order) ?? {};
    return { ...step, verdict, ...(verified !== undefined && { verified: false }), ...(reason && { reason }) };
  });
  const warnings = shortfalls.map(
    ({ verdict, order, text, reason }) =>
      `${placeOfStep(order, steps)} is ${verdict === 'mismatch' ? 'a mismatch' : verdict}: "${text}". ${reason}`,
  );
  return {
    ...stands,
    ...findings,
    verdict: findings.mismatches.length > 0 ? 'mismatch' : 'unproven',
    verified: false,
    steps,
    warnings: [...warnings, ...otherWarnings(stands)],
    kept,
  };
}
