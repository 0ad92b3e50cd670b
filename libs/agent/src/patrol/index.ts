export type { PatrolAccess, PatrolFindings } from './access.ts';
export { diagnosePatrol } from './diagnose.ts';
export { applyPatrolFix, healPatrol, type PatrolHealing, type UntriedFix } from './heal.ts';
