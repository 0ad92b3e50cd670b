export { checkCases } from './batch-intake.ts';
export { prepareRegistryIntake } from './registry-intake.ts';
export { saveEdit } from './save-edit.ts';
export { storedCase, storedCases } from './stored-cases.ts';
export { applyImpact, changeTo, scriptCoverage, scriptImpact } from './script-impact.ts';
