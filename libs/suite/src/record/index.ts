export { checkCases } from './batch-intake.ts';
export { prepareRegistryIntake } from './registry-intake.ts';
export { applyImpact, scriptCoverage, scriptImpact, type RegistryUpgrade } from './script-impact.ts';
export { storedCase, storedCases } from './stored-cases.ts';
