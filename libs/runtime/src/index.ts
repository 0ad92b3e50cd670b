export {
  type Driver,
  DriverError,
  type DriverFault,
  type DriverLogLine,
  type Launch,
  type Look,
  type Orientation,
  type Switch,
} from './driver.ts';
export type { Executor, FlowJob, FlowOptions } from './executor.ts';
export { StepFailure } from './failure.ts';
export { FlowLog } from './flow-log.ts';
export type { Clock, Host, Pictures, RandomKind, RunOutput, Sandbox, ScriptScope } from './host.ts';
export { looksSecret, MASK, Secrets } from './secrets.ts';
export { interpreterOn } from './interpreter/interpreter.ts';
export { planRun, type RunPlan, whyInvalid } from './plan.ts';
export { runSuite } from './suite.ts';
export { htmlReport } from './reports/html.ts';
export { junitReport } from './reports/junit.ts';
export { screenOutline } from './reports/outline.ts';
export { describeTime, formatDuration } from './reports/time.ts';
