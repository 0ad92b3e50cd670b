import { once } from 'node:events';
import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import type { LookupFunction, Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { isAllowed, refusal } from '../src/targets/allowed.ts';
import { startGuardProxy } from '../src/targets/guard-proxy.ts';
import { guardedLookup, RefusedAddress } from '../src/targets/lookup.ts';
import { localServer } from './local-server.ts';

describe('isAllowed', () => {
  const listed = { origins: ['https://app.test/', 'http://api.test:8080', 'http://169.254.1.1'], loopback: false };

  it.each([
    ['https://APP.test:443/a?b', true],
    ['wss://app.test/live', true],
    ['ws://api.test:8080', true],
    ['http://app.test', false],
    ['https://app.test:444', false],
    ['https://app.test.other.test', false],
    ['https://app.test@other.test', false],
    ['blob:https://app.test/1', false],
    ['file:///notes.txt', false],
    ['app.test', false],
    ['http://localhost', false],
    ['http://169.254.1.1', false],
  ])('with a list, %s: %s', (url, expected) => expect(isAllowed(url, listed)).toBe(expected));

  it.each([
    ['http://localhost:3000', true],
    ['https://127.9.9.9:1', true],
    ['ws://[::1]:80', true],
    ['http://127.0.0.1.other.test', false],
    ['http://10.0.0.1', false],
    ['ftp://localhost', false],
  ])('with loopback, %s: %s', (url, expected) =>
    expect(isAllowed(url, { origins: [], loopback: true })).toBe(expected),
  );

  it('allows everything without a list', () => expect(isAllowed('file:///app.html', 'any')).toBe(true));

  it('explains a refusal by origin and setting', () => {
    expect(refusal('https://me:pw@other.test/a?token=1')).toBe(
      'https://other.test is not an allowed target. To allow it, add it to MAESTROSMITH_ALLOWED_TARGETS.',
    );
    expect(refusal('file:///notes.txt')).toMatch(/^A file: address.*MAESTROSMITH_ALLOWED_TARGETS/);
  });
});

describe('guardedLookup', () => {
  const errorFor = (...addresses: string[]) =>
    new Promise((resolve) => {
      const resolver = async () => addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
      guardedLookup({ origins: [], loopback: true }, resolver)('app.test', { all: true }, resolve);
    });

  it('refuses a name with any link-local address', async () => {
    expect(await errorFor('192.0.2.1')).toBeNull();
    for (const address of ['169.254.1.1', '::ffff:169.254.1.1', 'fe80::1'])
      expect(await errorFor('192.0.2.1', address)).toBeInstanceOf(RefusedAddress);
  });
});

describe('the guard proxy', () => {
  async function guard(origins: string[], lookup?: LookupFunction) {
    const blocked: string[] = [];
    const proxy = await startGuardProxy({ origins, loopback: false }, (origin) => blocked.push(origin), lookup);
    onTestFinished(proxy.close);
    const send = async (event: string, options: RequestOptions, body?: string) =>
      (await once(request(proxy.url, { agent: false, ...options }).end(body), event)) as [IncomingMessage, Socket];
    return { blocked, proxy, send };
  }

  it('forwards a request and its answer', async () => {
    const app = await localServer(async (incoming, response) => {
      response.writeHead(201, { 'set-cookie': ['a=1', 'b=2'] });
      response.end(`${incoming.method} ${incoming.headers.host}${incoming.url} ${await text(incoming)}`);
    });
    const { send } = await guard([app.origin]);
    const [answer] = await send('response', { method: 'POST', path: `${app.origin}/pay?x='1'` }, 'sum=5');
    expect([answer.statusCode, answer.headers['set-cookie']]).toEqual([201, ['a=1', 'b=2']]);
    expect(await text(answer)).toBe(`POST 127.0.0.1:${app.port}/pay?x='1' sum=5`);
  });

  it('blocks requests, tunnels and upgrades to another origin without touching it', async () => {
    const [app, other] = [await localServer(), await localServer()];
    const { send, blocked } = await guard([app.origin]);
    const answers = [
      await send('response', { path: other.origin }),
      await send('connect', { method: 'CONNECT', path: `127.0.0.1:${other.port}` }),
      await send('response', { path: other.origin, headers: { connection: 'upgrade', upgrade: 'websocket' } }),
    ];
    for (const [answer] of answers)
      expect([answer.statusCode, answer.headers['x-maestrosmith-blocked']]).toEqual([403, '1']);
    expect(blocked).toEqual([other.origin, other.origin.replace('http', 'https'), other.origin]);
    expect(other.connections()).toBe(0);
  });

  it('blocks a listed name whose address is refused', async () => {
    const { send, blocked } = await guard(['http://app.test'], (host, _, done) =>
      setImmediate(done, new RefusedAddress(host), []),
    );
    expect((await send('response', { path: 'http://app.test/' }))[0].statusCode).toBe(403);
    expect((await send('connect', { method: 'CONNECT', path: 'app.test:80' }))[0].statusCode).toBe(403);
    expect(blocked).toEqual(['http://app.test', 'http://app.test']);
  });

  it('carries an upgrade both ways, and ends it on closing', async () => {
    const app = await localServer();
    app.server.on('upgrade', (_, socket) => {
      socket.write('HTTP/1.1 101 Switching Protocols\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n');
      socket.pipe(socket);
    });
    const { send, proxy } = await guard([app.origin]);
    const [, socket] = await send('upgrade', {
      path: app.origin,
      headers: { connection: 'upgrade', upgrade: 'websocket' },
    });
    socket.write('ping');
    expect(String(await once(socket, 'data'))).toBe('ping');
    await Promise.all([once(socket, 'close'), proxy.close()]);
  });

  it('tunnels to an allowed origin', async () => {
    const app = await localServer();
    const { send } = await guard([app.origin]);
    const [, socket] = await send('connect', { method: 'CONNECT', path: `127.0.0.1:${app.port}` });
    socket.write('GET / HTTP/1.0\r\n\r\n');
    expect(await text(socket)).toMatch(/200 OK.*hello$/s);
  });

  it('drops the connection when the target is down', async () => {
    const app = await localServer();
    await once(app.server.close(), 'close');
    const { send, blocked } = await guard([app.origin]);
    await expect(send('response', { path: app.origin })).rejects.toThrow('socket hang up');
    await expect(send('connect', { method: 'CONNECT', path: `127.0.0.1:${app.port}` })).rejects.toThrow('hang up');
    expect(blocked).toEqual([]);
  });
});
