import type { TimeSpent } from '@maestrosmith/contracts';
import { type Markup, markup } from '../markup.ts';
import { describeTime, formatDuration, largestUses } from '../time.ts';

function percent(part: number, whole: number): string {
  return `${(whole > 0 ? (100 * part) / whole : 0).toFixed(2)}%`;
}

/** A bar as long as `wholeMs`. What no use accounts for stays empty. */
export function timeBar(time: TimeSpent, wholeMs: number): Markup {
  const parts = largestUses(time).map(
    ({ use, ms }) => markup`<i class="${use}" style="width:${percent(ms, wholeMs)}"></i>`,
  );
  return markup`<div class="bar" title="${describeTime(time)}">${parts}</div>`;
}

export function timeLegend(time: TimeSpent, wholeMs: number): Markup {
  const uses = largestUses(time);
  const restMs = wholeMs - uses.reduce((sum, { ms }) => sum + ms, 0);
  const entries = [...uses, ...(restMs > wholeMs / 100 ? [{ use: 'other', ms: restMs }] : [])];
  const items = entries.map(
    ({ use, ms }) => markup`<li><i class="${use}"></i>${use} <b>${formatDuration(ms)}</b></li>`,
  );
  return markup`<ul class="legend">${items}</ul>`;
}
