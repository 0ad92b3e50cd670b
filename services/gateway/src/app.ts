import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import cookie from '@fastify/cookie';
import type { Infrastructure } from '@maestrosmith/jobs';
import { Vault } from '@maestrosmith/store';
import Fastify, { type FastifyBaseLogger, LogController } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { admission, confineToProject } from './access/gate.ts';
import { guardStreams } from './access/streams.ts';
import { bodyReader } from './body-reader.ts';
import type { App, GatewayContext } from './context.ts';
import { dashboardPages } from './dashboard/pages.ts';
import { errorHandler, notFound, validatorCompiler } from './errors.ts';
import { describeApi } from './openapi.ts';
import { artifactRoutes } from './routes/artifacts.ts';
import { batchRoutes } from './routes/batches.ts';
import { caseRoutes } from './routes/cases.ts';
import { diagnosisRoutes } from './routes/diagnoses.ts';
import { flowRoutes } from './routes/flows.ts';
import { formatRoutes, schemaRoutes } from './routes/format.ts';
import { healRoutes } from './routes/heals.ts';
import { healthRoutes } from './routes/health.ts';
import { impactRoutes } from './routes/impact.ts';
import { jobRoutes } from './routes/jobs.ts';
import { keyRoutes } from './routes/keys.ts';
import { metricRoutes } from './routes/metrics.ts';
import { overviewRoutes } from './routes/overview.ts';
import { recordRoutes } from './routes/records.ts';
import { registryRoutes } from './routes/registry.ts';
import { runRoutes } from './routes/runs.ts';
import { stepBookRoutes } from './routes/step-book.ts';
import { wholeSuiteRoutes } from './routes/suite.ts';
import { testRunnerRoutes } from './routes/test-runner.ts';
import { versionRoutes } from './routes/versions.ts';
import { webhookRoutes, webhookSettingRoutes } from './routes/webhook.ts';
import { workbenchRoutes } from './routes/workbench.ts';
import { refuseWhileRecordIsAway } from './store-watch.ts';

const MAX_BODY_BYTES = 10 * 1024 * 1024;
/** For a request to arrive in whole. Its answer may take longer. */
const RECEIVE_MS = 300_000;
const API_ROUTES = [
  registryRoutes,
  versionRoutes,
  impactRoutes,
  webhookSettingRoutes,
  stepBookRoutes,
  flowRoutes,
  workbenchRoutes,
  batchRoutes,
  caseRoutes,
  formatRoutes,
  recordRoutes,
  wholeSuiteRoutes,
  runRoutes,
  diagnosisRoutes,
  healRoutes,
  jobRoutes,
  artifactRoutes,
  overviewRoutes,
  testRunnerRoutes,
  keyRoutes,
];

function requestIdOf({ headers, socket }: IncomingMessage): string {
  const given = headers['x-request-id'];
  if (typeof given !== 'string' || !/^[\w.:-]{1,128}$/.test(given)) return randomUUID();
  // A chat knows its own jobs by their ids, and uses their variables. Its calls come over no connection.
  return given.startsWith('chat.') && socket instanceof Socket ? randomUUID() : given;
}

/** Clients open connections ahead of need, and Node would wait for such a one to end before it closes. */
function dropUnusedConnections({ server }: App, closing: AbortSignal): void {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    if (closing.aborted) socket.destroy();
    else sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  closing.addEventListener('abort', () => {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  });
}

export async function buildApp(infrastructure: Infrastructure): Promise<App> {
  const authenticate = admission(infrastructure);
  const vault = Vault.of(infrastructure.settings, 'it encrypts GitLab tokens and the variables of runs');
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const context: GatewayContext = { ...infrastructure, vault, closing: closing.signal };
  const logger: FastifyBaseLogger = infrastructure.logger.child({ service: 'gateway' });
  const onError = errorHandler(infrastructure);

  const app = Fastify({
    loggerInstance: logger,
    genReqId: requestIdOf,
    logController: new LogController({ requestIdLogLabel: 'requestId' }),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: RECEIVE_MS,
    frameworkErrors: (error, request, reply) => void onError(error, request, reply),
  }).withTypeProvider<ZodTypeProvider>();
  app.setValidatorCompiler(validatorCompiler);
  // Response schemas document and type the replies. Checking each reply against them again would only cost time.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  // Every body is JSON, whatever it is labelled: curl calls it a form unless told otherwise.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, bodyReader(context));
  app.setErrorHandler(onError).setNotFoundHandler(notFound);
  app
    .decorateRequest('userId')
    .decorateRequest('apiKey')
    .decorateRequest('credential')
    .decorateRequest('isAdmin')
    .decorateRequest('expiresAt')
    .decorateRequest('retryAfterSeconds');
  app.addHook('onRequest', async (request, reply) => void reply.header('x-request-id', request.id));
  app.addHook('onSend', ({ retryAfterSeconds }, reply, _payload, done) => {
    if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
    if (closing.signal.aborted) reply.header('connection', 'close');
    done();
  });
  app.addHook('preClose', async () => closing.abort());
  dropUnusedConnections(app, closing.signal);

  await app.register(cookie);
  await describeApi(app);
  healthRoutes(app, context);
  metricRoutes(app, context);
  schemaRoutes(app);
  webhookRoutes(app, context);
  await dashboardPages(app, context, authenticate);
  await app.register(
    async (api: App) => {
      refuseWhileRecordIsAway(api, context);
      api.addHook('onRequest', authenticate);
      confineToProject(api, context);
      guardStreams(api, context);
      for (const routes of API_ROUTES) routes(api, context);
    },
    { prefix: '/api' },
  );
  return app;
}
