export { chooseEngine } from './choose-engine.ts';
export { editFlow } from './edit.ts';
export {
  type Bulk,
  type CostEstimate,
  type EditInstruction,
  type Engine,
  type EngineContext,
  MAX_BATCH_REQUESTS,
  type PlanRequest,
} from './engine.ts';
export { uniqueFileName } from './file-name.ts';
export { generateFlow, type GenerateInput } from './generate.ts';
export { rulesEngine } from './rules/engine.ts';
export { addUsage, noUsage } from './usage.ts';
export { applyChanges, approvalOf, diffOf, type WritableFiles } from './heal/changes.ts';
export { type HealFiles, workspaceOf, type WriteScope } from './heal/scope.ts';
export { diagnoseFlow, diagnoseReport } from './diagnose/diagnose.ts';
export { healFlow, type HealRequest } from './heal/heal-flow.ts';
export * from './patrol/index.ts';
export * from './verify/index.ts';
export * from './suite/index.ts';
export * from './impact/index.ts';
