import { MaestroSmithError } from '@maestrosmith/contracts';
import { unreachableStores } from '@maestrosmith/jobs';
import { repeat } from '@maestrosmith/queue';
import type { App, GatewayContext } from './context.ts';

const LOOK_EVERY_MS = 1000;

export function storeError(down: string[]): MaestroSmithError {
  return new MaestroSmithError('STORE_UNAVAILABLE', `${down.join(' and ')} cannot be reached. Try again shortly.`);
}

/** A record that has frozen gives no error, so each request would wait for a minute. This refuses them at once. */
export function refuseWhileRecordIsAway(api: App, context: GatewayContext): void {
  let down: string[] = [];
  let misses = 0;
  async function look(): Promise<void> {
    down = await unreachableStores(context);
    misses = down.includes('PostgreSQL') ? misses + 1 : 0;
  }
  const watch = repeat(LOOK_EVERY_MS, look, () => {});
  api.addHook('onClose', () => watch.close());
  api.addHook('onRequest', async () => {
    // One miss may be a long transaction. And the record may be back since the last look.
    if (misses < 2) return;
    await Promise.race([look(), new Promise((resolve) => setTimeout(resolve, 250))]);
    if (misses >= 2) throw storeError(down);
  });
}
