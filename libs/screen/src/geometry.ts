import type { Box } from '@maestrosmith/contracts';

export function sharesRow(a: Box, b: Box): boolean {
  return Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < Math.min(a.height, b.height) / 2 + 1;
}

export function sharesColumn(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width;
}

/** A box's place and size are rounded apart, so an inner one may end a pixel further out. */
export function surrounds(outer: Box, { x, y, width, height }: Box): boolean {
  const [right, bottom] = [outer.x + outer.width + 1, outer.y + outer.height + 1];
  return outer.x <= x && outer.y <= y && right >= x + width && bottom >= y + height;
}

export function gapBetween(a: Box, b: Box): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  return Math.hypot(across, Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height));
}

/** Whether `a` is in a lower row than `b`. */
export function isBelow(a: Box, b: Box): boolean {
  return a.y > b.y && !sharesRow(a, b);
}

export function areaOf({ width, height }: Box): number {
  return width * height;
}

export function inReadingOrder<Item extends { node: { box: Box } }>(items: Item[]): Item[] {
  return items.toSorted(({ node: { box: a } }, { node: { box: b } }) => (sharesRow(a, b) ? a.x - b.x : a.y - b.y));
}
