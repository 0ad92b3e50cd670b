export type { Advice, HealEngine, HealQuestion } from './advisor.ts';
export { applyChanges, approvalOf, diffOf } from './changes.ts';
export { diagnoseFlow, diagnoseReport } from './diagnose/diagnose.ts';
export { healFlow } from './heal-flow.ts';
export { contradicts, meaningOf, sameMeaning } from './meaning.ts';
export type { Proposal } from './remedies.ts';
export { approveHeal, rejectHeal } from './stored-review.ts';
