import type { Change } from './changes.ts';
import { TIMING } from './timing.ts';

/** A longer pause ends a series of changes. */
const MAX_PERIOD_MS = 6000;
/** An animation is over sooner than this, and a ticker is not. */
const MIN_TICKING_MS = 900;

interface Series {
  firstAt: number;
  lastAt: number;
  count: number;
  /** Changes with no input since the one before. */
  unprompted: number;
  /** How many inputs had been sent at the last change. */
  inputs: number;
}

function keyOf({ subject, kind }: Change): string {
  return `${kind === 'digits' ? 'content' : kind} ${subject}`;
}

function isRunning({ firstAt, lastAt, count }: Series, now: number): boolean {
  return now - lastAt <= (count < 2 ? MAX_PERIOD_MS : (2 * (lastAt - firstAt)) / (count - 1) + TIMING.grace);
}

/** Learns which parts of a screen change with no input: clocks, tickers, carousels, polling. */
export class Restlessness {
  private readonly series = new Map<string, Series>();
  private inputs = 0;

  noteInput(now: number): void {
    this.inputs++;
    for (const [key, series] of this.series) if (!isRunning(series, now)) this.series.delete(key);
  }

  note(changes: Change[], now: number): void {
    const { inputs } = this;
    for (const change of changes) {
      const earlier = this.series.get(keyOf(change));
      const series = earlier && isRunning(earlier, now) ? earlier : undefined;
      this.series.set(keyOf(change), {
        firstAt: series?.firstAt ?? now,
        lastAt: now,
        count: (series?.count ?? 0) + 1,
        unprompted: (series?.unprompted ?? 0) + Number(series?.inputs === inputs),
        inputs,
      });
    }
  }

  /** Whether a change is one of a series that goes on by itself. */
  explains(change: Change, now: number): boolean {
    if (change.kind === 'clock') return true;
    const series = this.series.get(keyOf(change));
    if (!series || !isRunning(series, now)) return false;
    // "Loading" and then "Done" is one tap's work. Two numbers in a row are a count.
    const needed = change.kind === 'digits' ? 1 : 2;
    const lasting = change.kind === 'moved' ? TIMING.settle : MIN_TICKING_MS;
    return series.unprompted >= needed && series.lastAt - series.firstAt >= lasting;
  }
}
