import type { Box } from '@maestrosmith/contracts';
import { boundsOf, flood } from './grid.ts';

/** Red, green, blue and alpha for each pixel, row by row. */
export interface Picture {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Everything that is drawn on one even stretch of background. */
export interface Figure {
  /** For each pixel of the picture, whether it is of the figure, and whether it is of its background. */
  isInside(pixel: number): boolean;
  isGround(pixel: number): boolean;
  bounds: Box;
  /** The background's own bounds: the whole picture, or a button's disc or the inside of its ring. */
  ground: Box;
}

/** A disc, the page around it, a ring, a badge: no button has more backgrounds worth a look. */
const MOST_GROUNDS = 4;
const LEAST_GROUND_PIXELS = 24;

/** For each pixel, the largest difference to a neighbour in any colour. */
function stepsOf({ width, height, data }: Picture): Uint8Array {
  const steps = new Uint8Array(width * height);
  const compare = (a: number, b: number): void => {
    let step = 0;
    for (let colour = 0; colour < 3; colour++)
      step = Math.max(step, Math.abs((data[a * 4 + colour] ?? 0) - (data[b * 4 + colour] ?? 0)));
    steps[a] = Math.max(steps[a] ?? 0, step);
    steps[b] = Math.max(steps[b] ?? 0, step);
  };
  for (let pixel = 0; pixel < steps.length; pixel++) {
    if (pixel % width > 0) compare(pixel, pixel - 1);
    if (pixel >= width) compare(pixel, pixel - width);
  }
  return steps;
}

function rimOf({ width, height }: Picture): number[] {
  const rim: number[] = [];
  for (let x = 0; x < width; x++) rim.push(x, (height - 1) * width + x);
  for (let y = 0; y < height; y++) rim.push(y * width, y * width + width - 1);
  return rim;
}

/**
 * The figures of a picture, the largest first. A background is a stretch with no step of colour above `evenness`, so a
 * gradient or a shadow is one, and its figure is all that it surrounds.
 */
export function figuresIn(picture: Picture, evenness: number): Figure[] {
  const { width, height } = picture;
  const steps = stepsOf(picture);
  const isEven = (pixel: number): boolean => (steps[pixel] ?? 0) <= evenness;
  const marks = new Int32Array(steps.length);
  const grounds: { mark: number; size: number }[] = [];
  for (let pixel = 0; pixel < marks.length; pixel++)
    if (marks[pixel] === 0 && isEven(pixel))
      grounds.push({ mark: pixel + 1, size: flood(marks, width, [pixel], pixel + 1, isEven) });

  const rim = rimOf(picture);
  return grounds
    .filter(({ size }) => size >= LEAST_GROUND_PIXELS)
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_GROUNDS)
    .flatMap(({ mark }): Figure[] => {
      const isGround = (pixel: number): boolean => marks[pixel] === mark;
      const outside = new Int32Array(marks.length);
      flood(outside, width, rim, 1, (pixel) => !isGround(pixel));
      const isInside = (pixel: number): boolean => outside[pixel] === 0 && !isGround(pixel);
      const bounds = boundsOf(width, height, isInside);
      const ground = boundsOf(width, height, isGround);
      return bounds && ground ? [{ isInside, isGround, bounds, ground }] : [];
    })
    .sort((a, b) => b.bounds.width * b.bounds.height - a.bounds.width * a.bounds.height);
}
