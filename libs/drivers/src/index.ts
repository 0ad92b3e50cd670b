export type { AllowedTargets, DeviceInfo, RunControl, RunnerSetup, RunRequest, RunTarget } from './run-request.ts';
export { Runner, WEB } from './runner.ts';
export { isAllowed, refusal } from './targets/allowed.ts';
export { findChromium } from './web/chromium.ts';
export * from './patrol/index.ts';
export { findProgram } from './programs.ts';
export { findAdb } from './android/adb.ts';
