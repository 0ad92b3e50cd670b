// Serves a build at one address while its script changes, and hears what is pressed in its page.
import { readFileSync } from 'node:fs';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';

export const SCRIPT = 'main.dart.js';
const WATCHER = readFileSync(new URL('watch-presses.js', import.meta.url), 'utf8');
const RELAY = `self.channel = new BroadcastChannel('presses');
channel.onmessage = ({ data }) => fetch('/presses', { method: 'POST', body: data, keepalive: true });`;
const JAVASCRIPT = 'text/javascript; charset=utf-8';

export interface Site {
  url: string;
  /** Serves this script during the work, and tells what was pressed. One at a time. */
  showing<Answer>(script: string, work: () => Promise<Answer>): Promise<{ answer: Answer; presses: string[] }>;
  close(): Promise<void>;
}

export async function serveWatched(folder: string): Promise<Site> {
  let current = { script: '', presses: [] as string[] };
  const server = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root: folder });
  server.get(`/${SCRIPT}`, (_request, reply) => reply.type(JAVASCRIPT).send(WATCHER + current.script));
  server.get('/presses.js', (_request, reply) => reply.type(JAVASCRIPT).send(RELAY));
  server.post<{ Body: string }>('/presses', (request, reply) => {
    current.presses.push(request.body);
    return reply.code(204).send();
  });
  return {
    url: `${await server.listen({ host: '127.0.0.1', port: 0 })}/`,
    async showing(script, work) {
      const presses: string[] = [];
      current = { script, presses };
      return { answer: await work(), presses };
    },
    close: () => server.close(),
  };
}
