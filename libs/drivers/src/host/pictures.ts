import type { Box } from '@maestrosmith/contracts';
import { type Pictures, StepFailure } from '@maestrosmith/runtime';
import { PNG } from 'pngjs';
import { drawNumberTags } from './number-tags.ts';

/** Maestro's: a tenth of the distance from black to white, squared. */
const TOLERANCE = 0.1 ** 2 * 3 * 255 ** 2;
const MAX_PIXELS = 40_000_000;
/** Claude scales a longer side down to this. */
const MAX_NUMBERED_SIDE = 1568;
const HEADER = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
const RED = Buffer.from([230, 0, 60, 255]);
const GREY = Buffer.from([64, 64, 64, 255]);

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Read without decoding, as a small file can unpack to gigabytes. */
function sizeOf(bytes: Uint8Array): string | undefined {
  const file = bufferOf(bytes);
  if (file.length < 24 || !file.subarray(0, HEADER.length).equals(HEADER)) return undefined;
  const [width, height] = [file.readUInt32BE(16), file.readUInt32BE(20)];
  return width * height <= MAX_PIXELS ? `${width}x${height}` : undefined;
}

function decode(bytes: Uint8Array): PNG | undefined {
  try {
    return sizeOf(bytes) ? PNG.sync.read(bufferOf(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

export function decodeScreenshot(bytes: Uint8Array): PNG {
  const picture = decode(bytes);
  if (picture) return picture;
  throw new StepFailure('device', 'The screenshot is not a readable PNG. Check that the app allows screenshots.');
}

/** One fixed filter is several times quicker than trying all five on each row. */
function encode(picture: PNG): Uint8Array {
  return PNG.sync.write(picture, { filterType: 2, deflateLevel: 6, deflateStrategy: 0 });
}

/** The pixels that a box touches. */
export function pixelsOf(box: Box, picture: Pick<PNG, 'width' | 'height'>, screenWidth: number): Box {
  const scale = screenWidth > 0 ? picture.width / screenWidth : 1;
  const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);
  const x = clamp(Math.floor(box.x * scale), picture.width);
  const y = clamp(Math.floor(box.y * scale), picture.height);
  const width = clamp(Math.ceil((box.x + box.width) * scale) - x, picture.width - x);
  return { x, y, width, height: clamp(Math.ceil((box.y + box.height) * scale) - y, picture.height - y) };
}

function crop(png: Uint8Array, box: Box, screenWidth: number): Uint8Array {
  const picture = decodeScreenshot(png);
  const { x, y, width, height } = pixelsOf(box, picture, screenWidth);
  if (width === 0 || height === 0)
    throw new StepFailure('assertion', 'The element in cropOn has no area on the screen. Scroll to it first.');
  const part = new PNG({ width, height });
  PNG.bitblt(picture, part, x, y, width, height, 0, 0);
  return encode(part);
}

function blankOut(png: Uint8Array, boxes: Box[], screenWidth: number): Uint8Array {
  if (boxes.length === 0) return png;
  const picture = decodeScreenshot(png);
  for (const { x, y, width, height } of boxes.map((box) => pixelsOf(box, picture, screenWidth)))
    for (let row = y; row < y + height; row++) {
      const start = (row * picture.width + x) * 4;
      picture.data.fill(GREY, start, start + width * 4);
    }
  return encode(picture);
}

/** A phone's screenshot can pass the 5 MB that a model takes. Each new pixel is the mean of those that it stands for. */
function shrunk(picture: PNG): PNG {
  const factor = Math.ceil(Math.max(picture.width, picture.height) / MAX_NUMBERED_SIDE);
  if (factor === 1) return picture;
  const small = new PNG({ width: Math.floor(picture.width / factor), height: Math.floor(picture.height / factor) });
  for (let at = 0; at < small.data.length; at++) {
    const [x, y] = [(at >> 2) % small.width, Math.floor((at >> 2) / small.width)];
    let sum = 0;
    for (let row = y * factor; row < (y + 1) * factor; row++)
      for (let column = x * factor; column < (x + 1) * factor; column++)
        sum += picture.data[(row * picture.width + column) * 4 + (at % 4)] ?? 0;
    small.data[at] = sum / factor ** 2;
  }
  return small;
}

function numberBoxes(png: Uint8Array, boxes: Box[], screenWidth: number): Uint8Array {
  const picture = shrunk(decodeScreenshot(png));
  const inPixels = boxes.map((box) => pixelsOf(box, picture, screenWidth));
  drawNumberTags(picture, inPixels, picture.width / (screenWidth || picture.width));
  return encode(picture);
}

function compare(expected: Uint8Array, actual: Uint8Array): ReturnType<Pictures['compare']> {
  const [wanted, found] = [sizeOf(expected), sizeOf(actual)];
  if (wanted && found && wanted !== found)
    return {
      mismatch: `The reference is ${wanted} and the screenshot is ${found}. Use the same screen size, or cropOn.`,
    };
  const reference = decode(expected)?.data;
  if (!reference) return { mismatch: 'The reference is not a readable PNG. Make it again with takeScreenshot.' };

  const picture = decodeScreenshot(actual);
  const { data } = picture;
  let differing = 0;
  for (let at = 0; at < data.length; at += 4) {
    let distance = 0;
    for (let channel = at; channel < at + 3; channel++) {
      const value = data[channel] ?? 0;
      distance += (value - (reference[channel] ?? 0)) ** 2;
      // What agrees is faded, so that the rest stands out.
      data[channel] = 192 + (value >> 2);
    }
    if (distance <= TOLERANCE) continue;
    differing++;
    data.set(RED, at);
  }
  return { percentage: 100 - (differing / (data.length / 4)) * 100, diff: encode(picture) };
}

export const pngPictures: Pictures = { crop, blankOut, numberBoxes, compare };
