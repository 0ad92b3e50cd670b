export type { AllowedTargets, DeviceInfo, RunControl, RunnerSetup, RunRequest, RunTarget } from './run-request.ts';
export { Runner, WEB } from './runner.ts';
export { isAllowed, refusal } from './targets/allowed.ts';
export { findChromium } from './web/chromium.ts';
export { findProgram } from './programs.ts';
export { findAdb } from './android/adb.ts';
export { realClock } from './host/clock.ts';
export { type Environment, ProcessGroup } from './process-group.ts';
