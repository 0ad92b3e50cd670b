import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import type { Service } from '@maestrosmith/queue';
import { installedPath } from '@maestrosmith/store';

const CONTENT_TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

export interface Site extends Service {
  url: string;
}

/** Serves the example's web page on a free port of loopback. */
export async function serveExampleSite(): Promise<Site> {
  const folder = installedPath('examples', 'bank', 'web');
  const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name))]));
  const server = createServer(({ url = '' }, response) => {
    const name = url.replace(/^\/|\?.*/g, '') || 'index.html';
    const file = files.get(name);
    if (file) response.setHeader('content-type', `${CONTENT_TYPES[path.extname(name)] ?? 'text/plain'}; charset=utf-8`);
    response.writeHead(file ? 200 : 404).end(file);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
