import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import path from 'node:path';
import type { BrowserContext, Route } from 'playwright-core';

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

async function answer(folder: string, route: Route): Promise<void> {
  const request = route.request();
  const name = decodeURIComponent(new URL(request.url()).pathname);
  const file = path.join(folder, path.join('/', name));
  if (isFile(file)) return route.fulfill({ path: file });
  // The app's own routes all start from its one page.
  if (request.isNavigationRequest()) return route.fulfill({ path: path.join(folder, 'index.html') });
  return route.fulfill({ status: 404 });
}

/** Gives the folder an address that only this context knows. As `file:`, a browser would load no modules from it. */
export async function serveBuiltApp(context: BrowserContext, given: string): Promise<string> {
  const folder = path.resolve(given);
  const origin = `http://app-${createHash('sha256').update(folder).digest('hex').slice(0, 8)}.localhost`;
  const origins = served.get(context) ?? new Set();
  if (!origins.has(origin)) {
    served.set(context, origins.add(origin));
    await context.route(`${origin}/**`, (route) => answer(folder, route).catch(() => route.abort().catch(() => {})));
  }
  return `${origin}/`;
}
