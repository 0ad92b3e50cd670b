// The dashboard's workbench pages, and the gateway's routes for them, over one local workspace.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import {
  ERROR_STATUS,
  MaestroSmithError,
  parseInput,
  rootCause,
  type StudioQueue,
  WORKBENCH_POLL_MS,
  workbenchOrderRequestSchema,
  workbenchPollSchema,
} from '@maestrosmith/contracts';
import { servePages } from '@maestrosmith/gateway/pages';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Sessions } from '../studio/sessions.ts';

const HOST = '127.0.0.1';
const openingSchema = z.object({ key: z.string() });

export interface Studio {
  /** With the token, after a "#", which no browser sends. */
  url: string;
  close(): Promise<void>;
}

interface Parts {
  port: number;
  sessions: Sessions;
  queue(): StudioQueue;
  onFault(error: Error): void;
}

function isToken(header: string | undefined, token: string): boolean {
  const [given, wanted] = [Buffer.from(header ?? ''), Buffer.from(`Bearer ${token}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

/** A name that another site has pointed at this machine would make that site's pages ours. */
function checkOrigin({ headers: { host, origin }, socket }: FastifyRequest): void {
  const own = [HOST, 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (own.includes(host ?? '') && (origin === undefined || origin === `http://${host}`)) return;
  throw new MaestroSmithError('FORBIDDEN', 'The studio answers only its own pages. Open the address that it printed.');
}

function routes(api: FastifyInstance, { sessions, queue }: Parts): void {
  type ById = { Params: { id: string } };
  api.get('/queue', async () => ({ data: queue() }));
  api.post('/sessions', async ({ body }, reply) => {
    const jobId = await sessions.open(parseInput(openingSchema, body, 'No case was opened').key);
    return reply.code(202).send({ data: { jobId, warnings: [] } });
  });
  api.get<ById>('/sessions/:id', async ({ params, query }) => {
    const { after } = parseInput(workbenchPollSchema, query, 'No view was read');
    return { data: await sessions.news(params.id, after, AbortSignal.timeout(WORKBENCH_POLL_MS)) };
  });
  api.post<ById>('/sessions/:id/orders', async ({ params, body }, reply) => {
    const { order, revision } = parseInput(workbenchOrderRequestSchema, body, 'The order was not taken');
    void sessions.bench(params.id).send(order, revision);
    return reply.code(202).send({ data: {} });
  });
  api.delete<ById>('/sessions/:id', async ({ params }, reply) => {
    await sessions.close(params.id);
    return reply.code(202).send({ data: {} });
  });
}

export async function startStudio(parts: Parts): Promise<Studio> {
  const token = randomBytes(24).toString('base64url');
  const app = Fastify({ forceCloseConnections: true });
  app.setErrorHandler((cause: FastifyError, _request, reply) => {
    const isOfRequest = cause.statusCode !== undefined && cause.statusCode < 500;
    if (!(cause instanceof MaestroSmithError) && !isOfRequest) parts.onFault(cause);
    const error =
      cause instanceof MaestroSmithError
        ? cause
        : new MaestroSmithError(isOfRequest ? 'VALIDATION_ERROR' : 'INTERNAL_ERROR', cause.message);
    return reply.code(ERROR_STATUS[error.code]).send({ error: error.toBody() });
  });
  app.addHook('onRequest', async (request) => checkOrigin(request));
  app.get('/', (_request, reply) => reply.redirect('/studio'));
  await servePages(app, ['/studio', '/studio/*']);
  await app.register(
    async (api) => {
      api.addHook('onRequest', async ({ headers }) => {
        if (!isToken(headers.authorization, token))
          throw new MaestroSmithError(
            'UNAUTHORIZED',
            'Open the whole address that "maestrosmith studio" printed. It is new at each start.',
          );
      });
      routes(api, parts);
    },
    { prefix: '/api/maestro/workbench' },
  );
  await app.listen({ host: HOST, port: parts.port }).catch((cause: unknown) => {
    throw new MaestroSmithError(
      'INVALID_SETTING',
      `Cannot listen on port ${parts.port} (${rootCause(cause)}). Choose another with --port.`,
    );
  });
  return {
    url: `http://${HOST}:${(app.server.address() as AddressInfo).port}/studio#token=${token}`,
    close: () => app.close(),
  };
}
