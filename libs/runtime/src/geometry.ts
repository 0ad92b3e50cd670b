import type { Box, Point } from '@maestrosmith/contracts';

export type Direction = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

/** One step in each direction. */
export const STEP: Record<Direction, Point> = {
  UP: { x: 0, y: -1 },
  DOWN: { x: 0, y: 1 },
  LEFT: { x: -1, y: 0 },
  RIGHT: { x: 1, y: 0 },
};
export const OPPOSITE: Record<Direction, Direction> = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' };

const JITTER = 1;

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2) };
}

export function areaOf({ width, height }: Box): number {
  return width * height;
}

export function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

export function overlapOf(a: Box, b: Box): Box | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function isWithin(inner: Box, outer: Box): boolean {
  const overlap = overlapOf(inner, outer);
  return overlap !== undefined && sameBox(overlap, inner);
}

/** Equal but for the pixel that rounding moves. */
export function sameBox(a: Box, b: Box): boolean {
  return (['x', 'y', 'width', 'height'] as const).every((side) => Math.abs(a[side] - b[side]) <= JITTER);
}

/** What is left of a box around a hole: the strips above, below and beside it. */
export function around(box: Box, hole: Box): Box[] {
  const shared = overlapOf(box, hole);
  if (!shared) return [box];
  const { x: left, y: top } = shared;
  const right = left + shared.width;
  const bottom = top + shared.height;
  return [
    { ...box, height: top - box.y },
    { ...box, y: bottom, height: box.y + box.height - bottom },
    { x: box.x, y: top, width: left - box.x, height: bottom - top },
    { x: right, y: top, width: box.x + box.width - right, height: bottom - top },
  ].filter(({ width, height }) => width > 0 && height > 0);
}
