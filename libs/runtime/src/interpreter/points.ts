import type { Box, Point, Screen } from '@maestrosmith/contracts';
import { StepFailure } from '../failure.ts';

export function wholeOf({ width, height }: Screen): Box {
  return { x: 0, y: 0, width, height };
}

/** A place in a box, as shares of its sides. The far edges lie just outside it. */
export function shareOf({ x, y, width, height }: Box, across: number, down: number): Point {
  return {
    x: x + Math.min(Math.round(width * across), width - 1),
    y: y + Math.min(Math.round(height * down), height - 1),
  };
}

/** Reads "x,y" or "x%,y%" as a place in a box. */
export function pointIn(box: Box, written: string): Point {
  const relative = written.includes('%');
  const [x, y] = written.split(',').map((part) => (/^\s*[-+]?\d+\s*%?\s*$/.test(part) ? parseInt(part, 10) : NaN));
  if (x === undefined || y === undefined || Number.isNaN(x + y))
    throw new StepFailure(
      'invalid_flow',
      `"${written}" is not a point. Write whole numbers, as "100,400" or "50%,80%".`,
    );
  const [width, height] = relative ? [100, 100] : [box.width, box.height];
  if (x < 0 || y < 0 || x > width || y > height)
    throw new StepFailure(
      'assertion',
      `The point "${written}" lies outside ${relative ? '0% to 100%' : `${width}x${height}`}.`,
    );
  return relative ? shareOf(box, x / 100, y / 100) : { x: box.x + x, y: box.y + y };
}
