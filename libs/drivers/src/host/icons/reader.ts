import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Box } from '@maestrosmith/contracts';
import type { AppAssets, IconPlace, IconReader, SeenIcon } from '@maestrosmith/runtime';
import { LRUCache } from 'lru-cache';
import { decodeScreenshot, pixelsOf } from '../pictures.ts';
import type { Picture } from './figures.ts';
import { readGlyphs } from './fonts.ts';
import { matchIcon } from './match.ts';
import type { Glyph } from './outline.ts';

/** Enough background to surround an icon that fills its control. */
const MARGIN_PX = 3;
const MAX_PIXELS = 300_000;

/** Past the picture's edge, its last pixel goes on. */
function cut(picture: Picture, box: Box): Picture {
  const width = box.width + 2 * MARGIN_PX;
  const height = box.height + 2 * MARGIN_PX;
  const data = new Uint8Array(width * height * 4);
  const within = (value: number, count: number): number => Math.min(Math.max(value - MARGIN_PX, 0), count - 1);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const from = (within(box.y + y, picture.height) * picture.width + within(box.x + x, picture.width)) * 4;
      for (let colour = 0; colour < 3; colour++) data[(y * width + x) * 4 + colour] = picture.data[from + colour] ?? 0;
    }
  return { width, height, data };
}

function iconReader(glyphs: readonly Glyph[], signal: AbortSignal): IconReader {
  // The rows of a list repeat their buttons, and most of a screen outlasts a step.
  const known = new LRUCache<string, { icon?: SeenIcon }>({ max: 500 });

  async function iconAt(picture: Picture, place: IconPlace, screenWidth: number): Promise<SeenIcon | undefined> {
    const pixels = pixelsOf(place.box, picture, screenWidth);
    if (pixels.width * pixels.height === 0 || pixels.width * pixels.height > MAX_PIXELS) return undefined;
    const part = cut(picture, pixels);
    const inPart = { ...place, box: { ...pixels, x: MARGIN_PX, y: MARGIN_PX } };
    const key = createHash('sha256').update(JSON.stringify(inPart)).update(part.data).digest('base64');
    const { icon } = known.get(key) ?? { icon: await matchIcon(part, inPart, glyphs) };
    known.set(key, { icon });
    if (!icon) return undefined;
    const ratio = picture.width / screenWidth;
    const x = (pixels.x + icon.centre.x - MARGIN_PX) / ratio;
    const y = (pixels.y + icon.centre.y - MARGIN_PX) / ratio;
    return { name: icon.name, centre: { x, y } };
  }

  return async (png, places, screenWidth) => {
    const picture = decodeScreenshot(png);
    const icons: (SeenIcon | undefined)[] = [];
    for (const place of places) {
      await setImmediate();
      signal.throwIfAborted();
      icons.push(await iconAt(picture, place, screenWidth));
    }
    return icons;
  };
}

export async function openIconReader(assets: AppAssets, signal: AbortSignal): Promise<IconReader | undefined> {
  const glyphs = await readGlyphs(assets, signal);
  return glyphs.some(({ name }) => name !== undefined) ? iconReader(glyphs, signal) : undefined;
}
