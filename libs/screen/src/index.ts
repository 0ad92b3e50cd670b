export * from './describe.ts';
export * from './elements.ts';
export * from './geometry.ts';
export * from './patterns.ts';
export * from './regions.ts';
export * from './selectors.ts';
