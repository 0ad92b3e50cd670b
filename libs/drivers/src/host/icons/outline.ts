import type { Box } from '@maestrosmith/contracts';

/** Closed polygons as x, y, x, y, with y downwards. Each ends on its first point, and then on a pair of NaN. */
export type Outline = Float32Array;

/** Where an outline's origin lies on a grid, and how many cells one of its units takes. */
export interface Placing {
  x: number;
  y: number;
  scale: number;
}

/** An icon of a font. Its units are the font's size, and its origin is the centre of its ink. */
export interface Glyph {
  /** Absent where the font has lost it. */
  name?: string;
  outline: Outline;
  width: number;
  height: number;
  /** The square that a line of this one glyph takes. */
  cell: Box;
  /** Its ink on a square of `SKETCH` cells a side, from 0 to 255, for a first rough comparison. */
  sketch: Uint8Array;
}

export const SKETCH = 12;

/**
 * How much of each cell of a grid an outline covers, from 0 to 1. It also runs in the fonts' thread, from its source
 * text, so it uses nothing from outside itself.
 */
export function fillOutline(outline: Outline, at: Placing, width: number, height: number): Float32Array {
  // Each edge notes by how much the cover changes as a row crosses it, and the sums along the row are the cover.
  const stride = width + 2;
  const steps = new Float32Array(stride * height);
  for (let point = 0; point + 3 < outline.length; point += 2) {
    const fromY = (outline[point + 1] ?? 0) * at.scale + at.y;
    const toY = (outline[point + 3] ?? 0) * at.scale + at.y;
    const top = Math.max(0, Math.min(fromY, toY));
    const bottom = Math.min(height, Math.max(fromY, toY));
    if (!(top < bottom)) continue;
    const fromX = (outline[point] ?? 0) * at.scale + at.x;
    const slope = ((outline[point + 2] ?? 0) * at.scale + at.x - fromX) / (toY - fromY);
    for (let row = Math.floor(top); row < bottom; row++) {
      const upper = Math.max(top, row);
      const lower = Math.min(bottom, row + 1);
      const entry = Math.min(width, Math.max(0, fromX + (upper - fromY) * slope));
      const exit = Math.min(width, Math.max(0, fromX + (lower - fromY) * slope));
      const left = Math.min(entry, exit);
      const right = Math.max(entry, exit) + 1e-6;
      const rise = ((toY > fromY ? 1 : -1) * (lower - upper)) / (right - left);
      for (let column = Math.floor(left); column < right; column++) {
        const start = Math.max(left, column);
        const end = Math.min(right, column + 1);
        const beyond = (start + end) / 2 - column;
        const cell = row * stride + column;
        steps[cell] = (steps[cell] ?? 0) + rise * (end - start) * (1 - beyond);
        steps[cell + 1] = (steps[cell + 1] ?? 0) + rise * (end - start) * beyond;
      }
    }
  }
  const cover = new Float32Array(width * height);
  for (let row = 0; row < height; row++)
    for (let column = 0, sum = 0; column < width; column++) {
      sum += steps[row * stride + column] ?? 0;
      cover[row * width + column] = Math.min(1, Math.abs(sum));
    }
  return cover;
}
