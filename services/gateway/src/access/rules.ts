import { BOARD_PATH } from '../dashboard/board-pass.ts';

/** How a request names its project, or that it has none. */
export type Scope =
  /** `projectId` in the query. A project's key that leaves it out means its own. */
  | 'query'
  /** `projectId` in the body. Handlers look up the body's other ids within that project. */
  | 'body'
  /** `options.projectId` in the body. */
  | 'options'
  /** That of the job or the script whose id is in the path. */
  | 'job'
  | 'script'
  /** It shows and changes nothing of any project. */
  | 'none'
  /** It spans projects, or changes what they share. */
  | 'all'
  /** For the service token alone. */
  | 'token';

export interface Rule {
  scope: Scope;
  /** A read-only key may call it: it stores nothing and starts no job. */
  reads: boolean;
}

const reads = (scope: Scope): Rule => ({ scope, reads: true });
const writes = (scope: Scope): Rule => ({ scope, reads: false });

/** Every route under /api. One that is missing here is closed to API keys. */
export const RULES: Readonly<Record<string, Rule>> = {
  'GET /session': reads('none'),
  'GET /maestro/commands': reads('none'),
  'GET /maestro/devices': reads('none'),
  'GET /maestro/tests': reads('none'),
  'POST /maestro/cases': reads('none'),
  'POST /maestro/validate': reads('body'),

  'GET /maestro/projects': reads('all'),
  'GET /maestro/config': reads('query'),
  'POST /maestro/config': writes('body'),
  'PATCH /maestro/config': writes('body'),
  'PUT /maestro/webhook': writes('body'),
  'DELETE /maestro/webhook': writes('query'),
  'GET /maestro/revision': reads('query'),
  'GET /maestro/statistics': reads('query'),
  'GET /maestro/usage': reads('query'),

  'POST /maestro/sync': writes('body'),
  'GET /maestro/registry': reads('query'),
  'PUT /maestro/registry': writes('query'),
  'GET /maestro/registry/widgets': reads('query'),
  'GET /maestro/registry/versions': reads('query'),
  'GET /maestro/registry/versions/:ref': reads('query'),
  'GET /maestro/registry/diff': reads('query'),
  'DELETE /maestro/cache': writes('query'),
  'GET /maestro/impact': reads('query'),
  'POST /maestro/impact/apply': writes('body'),
  'GET /maestro/coverage': reads('query'),

  'GET /maestro/step-book': reads('query'),
  'PUT /maestro/step-book': writes('body'),
  'POST /maestro/generate': writes('options'),
  'POST /maestro/edit': writes('body'),
  'GET /maestro/scripts': reads('query'),
  'GET /maestro/scripts/:id': reads('script'),
  'GET /maestro/flows': reads('query'),
  'POST /maestro/flows': writes('body'),
  'GET /maestro/flows/:id': reads('script'),
  'DELETE /maestro/flows/:id': writes('script'),
  'POST /maestro/flows/:id/restore': writes('script'),
  'POST /maestro/flows/:id/rename': writes('script'),
  'GET /maestro/suite': reads('query'),
  'GET /maestro/suite.zip': reads('query'),
  'POST /maestro/suite': writes('body'),
  'POST /maestro/flows/:id/versions': writes('script'),

  'GET /maestro/workbench/queue': reads('query'),
  'POST /maestro/workbench/sessions': writes('body'),
  'GET /maestro/workbench/sessions/:id': reads('job'),
  'POST /maestro/workbench/sessions/:id/orders': writes('job'),
  'DELETE /maestro/workbench/sessions/:id': writes('job'),

  'POST /maestro/batches': writes('body'),
  'POST /maestro/batches/estimate': writes('body'),
  'POST /maestro/batches/:id/retry': writes('job'),
  'GET /maestro/batches/:id/cases': reads('job'),
  'GET /maestro/batches/:id/workspace.zip': reads('job'),

  'POST /maestro/runs': writes('body'),
  'POST /maestro/flows/run': writes('body'),
  'POST /maestro/flows/variables': reads('body'),
  'POST /maestro/diagnoses': writes('body'),
  'POST /maestro/heals': writes('body'),
  'POST /maestro/heals/:id/approve': writes('job'),
  'POST /maestro/heals/:id/reject': writes('job'),

  'GET /jobs': reads('query'),
  'GET /maestro/activity': reads('query'),
  'GET /maestro/failures': reads('query'),
  'GET /jobs/:id': reads('job'),
  'DELETE /jobs/:id': writes('job'),
  'GET /jobs/:id/events': reads('job'),
  'GET /jobs/:id/origin': reads('job'),
  'GET /jobs/:id/diagnosis': reads('job'),
  'GET /jobs/:id/report.html': reads('job'),
  'GET /jobs/:id/junit.xml': reads('job'),
  'GET /jobs/:id/results.csv': reads('job'),
  'GET /jobs/:id/artifacts': reads('job'),
  'GET /jobs/:id/artifacts/*': reads('job'),
  'POST /jobs/:id/retry': writes('job'),
  'POST /jobs/:id/heal': writes('job'),

  'GET /agui': reads('none'),
  'POST /agui': writes('query'),
  // A thread is its caller's own.
  'GET /agui/threads/:id/events': reads('none'),
  'POST /agui/threads/:id/stop': writes('none'),
  'POST /maestro/heals/patrol': writes('body'),
  // It writes into FLUTTER_PROJECT, which belongs to no project.
  'POST /maestro/heals/:id/apply': writes('all'),

  'GET /queues': reads('all'),
  'POST /queues/pass': reads('all'),
  'DELETE /queues/pass': reads('none'),

  'GET /keys': reads('token'),
  'POST /keys': writes('token'),
  'DELETE /keys/:id': writes('token'),
  'POST /secrets/reencrypt': writes('token'),
};

/** By the route's pattern, so that no spelling of an address can reach a handler under another rule. */
export function ruleFor(method: string, pattern = ''): Rule | undefined {
  const verb = method === 'HEAD' ? 'GET' : method;
  if (pattern.startsWith(BOARD_PATH)) return verb === 'GET' ? reads('all') : writes('all');
  return RULES[`${verb} ${pattern.slice('/api'.length)}`];
}
