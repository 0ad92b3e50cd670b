import { once } from 'node:events';
import { Agent, createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { type AddressInfo, connect, type LookupFunction } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import type { AllowedTargets } from '../run-request.ts';
import { hostOf } from './addresses.ts';
import { isAllowed, refusal } from './allowed.ts';
import { guardedLookup, RefusedAddress } from './lookup.ts';

export const BLOCKED_HEADER = 'x-maestrosmith-blocked';

const BLOCKED = `HTTP/1.1 403 Forbidden\r\n${BLOCKED_HEADER}: 1\r\ncontent-length: 0\r\nconnection: close\r\n\r\n`;
const FOR_THE_PROXY = /^(?:host|proxy-connection|proxy-authorization)$/i;
const FOR_ONE_HOP = /^(?:host|proxy-.*|connection|keep-alive|upgrade)$/i;
/** As much as Chromium takes. Node's default would refuse pages with many cookies. */
const MAX_HEADER_BYTES = 256 * 1024;

export interface GuardProxy {
  url: string;
  close(): Promise<void>;
}

interface Guard {
  allowed: AllowedTargets;
  onBlocked(origin: string): void;
  lookup: LookupFunction;
  agent: Agent;
}

function headersWithout(dropped: RegExp, raw: string[]): [string, string][] {
  return raw.flatMap((name, index) => (index % 2 || dropped.test(name) ? [] : [[name, raw[index + 1] ?? '']]));
}

function plainTarget(incoming: IncomingMessage): URL | undefined {
  const text = incoming.url?.replace(/^ws:/i, 'http:') ?? '';
  return /^http:/i.test(text) && URL.canParse(text) ? new URL(text) : undefined;
}

/** As the browser spelt it, which parsing would tidy. */
function pathOf(incoming: IncomingMessage): string {
  return incoming.url?.replace(/^\w+:\/\/[^/?]*\/?/, '/') ?? '/';
}

function forward(guard: Guard, incoming: IncomingMessage, response: ServerResponse): void {
  const target = plainTarget(incoming);
  if (!target) return void response.writeHead(400).end('This proxy takes absolute http addresses, and CONNECT.');
  const block = (why: string): void => {
    guard.onBlocked(target.origin);
    response.writeHead(403, { [BLOCKED_HEADER]: '1', 'content-type': 'text/plain; charset=utf-8' }).end(why);
  };
  if (!isAllowed(target.href, guard.allowed)) return block(refusal(target.href));

  const outgoing = request({
    host: hostOf(target),
    port: target.port || 80,
    method: incoming.method,
    path: pathOf(incoming),
    headers: ['Host', target.host, ...headersWithout(FOR_ONE_HOP, incoming.rawHeaders).flat()],
    agent: guard.agent,
    lookup: guard.lookup,
    maxHeaderSize: MAX_HEADER_BYTES,
  });
  outgoing.on('response', (answer) => {
    try {
      response.sendDate = false;
      response.writeHead(answer.statusCode ?? 0, headersWithout(FOR_ONE_HOP, answer.rawHeaders).flat());
    } catch {
      // Node reads some statuses and headers that it will not write.
      return void response.destroy();
    }
    // A stream of events may send its headers long before its first byte.
    if (answer.headers['content-length'] === undefined) response.flushHeaders();
    pipeline(answer, response, () => {});
  });
  outgoing.on('error', (error) => (error instanceof RefusedAddress ? block(error.message) : response.destroy()));
  response.on('close', () => outgoing.destroy());
  incoming.pipe(outgoing);
}

/** Joins the browser to a target. `greet` writes what must go first. */
function tunnel(guard: Guard, target: URL, browser: Duplex, greet: (upstream: Duplex) => void): void {
  const block = (): void => {
    guard.onBlocked(target.origin);
    browser.resume().end(BLOCKED);
  };
  if (!isAllowed(target.href, guard.allowed)) return block();

  const port = Number(target.port) || (target.protocol === 'https:' ? 443 : 80);
  const upstream = connect({ host: hostOf(target), port, lookup: guard.lookup, noDelay: true }, () => {
    greet(upstream);
    browser.pipe(upstream).pipe(browser);
  });
  upstream.on('error', (error) => (error instanceof RefusedAddress ? block() : browser.destroy()));
  browser.on('close', () => upstream.destroy());
}

/** CONNECT names no scheme, and browsers use it for `ws:` as well as for TLS. */
function connectTarget(authority: string, allowed: AllowedTargets): URL | undefined {
  if (!/^[^/\\?#@]+:\d+$/.test(authority) || !URL.canParse(`http://${authority}`)) return undefined;
  const [plain, secure] = [new URL(`http://${authority}`), new URL(`https://${authority}`)];
  if (isAllowed(secure.href, allowed)) return secure;
  return isAllowed(plain.href, allowed) || plain.port === '' ? plain : secure;
}

function upgradeRequest(incoming: IncomingMessage, target: URL): Buffer {
  const headers = [['Host', target.host], ...headersWithout(FOR_THE_PROXY, incoming.rawHeaders)];
  const lines = [`${incoming.method} ${pathOf(incoming)} HTTP/1.1`, ...headers.map((header) => header.join(': '))];
  return Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1');
}

/**
 * A forward proxy on loopback that lets a browser reach allowed origins only. Unlike interception in the page, it also
 * sees redirects, workers and WebSockets, and it does the resolving itself.
 */
export async function startGuardProxy(
  allowed: AllowedTargets,
  onBlocked: (origin: string) => void,
  lookup: LookupFunction = guardedLookup(allowed),
): Promise<GuardProxy> {
  // A kept connection may be closed just as it is reused. The browser would take that for its own, and send again.
  const guard: Guard = { allowed, onBlocked, lookup, agent: new Agent({ keepAlive: false }) };
  const server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, requestTimeout: 0, keepAliveTimeout: 0 });
  const sockets = new Set<Duplex>();

  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
  });
  server.on('request', (incoming, response) => forward(guard, incoming, response));
  server.on('connect', (incoming, browser, head) => {
    const target = connectTarget(incoming.url ?? '', allowed);
    if (!target) return void browser.destroy();
    tunnel(guard, target, browser, (upstream) => {
      browser.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      upstream.write(head);
    });
  });
  server.on('upgrade', (incoming, browser, head) => {
    const target = plainTarget(incoming);
    if (!target) return void browser.destroy();
    tunnel(guard, target, browser, (upstream) =>
      upstream.write(Buffer.concat([upgradeRequest(incoming, target), head])),
    );
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const socket of sockets) socket.destroy();
      guard.agent.destroy();
      await closed;
    },
  };
}
