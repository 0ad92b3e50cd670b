import type { Service } from './service.ts';

/** Does a chore again and again, with a pause after each turn, until it is closed. */
export function repeat(pauseMs: number, chore: () => Promise<void>, onError: (error: unknown) => void): Service {
  let closed = false;
  let turn = Promise.resolve();
  const timer = setTimeout(() => {
    turn = chore()
      .catch(onError)
      .then(() => void (closed || timer.refresh()));
  }, pauseMs);
  return {
    async close() {
      closed = true;
      clearTimeout(timer);
      await turn;
    },
  };
}
