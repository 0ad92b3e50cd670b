export * from './engine.ts';
export { fileStem } from './file-name.ts';
export { type GenerateContext, generateFlow } from './generate.ts';
export { parsedFlow } from './last-parsed.ts';
export type { Subflows } from './live/subflows.ts';
export { AppMap, toAppMap } from './map/app-map.ts';
export { exploreApp } from './map/explore.ts';
export { mapsOf } from './map/source-map.ts';
export { NO_REGISTRY_WARNING } from './result.ts';
export { readByRules, rulesPlanner } from './rules-planner.ts';
export { byWidget, idsIn, isRegistryId, selectorWarnings } from './selectors.ts';
export { OtherCases } from './book/other-cases.ts';
export { agendaOf, type Knowledge, setupFileOf, SUBFLOW_FOLDER, tasksOf } from './tasks.ts';
export { type DraftContext, draftStep, draftTarget } from './draft/step.ts';
export { caseNameOf } from './workbench/amendments.ts';
export { describeDeed } from './workbench/describe.ts';
export { FreeHand } from './workbench/free-hand.ts';
export { withoutSecrets } from './workbench/secrets.ts';
export {
  appIdFor,
  askedBy,
  asksTheSame,
  refuseOutdated,
  type Saving,
  type SuiteCase,
  type WorkbenchStore,
} from './workbench/store.ts';
export { whyNotAwaited } from './workbench/turns.ts';
export { Workbench, type WorkbenchSetup } from './workbench/workbench.ts';
export { checksWordedIn } from './workbench/worded-checks.ts';
