export {
  type Bulk,
  type CostEstimate,
  type EngineContext,
  MAX_BATCH_REQUESTS,
  type Planner,
  type PlanRequest,
} from './engine.ts';
export { uniqueFileName } from './file-name.ts';
export { generateFlow } from './generate.ts';
export { rulesPlanner } from './rules/engine.ts';
export { verifyFlow } from './verify/verify-flow.ts';
