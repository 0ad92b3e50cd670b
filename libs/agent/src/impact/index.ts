export { RegistryChange } from './change.ts';
export { coverageOf } from './coverage.ts';
export { impactOf } from './impact.ts';
export type { SuiteFiles } from './suite.ts';
export { whyNotWritable } from '../heal/scope.ts';
