export { Patrol, type PatrolRequest } from './patrol.ts';
export { flutterProjectOf } from './project.ts';
