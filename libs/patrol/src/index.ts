export { accessTo, type PatrolAccess } from './access.ts';
export type { PatrolAdvice, PatrolEngine, PatrolQuestion } from './advisor.ts';
export { diagnosePatrol } from './diagnose.ts';
export { applyPatrolFix, healPatrol, type PatrolHealing, type RecordedHeal, type UntriedFix } from './heal.ts';
export { projectOffer, openPatrolProject, requirePatrolProject } from './offer.ts';
export { runPatrolTest } from './run-and-diagnose.ts';
