export { Patrol, type PatrolRequest } from './patrol.ts';
export type { PostMortem } from './post-mortem.ts';
export { flutterProjectOf, type PatrolTestInfo } from './project.ts';
