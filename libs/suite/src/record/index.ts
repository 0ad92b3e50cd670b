export { checkCases } from './batch-intake.ts';
export { prepareIntake } from './registry-intake.ts';
export { applyImpact, scriptCoverage, scriptImpact, type Upgrade } from './script-impact.ts';
