/**
 * Runs in the page, so it uses nothing from outside itself. Says whether a page that is starting waits for something
 * that no request shows: a timer, a database that opens, or WebAssembly that compiles on another thread.
 */
export function startWork(hasStarted: () => boolean): () => boolean {
  /** As long as a start may take. */
  const START_MS = 60_000;
  const [startTimer, stopTimer] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const now = performance.now.bind(performance);
  const dueAt = new Map<number | undefined, number>();
  let pending = 0;

  function start(handler: TimerHandler, delay = 0, ...given: unknown[]): number {
    const id = startTimer(handler, delay, ...given);
    if (delay > 0 && now() + delay < START_MS && !hasStarted()) dueAt.set(id, now() + delay);
    return id;
  }

  function stop(id?: number): void {
    dueAt.delete(id);
    stopTimer(id);
  }

  Object.assign(window, { setTimeout: start, clearTimeout: stop });
  for (const name of ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming'] as const) {
    const original = WebAssembly[name] as (...given: unknown[]) => Promise<unknown>;
    Reflect.set(WebAssembly, name, (...given: unknown[]) => {
      pending++;
      return original(...given).finally(() => pending--);
    });
  }
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...given) {
    const request = open.apply(this, given);
    pending++;
    for (const end of ['success', 'error']) request.addEventListener(end, () => pending--);
    return request;
  };
  return () => pending > 0 || [...dueAt.values()].some((due) => due > now());
}
