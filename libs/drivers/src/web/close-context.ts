import type { BrowserContext } from 'playwright-core';

const CLOSE_MS = 10_000;

/** A context that is closed in mid-navigation now and then never answers. It then goes with its browser. */
export function closeContext(context: Pick<BrowserContext, 'close'> | undefined): Promise<void> {
  if (!context) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, CLOSE_MS);
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    context.close().then(done, done);
  });
}
