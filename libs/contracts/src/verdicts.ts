// The dashboard bundles this file, so it imports only types.
import type { GeneratedFlow, UnresolvedStep, Verdict } from './flows.ts';
import type { FlowReport, FlowStatus } from './run-reports.ts';

/** In the order in which counts are shown. */
export const VERDICTS = ['verified', 'mismatch', 'unproven', 'draft'] as const;
export type VerdictCounts = Record<Verdict, number>;

export function countVerdicts(verdicts: Verdict[]): VerdictCounts {
  const counts = { verified: 0, mismatch: 0, unproven: 0, draft: 0 };
  for (const verdict of verdicts) counts[verdict]++;
  return counts;
}

/** A reason for which a flow fails when it is run. */
export interface Shortfall extends UnresolvedStep {
  verdict: Extract<Verdict, 'mismatch' | 'unproven'>;
}

export function fallsShort(verdict: Verdict): verdict is Shortfall['verdict'] {
  return verdict === 'mismatch' || verdict === 'unproven';
}

type Shortfalls = Pick<GeneratedFlow, 'mismatches' | 'unresolved'>;

/** Mismatches first, as they may be bugs. */
export function shortfallsOf({ mismatches, unresolved }: Shortfalls): Shortfall[] {
  return [
    ...mismatches.map((each) => ({ ...each, verdict: 'mismatch' as const })),
    ...unresolved.map((each) => ({ ...each, verdict: 'unproven' as const })),
  ];
}

/** `warnings` opens with one for each shortfall, for callers that show nothing else. These are the rest. */
export function otherWarnings({ warnings, mismatches, unresolved }: Shortfalls & { warnings: string[] }): string[] {
  return warnings.slice(mismatches.length + unresolved.length);
}

/** Order 0 stands for the preconditions, unless the case counts its steps from 0. */
export function placeOfStep(order: number, steps: { order: number }[] = []): string {
  return order === 0 && !steps.some((step) => step.order === 0) ? 'Precondition' : `Step ${order}`;
}

/**
 * A flow's status as reports show it: one that failed only for want of a step is told from one that the app failed, and
 * one that passed only when it was run again, or for an earlier wording of its case, from one that passed.
 */
export type FlowStanding = FlowStatus | 'unproven' | 'flaky' | 'stale';

export function standingOf<Status extends string>({
  status,
  failure,
  flaky,
  stale,
}: { status: Status } & Pick<FlowReport, 'failure' | 'flaky' | 'stale'>): Status | 'unproven' | 'flaky' | 'stale' {
  if (flaky) return 'flaky';
  if (stale && status === 'passed') return 'stale';
  return failure?.kind === 'unproven' ? 'unproven' : status;
}

/** What a flow does not check, such as "steps 2, 3": as its header says, and the steps that expect what nothing asserts. */
export function notCheckedIn({
  properties,
  caseSteps = [],
  stale,
}: Partial<Pick<FlowReport, 'properties' | 'caseSteps' | 'stale'>>): string | undefined {
  const named = properties?.notChecked ?? '';
  const numbers = new Set(named.match(/[\d.]*\d/g)?.map(Number));
  const others = caseSteps.flatMap(({ order, status }) =>
    status === 'not_checked' && order !== undefined && !numbers.has(order) ? order : [],
  );
  const unnamed = others.length === 0 ? '' : `${others.length > 1 ? 'steps' : 'step'} ${others.join(', ')}`;
  const changes = stale && 'what has changed in its case since it was made';
  return [named, unnamed, changes].filter(Boolean).join(', ') || undefined;
}
