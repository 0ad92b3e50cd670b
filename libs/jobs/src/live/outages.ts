import { retryWhileStoreDown } from '@maestrosmith/store';
import type { Infrastructure } from '../infrastructure.ts';

/** Does what is safe to repeat, and waits for a record or a queue that is down. A job on an app gets no second start. */
export function acrossOutages<Result>(
  { store, transport }: Pick<Infrastructure, 'store' | 'transport'>,
  work: () => Promise<Result>,
): Promise<Result> {
  return retryWhileStoreDown({ ping: async () => void (await Promise.all([store.ping(), transport.ping()])) }, work);
}
