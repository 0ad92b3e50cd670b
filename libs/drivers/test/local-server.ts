import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface LocalServer {
  origin: string;
  port: number;
  server: Server;
  connections(): number;
}

/** A server on loopback that lasts for one test. */
export async function localServer(
  listener: RequestListener = (_, response) => response.end('hello'),
): Promise<LocalServer> {
  const server = createServer(listener);
  let connections = 0;
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { origin: `http://127.0.0.1:${port}`, port, server, connections: () => connections };
}
