import { setImmediate } from 'node:timers/promises';
import type { Box } from '@maestrosmith/contracts';
import { type Grid, resample, soften } from './grid.ts';
import type { Ink } from './ink.ts';
import { fillOutline, type Glyph, type Placing, SKETCH } from './outline.ts';

/** A glyph, laid over a shape as well as it goes. */
export interface Fit {
  glyph: Glyph;
  /** In the picture's pixels. */
  at: Placing;
  /** The squares of the differences, for each cell of the shape's outline. */
  error: number;
  /** The largest difference in any one place, from 0 to 1. It tells `add_circle` from `remove_circle`. */
  worst: number;
  /** The share of the glyph that lies under a badge. */
  hidden: number;
}

/** A larger shape is scaled down to this many cells a side. */
const LARGEST_SIDE = 32;
const SHORTLIST = 60;
const FINALISTS = 16;
/** In cells. */
const NUDGES = [0.5, 0.25, 0.12];
const LEAST_STROKE = 0.6;

interface Target {
  cover: Grid;
  hidden?: Float32Array;
  /** The part of the picture that it shows, and its pixels for each cell. */
  part: Box;
  zoom: number;
  edge: number;
}

function squareAround({ x, y, width, height }: Box): Box {
  const side = Math.max(width, height);
  return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side };
}

function roughlyAlike(ink: Ink, bounds: Box, glyphs: readonly Glyph[]): { glyph: Glyph; distance: number }[] {
  const square = squareAround(bounds);
  const sketch = resample(ink.cover, square, SKETCH, SKETCH).cells.map((share) => share * 255);
  const hidden = ink.hidden && resample(ink.hidden, square, SKETCH, SKETCH).cells;
  const seen = [...sketch.keys()].filter((cell) => (hidden?.[cell] ?? 0) < 0.3);
  const nearest: { glyph: Glyph; distance: number }[] = [];
  let limit = Infinity;
  for (const glyph of glyphs) {
    let distance = 0;
    for (let at = 0; at < seen.length && distance < limit; at++) {
      const cell = seen[at] ?? 0;
      distance += ((sketch[cell] ?? 0) - (glyph.sketch[cell] ?? 0)) ** 2;
    }
    if (distance >= limit || nearest.push({ glyph, distance }) < 2 * SHORTLIST) continue;
    nearest.sort((a, b) => a.distance - b.distance).length = SHORTLIST;
    limit = nearest.at(-1)?.distance ?? limit;
  }
  return nearest.sort((a, b) => a.distance - b.distance).slice(0, SHORTLIST);
}

function targetOf({ cover: whole, hidden, bounds }: Ink): Target {
  const side = Math.max(bounds.width, bounds.height);
  const zoom = Math.max(1, side / LARGEST_SIDE);
  const margin = Math.ceil((hidden ? side * 0.4 : 0) / zoom) + 3;
  const columns = Math.ceil(bounds.width / zoom) + 2 * margin + 1;
  const rows = Math.ceil(bounds.height / zoom) + 2 * margin + 1;
  const part = {
    x: Math.floor(bounds.x) - margin * zoom,
    y: Math.floor(bounds.y) - margin * zoom,
    width: columns * zoom,
    height: rows * zoom,
  };
  const cover = resample(whole, part, columns, rows);
  let edge = 0;
  for (const [cell, share] of cover.cells.entries())
    edge += Math.hypot(share - (cover.cells[cell + 1] ?? 0), share - (cover.cells[cell + columns] ?? 0));
  return { cover, hidden: hidden && resample(hidden, part, columns, rows).cells, part, zoom, edge };
}

function lay(glyph: Glyph, at: Placing, { cover, hidden, part, zoom, edge }: Target): Fit {
  const { width, height } = cover;
  const onGrid = { x: (at.x - part.x) / zoom, y: (at.y - part.y) / zoom, scale: at.scale / zoom };
  const cells = fillOutline(glyph.outline, onGrid, width, height);
  // The ink's strongest pixel counts as full, which a thin stroke never is.
  let strongest = LEAST_STROKE;
  for (let cell = 0; cell < cells.length; cell++) strongest = Math.max(strongest, cells[cell] ?? 0);
  let all = 0;
  let covered = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const share = (cells[cell] ?? 0) / strongest;
    const isHidden = (hidden?.[cell] ?? 0) > 0;
    all += share;
    if (isHidden) covered += share;
    cells[cell] = isHidden ? 0 : share - (cover.cells[cell] ?? 0);
  }
  // Engines move an edge by a part of a pixel, to make it sharp.
  soften({ width, height, cells });
  let error = 0;
  let worst = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    const difference = Math.abs(cells[cell] ?? 0);
    error += difference * difference;
    if (difference > worst) worst = difference;
  }
  return { glyph, at, error: error / edge, worst, hidden: covered / all };
}

function refine(first: Fit, target: Target): Fit {
  const { glyph } = first;
  const reach = Math.max(glyph.width, glyph.height) / 2;
  let best = first;
  for (const nudge of NUDGES.map((cells) => cells * target.zoom))
    for (let round = 0, before: Fit | undefined; round < 3 && before !== best; round++) {
      before = best;
      for (const [key, step] of [
        ['x', nudge],
        ['y', nudge],
        ['scale', nudge / reach],
      ] as const) {
        const from = best.at;
        for (const moved of [from[key] + step, from[key] - step]) {
          const next = lay(glyph, { ...from, [key]: moved }, target);
          if (next.error >= best.error) continue;
          best = next;
          break;
        }
      }
    }
  return best;
}

/** Where the shape may lie. A badge can hide its top and its right side. */
function extentsOf({ bounds, hidden }: Ink): Box[] {
  if (!hidden) return [bounds];
  const side = Math.max(bounds.width, bounds.height);
  const more = [0, 0.1, 0.2, 0.3].map((share) => share * side);
  return more.flatMap((right) =>
    more.map((up) => ({ x: bounds.x, y: bounds.y - up, width: bounds.width + right, height: bounds.height + up })),
  );
}

/** Lets the event loop turn before each piece, as all of them together can take a tenth of a second. */
async function inTurns<Item, Result>(items: Item[], work: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    await setImmediate();
    results.push(work(item));
  }
  return results;
}

/** The glyphs that are most like a shape, the best first. */
export async function bestFits(ink: Ink, glyphs: readonly Glyph[]): Promise<Fit[]> {
  const target = targetOf(ink);
  const alike = await inTurns(extentsOf(ink), (bounds) =>
    roughlyAlike(ink, bounds, glyphs).map((near) => ({ ...near, bounds })),
  );
  const rough = alike.flat().sort((a, b) => a.distance - b.distance);
  const first = new Map<Glyph, Fit>();
  for (const { glyph, bounds } of rough) {
    if (first.size === SHORTLIST) break;
    if (first.has(glyph)) continue;
    const scale = Math.max(bounds.width, bounds.height) / Math.max(glyph.width, glyph.height);
    first.set(glyph, lay(glyph, { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2, scale }, target));
  }
  const byError = (a: Fit, b: Fit): number => a.error - b.error;
  const ranked = [...first.values()].sort(byError);
  const hopeless = 4 * (ranked[0]?.error ?? 0) + 0.03;
  const finalists = ranked
    .filter(({ error }, at) => at < FINALISTS || error <= 1.5 * (ranked[0]?.error ?? 0))
    .filter(({ error }) => error < hopeless);
  return (await inTurns(finalists, (fit) => refine(fit, target))).sort(byError);
}
