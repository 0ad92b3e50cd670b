import { once } from 'node:events';
import { createServer } from 'node:http';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import type { Service } from '@maestrosmith/queue';
import type { Infrastructure } from '../infrastructure.ts';

const ANSWER_MS = 3000;

function answersInTime(part: { ping(): Promise<void> }): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ANSWER_MS, false);
    void part
      .ping()
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** Names of the stores that refuse, or have frozen. */
export async function unreachableStores({ store, transport }: Infrastructure): Promise<string[]> {
  const [record, queue] = await Promise.all([answersInTime(store), answersInTime(transport)]);
  return [...new Set([...(record ? [] : ['PostgreSQL']), ...(queue ? [] : [transport.name])])];
}

/** `/healthz` and `/readyz` for a worker, which has no other routes. */
export async function serveHealth(infrastructure: Infrastructure, port: number): Promise<Service> {
  const server = createServer(async ({ url }, response) => {
    if (url !== '/healthz' && url !== '/readyz') return void response.writeHead(404).end();
    const unreachable = url === '/readyz' ? await unreachableStores(infrastructure) : [];
    response.writeHead(unreachable.length > 0 ? 503 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ unreachable }));
  });
  await once(server.listen(port, infrastructure.settings.MAESTROSMITH_HOST), 'listening').catch((cause: unknown) => {
    const message = `Cannot listen on port ${port} (${rootCause(cause)}). Choose another MAESTROSMITH_HEALTH_PORT.`;
    throw new MaestroSmithError('INVALID_SETTING', message);
  });
  return {
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
