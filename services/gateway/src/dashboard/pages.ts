import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import fastifyStatic from '@fastify/static';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { installedPath } from '@maestrosmith/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { App, GatewayContext } from '../context.ts';
import { mountBullBoard } from './bull-board.ts';
import { pageHeaders } from './page-headers.ts';

/** Listed, so that a mistyped route of the API still gets its 404. */
const SECTIONS = ['generate', 'batches', 'flows', 'runs', 'heals', 'jobs', 'registry', 'operations', 'settings'];

async function sendPage(_request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const page = await readFile(installedPath('dist', 'dashboard', 'index.html'), 'utf8').catch(() => {
    throw new MaestroSmithError('NOT_FOUND', 'The dashboard is not built. Run "npm run build".');
  });
  // The editor writes its own style sheet.
  const nonce = randomBytes(16).toString('base64url');
  return reply
    .headers({ ...pageHeaders(`'nonce-${nonce}'`), 'cache-control': 'no-store' })
    .type('text/html; charset=utf-8')
    .send(page.replace('STYLE_NONCE', nonce));
}

/** The pages hold no data, so they are open to all. What they show comes from /api. */
export async function dashboardPages(
  app: App,
  context: GatewayContext,
  authenticate: (request: FastifyRequest) => Promise<void>,
): Promise<void> {
  for (const path of ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])])
    app.get(path, { schema: { hide: true } }, sendPage);
  await app.register(
    async (assets: App) => {
      assets.addHook('onSend', async (_request, reply) => void reply.header('x-content-type-options', 'nosniff'));
      await assets.register(fastifyStatic, {
        root: installedPath('dist', 'dashboard', 'assets'),
        prefix: '/assets/',
        decorateReply: false,
        preCompressed: true,
        immutable: true,
        maxAge: '1y',
      });
    },
    { logLevel: 'warn' },
  );
  await mountBullBoard(app, context, authenticate);
}
