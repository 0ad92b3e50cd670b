import type { Box } from '@maestrosmith/contracts';

/** One number for each cell, row by row. */
export interface Grid {
  width: number;
  height: number;
  cells: Float32Array;
}

/** The smallest box around the cells that pass a test. */
export function boundsOf(width: number, height: number, test: (cell: number) => boolean): Box | undefined {
  let left = width;
  let right = -1;
  let top = height;
  let bottom = -1;
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      if (!test(y * width + x)) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  return right < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** A part of a grid on another grid, each cell the mean of what it covers. Beyond the edge is 0. */
export function resample({ width, height, cells }: Grid, part: Box, columns: number, rows: number): Grid {
  const across = part.width / columns;
  const down = part.height / rows;
  const means = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) {
      const left = part.x + column * across;
      const top = part.y + row * down;
      let sum = 0;
      for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, top + down); y++)
        for (let x = Math.max(0, Math.floor(left)); x < Math.min(width, left + across); x++) {
          const area =
            (Math.min(x + 1, left + across) - Math.max(x, left)) * (Math.min(y + 1, top + down) - Math.max(y, top));
          sum += area * (cells[y * width + x] ?? 0);
        }
      means[row * columns + column] = sum / (across * down);
    }
  return { width: columns, height: rows, cells: means };
}

/** Mixes each cell with its neighbours, in place. */
export function soften({ width, height, cells }: Grid): void {
  const along = (start: number, step: number, count: number): void => {
    for (let done = 0, at = start, before = 0; done < count; done++, at += step) {
      const own = cells[at] ?? 0;
      cells[at] = (before + 2 * own + (done + 1 < count ? (cells[at + step] ?? 0) : 0)) / 4;
      before = own;
    }
  };
  for (let y = 0; y < height; y++) along(y * width, 1, width);
  for (let x = 0; x < width; x++) along(x, width, height);
}

/** Gives `mark` to the unmarked cells that can be reached from some cells through open ones, and counts them. */
export function flood(
  marks: Int32Array,
  width: number,
  from: number[],
  mark: number,
  isOpen: (cell: number) => boolean,
): number {
  const waiting: number[] = [];
  let count = 0;
  const reach = (cell: number): void => {
    if (marks[cell] !== 0 || !isOpen(cell)) return;
    marks[cell] = mark;
    waiting.push(cell);
    count++;
  };
  for (const cell of from) reach(cell);
  for (let cell = waiting.pop(); cell !== undefined; cell = waiting.pop()) {
    if (cell % width > 0) reach(cell - 1);
    if (cell % width < width - 1) reach(cell + 1);
    if (cell >= width) reach(cell - width);
    if (cell + width < marks.length) reach(cell + width);
  }
  return count;
}
