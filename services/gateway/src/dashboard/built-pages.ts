import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import fastifyStatic from '@fastify/static';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { installedPath } from '@maestrosmith/store';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { pageHeaders } from './page-headers.ts';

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

/** The built dashboard, with its one page at each of these paths. */
export async function servePages(app: FastifyInstance, paths: string[]): Promise<void> {
  for (const path of paths) app.get(path, { schema: { hide: true } }, sendPage);
  await app.register(
    async (assets) => {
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
}
