export * from './errors.ts';
export * from './flows.ts';
export * from './input.ts';
export * from './jobs.ts';
export * from './registries.ts';
export * from './requests.ts';
export * from './settings.ts';
export * from './version.ts';
