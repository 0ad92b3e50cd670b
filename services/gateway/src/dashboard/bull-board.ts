import { createBullBoard } from '@bull-board/api';
import type { IServerAdapter } from '@bull-board/api/typings/app';
import { FastifyAdapter } from '@bull-board/fastify';
import type { FastifyError, FastifyRequest } from 'fastify';
import type { App, GatewayContext } from '../context.ts';
import { errorHandler } from '../errors.ts';
import { BOARD_PATH, showPass } from './board-pass.ts';
import { pageHeaders } from './page-headers.ts';
import { knownQueues } from './queues.ts';
import { RecordedQueue } from './recorded-queue.ts';

/** All are PUT, which no other site can send without CORS, so the pass needs no CSRF header. */
const SAFE_CHANGES = /\/(?:pause|resume|retry|retry\/:queueStatus)$/;
const REFUSED_CHANGE =
  'This would change the queue and not the record of its jobs. Pause, resume or retry here, and cancel in the dashboard.';
const OUTSIDE_LINK = /<link href="https:[^>]*>/g;

export async function mountBullBoard(
  app: App,
  context: GatewayContext,
  authenticate: (request: FastifyRequest) => Promise<void>,
): Promise<void> {
  const serverAdapter = new FastifyAdapter().setBasePath(BOARD_PATH);
  const { replaceQueues } = createBullBoard({
    queues: [],
    // The adapter pins its own copy of the API package, whose classes are then other types.
    serverAdapter: serverAdapter as unknown as IServerAdapter,
    options: {
      // The dashboard has the workers, from their leases.
      uiConfig: {
        boardTitle: 'Queues',
        showWorkers: false,
        hideDocsLink: true,
        miscLinks: [{ text: 'MaestroSmith', url: '/operations' }],
      },
      handlerHooks: {
        before: ({ method, route }) => ({
          allow: method === 'get' || SAFE_CHANGES.test(route),
          message: REFUSED_CHANGE,
        }),
      },
    },
  });
  const onError = errorHandler(context);

  async function admit(request: FastifyRequest): Promise<void> {
    showPass(context, request);
    await authenticate(request);
    // Devices come and go.
    if (!request.routeOptions.url?.startsWith(`${BOARD_PATH}/api/`)) return;
    replaceQueues((await knownQueues(context)).map((known) => new RecordedQueue(context, known)));
  }

  await app.register(
    async (board: App) => {
      // Thrown, a refusal would reach Bull Board's own handler, which calls everything a 500.
      board.addHook('onRequest', (request, reply) =>
        admit(request).catch((error: FastifyError) => onError(error, request, reply)),
      );
      board.addHook('onSend', async (_request, reply, payload) => {
        reply.headers(pageHeaders("'unsafe-inline'"));
        const isPage = typeof payload === 'string' && String(reply.getHeader('content-type')).startsWith('text/html');
        return isPage ? payload.replace(OUTSIDE_LINK, '') : payload;
      });
      await board.register(serverAdapter.registerPlugin(), { prefix: BOARD_PATH });
    },
    { logLevel: 'warn' },
  );
}
