import type { FastifyRequest } from 'fastify';
import type { App, GatewayContext } from '../context.ts';
import { servePages } from './built-pages.ts';
import { mountBullBoard } from './bull-board.ts';

/** Listed, so that a mistyped route of the API still gets its 404. */
const SECTIONS = [
  'generate',
  'batches',
  'flows',
  'workbench',
  'runs',
  'heals',
  'jobs',
  'registry',
  'operations',
  'settings',
];

/** The pages hold no data, so they are open to all. What they show comes from /api. */
export async function dashboardPages(
  app: App,
  context: GatewayContext,
  authenticate: (request: FastifyRequest) => Promise<void>,
): Promise<void> {
  await servePages(app, ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])]);
  await mountBullBoard(app, context, authenticate);
}
