import { EventEmitter } from 'node:events';

/** How often a follower looks at the record unprompted, in case a notification was lost. */
const RECHECK_MS = 1000;

/** Wakes whoever in this process follows a channel: a job's id, or any other name. */
export class Notifier {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  notify(channel: string): void {
    this.emitter.emit(`channel:${channel}`);
  }

  /**
   * Yields at once, then after each notification, and unprompted after a second, which doubles up to `longestMs` while nothing
   * comes. A notification between two turns is kept.
   */
  async *notifications(channel: string, signal: AbortSignal, longestMs = RECHECK_MS): AsyncGenerator<void> {
    let notified: boolean;
    let pauseMs = RECHECK_MS;
    let wake = (): void => {};
    const onNotification = (): void => {
      notified = true;
      pauseMs = RECHECK_MS;
      wake();
    };
    this.emitter.on(`channel:${channel}`, onNotification);
    signal.addEventListener('abort', onNotification);
    try {
      while (!signal.aborted) {
        notified = false;
        yield;
        if (notified) continue;
        const timer = setTimeout(() => wake(), pauseMs);
        pauseMs = Math.min(2 * pauseMs, longestMs);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
    } finally {
      this.emitter.off(`channel:${channel}`, onNotification);
      signal.removeEventListener('abort', onNotification);
    }
  }
}
