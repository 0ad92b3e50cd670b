import { toPrometheusText, RUNNER_LEASE, unreachableStores } from '@maestrosmith/jobs';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App, GatewayContext } from '../context.ts';

const QUEUES = ['sync', 'generate', 'live', 'batch', 'cases', 'web', 'phones'];
const LEASE_OF = { 'registry-worker': 'sync', 'agent-worker': 'generate', 'device-runner': RUNNER_LEASE };

/** What the stores say of the whole system. Every gateway gives the same. */
async function exposeSystem(context: GatewayContext): Promise<string> {
  const { store, transport, meter } = context;
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `maestrosmith_${name}`, help, labelNames, registers: [registry] });

  const down = await unreachableStores(context);
  const up = gauge('store_up', 'Whether this gateway reaches the store', 'store');
  for (const name of ['PostgreSQL', transport.name]) up.set({ store: name }, Number(!down.includes(name)));
  if (down.includes('PostgreSQL')) return registry.metrics();

  const load = await store.backlog.load();
  const depth = gauge('queue_jobs', 'Jobs that have not ended', 'queue', 'state');
  const age = gauge('queue_oldest_seconds', 'How long the oldest queued job has waited', 'queue');
  for (const queue of QUEUES) {
    const [queued, running] = ['queued', 'running'].map((state) =>
      load.find((row) => row.queue === queue && row.status === state),
    );
    depth.set({ queue, state: 'queued' }, queued?.count ?? 0);
    depth.set({ queue, state: 'running' }, running?.count ?? 0);
    age.set({ queue }, Math.max(0, queued?.oldestSeconds ?? 0));
  }
  const workers = gauge('workers', 'Processes that are alive', 'service');
  for (const [service, lease] of Object.entries(LEASE_OF))
    workers.set({ service }, await store.workerLeases.count(lease));
  await meter.flush((amounts) => store.totals.add(amounts));
  return `${await registry.metrics()}\n${toPrometheusText(await store.totals.read())}`;
}

/** Open to all, like the probes: no series names a project. */
export function metricRoutes(app: App, context: GatewayContext): void {
  const own = new Registry();
  collectDefaultMetrics({ register: own });
  const requests = new Histogram({
    name: 'maestrosmith_http_request_duration_seconds',
    help: 'Requests to this gateway, without event streams',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [own],
  });
  const streams = new Gauge({ name: 'maestrosmith_event_streams', help: 'Open on this gateway', registers: [own] });
  const isStream = (route: string): boolean => route.endsWith('/events');

  app.addHook('onRequest', ({ routeOptions: { url = '' } }, { raw }, done) => {
    if (isStream(url)) {
      streams.inc();
      raw.once('close', () => streams.dec());
    }
    done();
  });
  app.addHook('onResponse', ({ method, routeOptions: { url = 'none' } }, { statusCode, elapsedTime }, done) => {
    if (!isStream(url)) requests.observe({ method, route: url, status: statusCode }, elapsedTime / 1000);
    done();
  });
  app.get(
    '/metrics',
    { logLevel: 'warn', schema: { tags: ['Operations'], security: [], summary: 'Metrics for Prometheus' } },
    async (_request, reply) =>
      reply.type(own.contentType).send(`${await own.metrics()}\n${await exposeSystem(context)}`),
  );
}
