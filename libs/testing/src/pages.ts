import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Site {
  url: string;
  /** The paths that were asked for under /hit/, by which a page says what happened in it. */
  hits: string[];
}

/** Serves pages by their paths until the test ends. Their scripts may call `hit(name)`. */
export async function servePages(pages: string | Record<string, string>): Promise<Site> {
  const byPath = typeof pages === 'string' ? { '/': pages } : pages;
  const hits: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    const page = byPath[url.replace(/\?.*/, '')];
    if (url.startsWith('/hit/')) hits.push(decodeURIComponent(url.slice('/hit/'.length)));
    response.writeHead(page === undefined && !url.startsWith('/hit/') ? 404 : 200, {
      'content-type': 'text/html; charset=utf-8',
    });
    response.end(page && `<!doctype html><script>const hit = (name) => fetch('/hit/' + name)</script>${page}`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, hits };
}
