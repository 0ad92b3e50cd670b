/// <reference lib="dom" />
import type { AppAssets } from '@maestrosmith/runtime';
import type { Session } from './session.ts';
import { OWN_REQUEST } from './requests.ts';

const FETCH_MS = 15_000;

/** Runs in the page. The engine's own request for the manifest shows where the assets are, even on another host. */
function assetFolder(): string | undefined {
  if (!document.querySelector('flutter-view, flt-glass-pane')) return undefined;
  const asked = performance.getEntriesByType('resource').find(({ name }) => /\/FontManifest\.json(?:\?|$)/.test(name));
  return new URL(asked ? '.' : 'assets/', asked?.name ?? document.baseURI).href;
}

/** Runs in the page, so the request passes the same guard as the app's own. Gives Base64. */
async function download(asked: {
  url: string;
  accept: string;
  maxBytes: number;
  withinMs: number;
}): Promise<string | undefined> {
  const response = await fetch(asked.url, {
    headers: { accept: asked.accept },
    signal: AbortSignal.timeout(asked.withinMs),
  });
  const body = response.ok ? response.body?.getReader() : undefined;
  if (!body) return undefined;
  let bytes = '';
  for (let part = await body.read(); !part.done; part = await body.read()) {
    if (bytes.length + part.value.length > asked.maxBytes) return void (await body.cancel());
    for (let at = 0; at < part.value.length; at += 8192)
      bytes += String.fromCharCode(...part.value.subarray(at, at + 8192));
  }
  return btoa(bytes);
}

/** The assets of the Flutter app on the current page. */
export async function pageAssets(session: Session): Promise<AppAssets | undefined> {
  const folder = await session.use(({ page }) => page.evaluate(assetFolder));
  if (folder === undefined) return undefined;
  return {
    app: folder,
    async read(name, maxBytes) {
      // The engine escapes a name again, and a build stores it escaped.
      const asked = { url: folder + encodeURI(name), accept: OWN_REQUEST, maxBytes, withinMs: FETCH_MS };
      const text = await session.use(({ page }) => page.evaluate(download, asked).catch(() => undefined));
      const file = typeof text === 'string' ? Buffer.from(text, 'base64') : undefined;
      return file && file.length <= maxBytes ? file : undefined;
    },
  };
}
