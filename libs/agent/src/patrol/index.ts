export type { PatrolAccess, PatrolFindings } from './access.ts';
export { diagnosePatrol } from './diagnose.ts';
export { healPatrol, type PatrolHealing } from './heal.ts';
