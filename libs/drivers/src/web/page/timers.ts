/**
 * Runs in the page, so it uses nothing from outside itself. Gives the delays of the work that the page has put off for its
 * last input: a search that waits for the typing to end, or a tap that acts after a delay.
 */
export function deferredWork(): () => number[] {
  /** A longer timer is a time-out, and a shorter one is over before anyone looks. */
  const [MIN_MS, MAX_TYPING_MS, MAX_TAP_MS] = [20, 1000, 5000];
  const LONGEST: Record<string, number | undefined> = {
    click: MAX_TAP_MS,
    mouseup: MAX_TAP_MS,
    pointerup: MAX_TAP_MS,
    input: MAX_TYPING_MS,
    keyup: MAX_TYPING_MS,
  };
  const [startTimer, stopTimer] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];
  const pending = new Map<number | undefined, number>();

  function start(handler: TimerHandler, delay = 0, ...given: unknown[]): number {
    const id = startTimer(handler, delay, ...given);
    if (delay >= MIN_MS && delay <= (LONGEST[window.event?.type ?? ''] ?? 0)) {
      pending.set(id, delay);
      // Timers of one length fire in order, so this one follows the page's.
      startTimer(() => pending.delete(id), delay);
    }
    return id;
  }

  function stop(id?: number): void {
    pending.delete(id);
    stopTimer(id);
  }

  Object.assign(window, { setTimeout: start, clearTimeout: stop });
  for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => pending.clear(), true);
  return () => [...pending.values()];
}
