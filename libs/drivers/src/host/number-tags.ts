// Draws an outline and a number on each element of a screenshot.
import type { Box } from '@maestrosmith/contracts';
import type { PNG } from 'pngjs';

/** Each digit as 5 rows of 3 dots, one octal digit a row. */
const DIGITS = ['75557', '26227', '71747', '71317', '55711', '74717', '74757', '71122', '75757', '75717'];
/** Dark enough for white digits. Neighbours differ, so that a tag is seen to belong to its outline. */
const COLOURS = [
  [200, 0, 60],
  [0, 90, 210],
  [0, 125, 60],
  [150, 40, 190],
  [190, 90, 0],
];
const WHITE = [255, 255, 255];

function fill({ data, width, height }: PNG, box: Box, colour: number[]): void {
  for (let y = Math.max(0, box.y); y < Math.min(height, box.y + box.height); y++)
    for (let x = Math.max(0, box.x); x < Math.min(width, box.x + box.width); x++)
      data.set([...colour, 255], (y * width + x) * 4);
}

function outline(picture: PNG, box: Box, line: number, colour: number[]): void {
  for (const y of [box.y, box.y + box.height - line]) fill(picture, { ...box, y, height: line }, colour);
  for (const x of [box.x, box.x + box.width - line]) fill(picture, { ...box, x, width: line }, colour);
}

function write(picture: PNG, text: string, { x, y }: Box, dot: number): void {
  for (const [place, digit] of [...text].entries())
    for (const [row, dots] of [...(DIGITS[Number(digit)] ?? '')].entries())
      for (const column of [0, 1, 2].filter((each) => Number(dots) & (4 >> each)))
        fill(
          picture,
          { x: x + (1 + 4 * place + column) * dot, y: y + (1 + row) * dot, width: dot, height: dot },
          WHITE,
        );
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** `boxes` are in pixels, and count from 1. `scale` is the pixels in one unit of the screen. */
export function drawNumberTags(picture: PNG, boxes: Box[], scale: number): void {
  const line = Math.max(1, Math.round(scale), Math.round(picture.width / 1000));
  const dot = 2 * line;
  const colourOf = (at: number): number[] => COLOURS[at % COLOURS.length] ?? WHITE;
  for (const [at, box] of boxes.entries()) outline(picture, box, line, colourOf(at));
  const tags: Box[] = [];
  for (const [at, box] of boxes.entries()) {
    const text = String(at + 1);
    const [width, height] = [(4 * text.length + 1) * dot, 7 * dot];
    // Left of a line of text, or above it, a tag hides none of its letters.
    const isLow = box.height < 2 * height;
    const isBeside = isLow && box.x >= width;
    const x = isBeside ? box.x - width : Math.min(box.x, picture.width - width);
    const tag = { x, y: isLow && !isBeside ? Math.max(0, box.y - height) : box.y, width, height };
    while (tags.some((other) => overlap(other, tag))) tag.x += dot;
    tags.push(tag);
    fill(picture, tag, colourOf(at));
    write(picture, text, tag, dot);
  }
}
