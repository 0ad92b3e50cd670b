export type { AllowedTargets, DeviceInfo, RunControl, RunnerSetup, RunRequest } from './run-request.ts';
