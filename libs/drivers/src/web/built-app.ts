import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { BrowserContext, Route } from 'playwright-core';

/** A comment is matched too, so that a tag inside one is passed over. */
const BASE_TAG = /<!--.*?-->|<base\s[^>]*?\bhref\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^>]*>/gis;

const served = new WeakMap<BrowserContext, Set<string>>();

function isFile(file: string): boolean {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Whether this names a folder such as Flutter's `build/web`. */
export function isBuiltApp(folder: string): boolean {
  return folder !== '' && isFile(path.join(folder, 'index.html'));
}

/**
 * The folder's page, and the path that it was built to be served under. A base on another host is brought to ours, or
 * else the page would load the deployed app in the place of the folder's.
 */
function readPage(folder: string): { html: Buffer; base: string } {
  // Byte for byte, whatever its encoding.
  const source = readFileSync(path.join(folder, 'index.html'), 'latin1');
  let base: string | undefined;
  const html = source.replace(BASE_TAG, (tag, ...quoted: (string | undefined)[]) => {
    const href = quoted[0] ?? quoted[1] ?? quoted[2];
    if (href === undefined || base !== undefined || !URL.canParse(href, 'http://app/')) return tag;
    base = new URL(href, 'http://app/').pathname.replace(/[^/]*$/, '');
    return tag.replace(/\bhref\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/i, () => `href="${base}"`);
  });
  return { html: Buffer.from(html, 'latin1'), base: base ?? '/' };
}

async function answer(folder: string, base: string, route: Route): Promise<void> {
  const request = route.request();
  const { pathname } = new URL(request.url());
  const names = pathname.startsWith(base) ? [pathname.slice(base.length), pathname] : [pathname];
  const file = names.map((name) => path.join(folder, path.join('/', decodeURIComponent(name)))).find(isFile);
  if (file && file !== path.join(folder, 'index.html')) return route.fulfill({ path: file });
  // The app's own routes all start from its one page.
  if (file || request.isNavigationRequest())
    return route.fulfill({ body: readPage(folder).html, contentType: 'text/html' });
  return route.fulfill({ status: 404 });
}

/** Gives the folder an address that only this context knows. As `file:`, a browser would load no modules from it. */
export async function serveBuiltApp(context: BrowserContext, given: string): Promise<string> {
  const folder = path.resolve(given);
  const origin = `http://app-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}.localhost`;
  const { base } = readPage(folder);
  const origins = served.get(context) ?? new Set();
  if (!origins.has(origin)) {
    served.set(context, origins.add(origin));
    await context.route(`${origin}/**`, (route) =>
      answer(folder, base, route).catch(() => route.abort().catch(() => {})),
    );
  }
  return `${origin}${base}`;
}
