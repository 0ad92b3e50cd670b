import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { App } from './model.ts';

const WEB = new URL('web/', import.meta.url);
const SCRIPTS = new Map(readdirSync(WEB).map((name) => [`/${name}`, readFileSync(new URL(name, WEB))]));

export interface Site {
  url: string;
  /** The keys of the widgets that were tapped, in order. */
  taps: string[];
  close(): void;
}

export async function serveApp({ skin, pages }: App): Promise<Site> {
  const taps: string[] = [];
  const index = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="module" src="/app.js"></script><body ${skin === 'flutter' ? 'flt-renderer="stand-in"' : ''}>`;
  const server = createServer(({ url = '' }, response) => {
    const send = (type: string, body: string | Buffer): void => void response.setHeader('content-type', type).end(body);
    const script = SCRIPTS.get(url);
    if (script) send('text/javascript', script);
    else if (url === '/app.json') send('application/json', JSON.stringify({ skin, pages }));
    else if (url.startsWith('/api/')) response.writeHead(500).end();
    else if (url.startsWith('/taps/')) {
      taps.push(decodeURIComponent(url.slice('/taps/'.length)));
      response.writeHead(204).end();
    } else send('text/html', index);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    taps,
    close: () => server.close().closeAllConnections(),
  };
}
