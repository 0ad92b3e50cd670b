import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
  '.css': 'text/css',
  '.json': 'application/json',
};

/** The Dart SDK that `MAESTROSMITH_TEST_DART_SDK` names. Its DevTools is a real Flutter web app. */
export function dartSdk(): string | undefined {
  const sdk = process.env.MAESTROSMITH_TEST_DART_SDK;
  if (sdk && existsSync(path.join(sdk, 'bin', 'resources', 'devtools'))) return sdk;
  if (process.env.MAESTROSMITH_TEST_NEEDS_SERVERS) throw new Error('MAESTROSMITH_TEST_DART_SDK names no Dart SDK.');
  console.warn('Skipping the tests on Dart DevTools. Set MAESTROSMITH_TEST_DART_SDK to a Dart 3.12 SDK.');
  return undefined;
}

/** Serves DevTools with no backend. `extraHtml` is added to its page. */
export async function serveDevTools(sdk: string, extraHtml = ''): Promise<{ url: string; close(): void }> {
  const root = path.join(sdk, 'bin', 'resources', 'devtools');
  const index = readFileSync(path.join(root, 'index.html'), 'utf8').replace('</body>', `${extraHtml}</body>`);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1');
    const file = path.join(root, pathname);
    const exists = statSync(file, { throwIfNoEntry: false })?.isFile() && pathname !== '/index.html';
    if (exists)
      response
        .setHeader('content-type', TYPES[path.extname(file)] ?? 'application/octet-stream')
        .end(readFileSync(file));
    else if (pathname.startsWith('/api/') || /\.(?!html$)\w+$/.test(pathname)) response.writeHead(404).end();
    else response.setHeader('content-type', 'text/html').end(index);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/?compiler=wasm`,
    close: () => server.close().closeAllConnections(),
  };
}
