import { setTimeout as pause } from 'node:timers/promises';
import { MaestroSmithError } from '@maestrosmith/contracts';
import type { Store } from './store.ts';

const PAUSE_MS = 1000;
const MAX_PAUSES = 600;
/** After a quick restart the ping succeeds although the write failed, so a few tries are allowed even then. */
const TRIES_WHILE_UP = 3;

export function isStoreUp(store: Pick<Store, 'ping'>): Promise<boolean> {
  return store.ping().then(
    () => true,
    () => false,
  );
}

/** Does a write that is safe to repeat, and waits for up to ten minutes for a database that is down. */
export async function retryWhileStoreDown<Result>(
  store: Pick<Store, 'ping'>,
  write: () => Promise<Result>,
): Promise<Result> {
  for (let pauses = 0, tries = 1; ;) {
    try {
      return await write();
    } catch (error) {
      if (error instanceof MaestroSmithError) throw error;
      if (await isStoreUp(store)) {
        if (++tries > TRIES_WHILE_UP) throw error;
      } else if (++pauses > MAX_PAUSES) throw error;
      else await pause(PAUSE_MS);
    }
  }
}
