export {
  type AppAssets,
  type Deeds,
  type Driver,
  DriverError,
  type DriverFault,
  type DriverIncident,
  type DriverLogLine,
  type Launch,
  type Look,
  type LostIds,
  type Orientation,
  type Switch,
  type TypedKeys,
} from './driver.ts';
export type { Executor, FlowJob, FlowOptions } from './executor.ts';
export { markerFailure, StepFailure } from './failure.ts';
export { FlowLog } from './flow-log.ts';
export type {
  Clock,
  Describer,
  Host,
  IconPlace,
  IconReader,
  Pictures,
  RandomKind,
  RunOutput,
  Sandbox,
  ScriptScope,
  SeenIcon,
} from './host.ts';
export { looksSecret, secretsAmong, MASK, Secrets } from './secrets.ts';
export { interpreterOn } from './interpreter/interpreter.ts';
export {
  folderOfShard,
  headingOf,
  joinReports,
  mergeShards,
  type ShardReport,
  splitIntoShards,
  suiteOf,
  unreportedFlow,
} from './shards.ts';
export { type FlowFilter, type FlowGroup, planRun, type RunPlan, whyInvalid } from './plan.ts';
export { runSuite } from './suite.ts';
export { describeFailingStep } from './reports/case-text.ts';
export { csvReport } from './reports/csv.ts';
export { htmlReport } from './reports/html.ts';
export { describeIncident } from './reports/incidents.ts';
export { junitReport } from './reports/junit.ts';
export { screenOutline } from './reports/outline.ts';
export { describeTime, formatDuration } from './reports/time.ts';
export {
  type AppAccess,
  type FirstFlow,
  type LiveApp,
  type Performed,
  neverTouching,
  tellingOfRuns,
  type Trial,
  withArtifactIn,
  withArtifactsIn,
} from './app-access.ts';
export { openLiveApp } from './interpreter/live-app.ts';
export { safetyOf } from './outcome/retap.ts';
export {
  ancestorsOf,
  captionOf,
  controlOf,
  isControl,
  isLoadingIndicator,
  nameOfNode,
  subtreeOf,
  textsBeside,
  toNearMatch,
  wrappedBy,
} from './screen-tree.ts';
export { Matcher } from './selectors/matcher.ts';
export { likeness, plainText } from './selectors/nearest.ts';
export { mayBacktrackBadly } from './selectors/java-regex.ts';
export { partsOf, readSelector, type Selector, SIDES, type State, STATES } from './selectors/selector.ts';
export { describeComparison, describeDiagnosis, describeRunEvent, testResultsOf } from './reports/run-text.ts';
export { findAsMaestro, textInMaestro } from './selectors/portability.ts';
export { neverTouchMessage } from './outcome/never-touch.ts';
export type { PerformOptions } from './app-access.ts';
export { describeCommand } from './interpreter/describe.ts';
export { hasFailed } from './record/effects.ts';
export { type RecallRecord, recordOf, recordToKeep, withoutNumbers, withoutPassedTraces } from './record/record-of.ts';
export { MAX_RECORD_BYTES, parseRecord, printRecord } from './record/record-text.ts';
export { pointIn } from './interpreter/points.ts';
