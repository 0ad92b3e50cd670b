import { z } from 'zod';
import { type GeneratedFlow, unresolvedStepSchema } from './flows.ts';

const flowWithoutVerdictSchema = z.looseObject({
  verified: z.boolean(),
  warnings: z.array(z.string()),
  unresolved: z.array(unresolvedStepSchema),
  steps: z.array(z.looseObject({ order: z.number(), verified: z.boolean().optional() })),
});
type FlowWithoutVerdict = z.infer<typeof flowWithoutVerdictSchema>;
type StepVerdict = Pick<GeneratedFlow['steps'][number], 'verdict' | 'reason'>;

/** How such a flow worded the warning of an unresolved step. It could be anywhere in the list. */
const OF_UNRESOLVED = /^Step \S+ is unresolved, and the flow fails there/;

function verdictOfStep(
  { order, verified }: FlowWithoutVerdict['steps'][number],
  flow: FlowWithoutVerdict,
): StepVerdict {
  const gap = flow.unresolved.find((each) => each.order === order);
  if (gap) return { verdict: 'unproven', reason: gap.reason };
  if (verified === false) return { verdict: 'unproven', reason: 'The replay failed before this step.' };
  return { verdict: verified ? 'verified' : 'draft' };
}

/**
 * Gives verdicts to a generated flow that was stored before there were any, and leaves anything else as it is. Such a
 * flow does not say whether the app contradicted a step, so nothing in it is a mismatch.
 */
export function upgradeFlow(stored: unknown): unknown {
  if (typeof stored !== 'object' || stored === null || 'verdict' in stored) return stored;
  const { data: flow } = flowWithoutVerdictSchema.safeParse(stored);
  if (!flow) return stored;
  const { verified, unresolved, warnings, steps } = flow;
  const ofUnresolved = unresolved.map(({ order, text, reason }) => `Step ${order} is unproven: "${text}". ${reason}`);
  return {
    ...flow,
    verdict: verified ? 'verified' : unresolved.length > 0 ? 'unproven' : 'draft',
    mismatches: [],
    warnings: [...ofUnresolved, ...warnings.filter((warning) => !OF_UNRESOLVED.test(warning))],
    steps: steps.map((step) => ({ ...step, ...verdictOfStep(step, flow) })),
  };
}
