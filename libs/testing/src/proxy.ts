import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { syncBuiltinESMExports } from 'node:module';
import { type AddressInfo, connect } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { onTestFinished, vi } from 'vitest';

export interface ProxyStandIn {
  /** With a user name and a password, without which it answers 407. */
  url: string;
  /** The method and the host of each request, oldest first. */
  asked: string[];
}

const CREDENTIALS = 'ada:proxy-secret';

/**
 * A forward proxy on the loopback interface, to which every host is the server at `target`. Until the test ends, the
 * machine's own proxy variables are unset, and a name resolves as `names` says or not at all.
 */
export async function standInProxy(target: string, names: Record<string, string> = {}): Promise<ProxyStandIn> {
  const port = Number(new URL(target).port);
  const asked: string[] = [];
  const tunnels: Duplex[] = [];
  const authorization = `Basic ${btoa(CREDENTIALS)}`;
  const server = createServer((incoming, response) => {
    const { method, headers } = incoming;
    const { hostname, pathname, search } = new URL(incoming.url ?? '');
    asked.push(`${method} ${hostname}`);
    if (headers['proxy-authorization'] !== authorization) return void response.writeHead(407).end();
    const onward = request({ host: '127.0.0.1', port, method, headers, path: pathname + search }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {}),
    );
    pipeline(incoming, onward, () => {});
  });
  server.on('connect', ({ url, headers }, socket) => {
    asked.push(`CONNECT ${url}`);
    tunnels.push(socket);
    if (headers['proxy-authorization'] !== authorization) return void socket.end('HTTP/1.1 407 Who are you\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  for (const name of Object.keys(process.env)) if (/^(?:https?|no)_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  const { lookup } = dns;
  const resolving = vi.spyOn(dns, 'lookup').mockImplementation(((host: string, options: object, done: () => void) => {
    const address = { localhost: '127.0.0.1', '127.0.0.1': '127.0.0.1', ...names }[host];
    if (address) lookup(address, options, done);
    else process.nextTick(done, Object.assign(new Error(`getaddrinfo ENOTFOUND ${host}`), { code: 'ENOTFOUND' }));
  }) as never);
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    resolving.mockRestore();
    syncBuiltinESMExports();
    for (const tunnel of tunnels) tunnel.destroy();
    server.close().closeAllConnections();
  });
  return { url: `http://${CREDENTIALS}@127.0.0.1:${(server.address() as AddressInfo).port}`, asked };
}
