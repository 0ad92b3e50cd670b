import type { Box } from '@maestrosmith/contracts';
import type { Figure, Picture } from './figures.ts';
import { boundsOf, type Grid } from './grid.ts';

type Colour = [number, number, number];

/** A figure as a shape of one colour, on the grid of its picture. */
export interface Ink {
  /** From 0 for the background to 1 for the full colour. */
  cover: Grid;
  /** 1 where a badge hides the shape. */
  hidden?: Grid;
  /** To a fraction of a pixel. */
  bounds: Box;
  /** How far the colour is from the background, up to 255. */
  contrast: number;
}

/** As a share of the ink's contrast: what is fainter is a ripple or a shadow. */
const FAINT = 0.25;
/** In the same measure, how far a colour may lie from every mix of ink and background. */
const OFF_COLOUR = 0.25;

function dot(a: Colour, b: Colour): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** The background under each pixel of the figure: between the nearest pixels of it in the row, which follows a gradient. */
function differencesOf({ width, data }: Picture, { bounds, isInside }: Figure): Map<number, Colour> {
  const differences = new Map<number, Colour>();
  for (let y = bounds.y; y < bounds.y + bounds.height; y++)
    for (let start = y * width + bounds.x; start < y * width + bounds.x + bounds.width; start++) {
      let end = start;
      while (isInside(end)) end++;
      for (let pixel = start; pixel < end; pixel++) {
        const share = (pixel - start + 1) / (end - start + 1);
        const of = (colour: number): number =>
          (data[pixel * 4 + colour] ?? 0) -
          (data[(start - 1) * 4 + colour] ?? 0) * (1 - share) -
          (data[end * 4 + colour] ?? 0) * share;
        differences.set(pixel, [of(0), of(1), of(2)]);
      }
      start = end;
    }
  return differences;
}

/** Nearly the strongest, so that a stray pixel does not count. */
function strongest(colours: Colour[]): Colour | undefined {
  return colours.sort((a, b) => dot(b, b) - dot(a, a))[Math.floor(colours.length / 40)];
}

/** An edge lies within the outermost pixels, as far out as the fullest of them is covered. */
function exactBounds({ width, height, cells }: Grid): Box | undefined {
  const whole = boundsOf(width, height, (pixel) => (cells[pixel] ?? 0) > FAINT);
  if (!whole) return undefined;
  const gap = (start: number, step: number, count: number): number =>
    1 - Math.max(...Array.from({ length: count }, (_, at) => cells[start + at * step] ?? 0));
  const corner = whole.y * width + whole.x;
  const left = gap(corner, width, whole.height);
  const right = gap(corner + whole.width - 1, width, whole.height);
  const top = gap(corner, 1, whole.width);
  const bottom = gap(corner + (whole.height - 1) * width, 1, whole.width);
  return {
    x: whole.x + left,
    y: whole.y + top,
    width: Math.max(1, whole.width - left - right),
    height: Math.max(1, whole.height - top - bottom),
  };
}

/** A box with round ends, and a pixel more for its soft edge. */
function pillOf({ x, y, width, height }: Box, picture: Picture): Grid {
  const radius = Math.min(width, height) / 2;
  const cells = new Float32Array(picture.width * picture.height).map((_, pixel) => {
    const across = Math.abs((pixel % picture.width) + 0.5 - x - width / 2) - (width / 2 - radius);
    const down = Math.abs(Math.floor(pixel / picture.width) + 0.5 - y - height / 2) - (height / 2 - radius);
    return Math.hypot(Math.max(0, across), Math.max(0, down)) <= radius * 1.1 + 1.5 ? 1 : 0;
  });
  return { width: picture.width, height: picture.height, cells };
}

/** Nothing, if the figure has several colours and the others are not a badge at its upper right. */
export function inkOf(picture: Picture, figure: Figure): Ink | undefined {
  const { width, height } = picture;
  const differences = differencesOf(picture, figure);
  const { bounds: whole } = figure;
  const isLowerLeft = (pixel: number): boolean =>
    ((pixel % width) - whole.x) / whole.width <= (Math.floor(pixel / width) - whole.y) / whole.height;
  const colour = strongest([...differences].flatMap(([pixel, each]) => (isLowerLeft(pixel) ? [each] : [])));
  const strength = colour ? dot(colour, colour) : 0;
  if (!colour || strength === 0) return undefined;

  const cells = new Float32Array(width * height);
  const foreign = new Set<number>();
  for (const [pixel, difference] of differences) {
    const share = Math.min(1.1, Math.max(0, dot(difference, colour) / strength));
    const off = dot(difference, difference) - 2 * share * dot(difference, colour) + share * share * strength;
    if (off > OFF_COLOUR ** 2 * strength) foreign.add(pixel);
    cells[pixel] = Math.min(1, share);
  }
  const badge =
    foreign.size > differences.size / 50 ? boundsOf(width, height, (pixel) => foreign.has(pixel)) : undefined;
  if (badge && isLowerLeft(Math.floor(badge.y + badge.height / 2) * width + Math.floor(badge.x + badge.width / 2)))
    return undefined;
  const hidden = badge && pillOf(badge, picture);
  if (hidden) for (const pixel of differences.keys()) if (hidden.cells[pixel]) cells[pixel] = 0;

  const cover = { width, height, cells };
  const bounds = exactBounds(cover);
  return bounds && { cover, hidden, bounds, contrast: Math.max(...colour.map(Math.abs)) };
}
