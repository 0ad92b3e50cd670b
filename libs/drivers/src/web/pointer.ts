import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '@maestrosmith/contracts';
import type { Tab } from './profile.ts';

const FRAME_MS = 16;
const MAX_DRAG_STEPS = 60;

export interface Click {
  /** Its number in a series, by which a page tells a double click. */
  clickCount: number;
  holdMs?: number;
}

/** The events go out together, as the page may take a whole frame to answer each one. */
export async function click(
  { protocol }: Tab,
  { x, y }: Point,
  { clickCount, holdMs }: Click,
  signal: AbortSignal,
): Promise<void> {
  const button = { x, y, button: 'left', clickCount } as const;
  const down = Promise.all([
    protocol.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y }),
    protocol.send('Input.dispatchMouseEvent', { type: 'mousePressed', buttons: 1, ...button }),
  ]);
  if (holdMs) await down.then(() => sleep(holdMs, undefined, { signal }));
  await Promise.all([down, protocol.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...button })]);
}

/** The interval is kept however slowly the page answers. */
export async function clickSeries(
  tab: Tab,
  at: Point,
  count: number,
  intervalMs: number,
  signal: AbortSignal,
): Promise<void> {
  const clicks: Promise<void>[] = [];
  for (let sent = 0; sent < count; sent++) {
    if (sent > 0) await sleep(intervalMs, undefined, { signal });
    const sending = click(tab, at, { clickCount: count === 2 ? sent + 1 : 1 }, signal);
    sending.catch(() => undefined);
    clicks.push(sending);
  }
  await Promise.all(clicks);
}

/** By touch, as Flutter scrolls nothing for a mouse that drags. */
export async function drag(
  { protocol }: Tab,
  from: Point,
  to: Point,
  durationMs: number,
  signal: AbortSignal,
): Promise<void> {
  const steps = Math.min(MAX_DRAG_STEPS, Math.max(3, Math.round(durationMs / FRAME_MS)));
  const startedAt = Date.now();
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', share: number): Promise<unknown> => {
    const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    const timestamp = (startedAt + durationMs * share) / 1000;
    const sending = protocol.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: type === 'touchEnd' ? [] : [point],
      timestamp,
    });
    sending.catch(() => undefined);
    return sending;
  };
  const sent = [touch('touchStart', 0)];
  for (let step = 1; step <= steps; step++) {
    await sleep(Math.max(0, startedAt + (durationMs * step) / steps - Date.now()), undefined, { signal });
    sent.push(touch('touchMove', step / steps));
  }
  await Promise.all([...sent, touch('touchEnd', 1)]);
}

export async function withdraw({ protocol }: Tab): Promise<void> {
  await protocol.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x: -1, y: -1 });
}

export async function wheel({ protocol }: Tab, { x, y }: Point, by: Point): Promise<void> {
  await Promise.all([
    protocol.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y }),
    protocol.send('Input.dispatchMouseEvent', { type: 'mouseWheel', x, y, deltaX: by.x, deltaY: by.y }),
  ]);
}
