import { EventEmitter } from 'node:events';

/** How often a follower looks at the record unprompted, in case a notification was lost. */
const RECHECK_MS = 1000;

/** Wakes whoever follows a job. */
export class Notifier {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  ring(jobId: string): void {
    this.emitter.emit(`job:${jobId}`);
  }

  /**
   * Yields at once, then after each ring, and unprompted after a second, which doubles up to `longestMs` while nothing
   * rings. A ring between two turns is kept.
   */
  async *rings(jobId: string, signal: AbortSignal, longestMs = RECHECK_MS): AsyncGenerator<void> {
    let rung: boolean;
    let pauseMs = RECHECK_MS;
    let wake = (): void => {};
    const onRing = (): void => {
      rung = true;
      pauseMs = RECHECK_MS;
      wake();
    };
    this.emitter.on(`job:${jobId}`, onRing);
    signal.addEventListener('abort', onRing);
    try {
      while (!signal.aborted) {
        rung = false;
        yield;
        if (rung) continue;
        const timer = setTimeout(() => wake(), pauseMs);
        pauseMs = Math.min(2 * pauseMs, longestMs);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
    } finally {
      this.emitter.off(`job:${jobId}`, onRing);
      signal.removeEventListener('abort', onRing);
    }
  }
}
