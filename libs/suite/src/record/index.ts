export { checkCases, claimCases, wellFormed } from './batch-intake.ts';
export { type Claim, claimFlows, findFlows, recordCases } from './claims.ts';
export { addFlow, removeFlow, renameFlow, restoreFlow } from './membership.ts';
export { layOutWithTeamFiles, pullSuite } from './pull.ts';
export { keepCalledFiles } from './push-files.ts';
export { pushSuite } from './push.ts';
export { inLightOf, reportOf, setAsideFor } from './reports.ts';
export {
  firstFlowOf,
  madeFrom,
  offerFlow,
  planForState,
  type Settling,
  settlingOfResult,
  settlingOfSkip,
  standingOfScript,
  storedFlowOf,
} from './settling.ts';
export { compareWithVersion, prepareRegistryIntake, type Question } from './registry-intake.ts';
export { type Edit, mergeEdit, projectFiles, saveEdit } from './save-edit.ts';
export { storedCase, storedCases } from './stored-cases.ts';
export { applyImpact, changeTo, scriptCoverage, scriptImpact } from './script-impact.ts';
