export { accessTo, type PatrolAccess } from './access.ts';
export type { PatrolAdvice, PatrolEngine, PatrolQuestion } from './advisor.ts';
export { diagnosePatrol } from './diagnose.ts';
export { healUpToApproval, type RecordedHeal, type UnconfirmedHealing } from './heal-up-to-approval.ts';
export { applyPatrolFix, healPatrol, type PatrolHealing, type UntriedFix } from './heal.ts';
export { projectOffer, openPatrolProject, requirePatrolProject } from './offer.ts';
export { runPatrolTest } from './run-and-diagnose.ts';
