import type * as Threads from 'node:worker_threads';
import { NAME_HELPER } from '../sandbox/guest.ts';
import { fillOutline, type Glyph } from './outline.ts';

export interface FontThreadData {
  libraryPath: string;
  fonts: Uint8Array[];
  sketchSide: number;
  /** For fonts that have no names of their own: by the font's family, and then by code point. */
  knownNames: Map<string, Map<number, string>>;
}

/** What is used of opentype.js, which comes with no types. */
interface OpenType {
  parse(file: ArrayBufferLike, options: { lowMemory: boolean }): Font;
}

interface Font {
  numGlyphs: number;
  unitsPerEm: number;
  ascender: number;
  descender: number;
  getEnglishName(name: 'fontFamily'): string | undefined;
  glyphs: { get(index: number): FontGlyph };
}

interface FontGlyph {
  name?: string;
  unicodes: number[];
  advanceWidth: number;
  path: { commands: { type: string; x: number; y: number; x1?: number; y1?: number; x2?: number; y2?: number }[] };
}

/** Runs in a thread, from its source text, so it uses nothing from outside itself. Posts each font's glyphs in turn. */
function threadMain(load: (name: string) => unknown, fill: typeof fillOutline): void {
  const CURVE_STEPS = 5;
  const MAX_GLYPHS = 20_000;
  const MAX_COMMANDS = 2000;
  const { parentPort, workerData } = load('node:worker_threads') as typeof Threads;
  const { libraryPath, fonts, sketchSide, knownNames } = workerData as FontThreadData;
  const library = load(libraryPath) as OpenType;

  /** Icon fonts keep to Unicode's private ranges, and letters never do. */
  const isPrivate = (code: number): boolean => (code >= 0xe000 && code <= 0xf8ff) || code >= 0xf_0000;

  function nameOf({ name = '' }: FontGlyph): string | undefined {
    if (
      !/^[\w-]{1,60}$/.test(name) ||
      /^(?:uni[\da-f]{4,}|u[\da-f]{4,6}|(?:glyph|gid|cid|g|icon)?[_-]?\d+)$/i.test(name)
    )
      return undefined;
    const words = name.replace(/([a-z])([A-Z])/g, '$1_$2').replaceAll('-', '_');
    return words.toLowerCase().replace(/^_|_(?:baseline|outlined|rounded|sharp)$/g, '') || undefined;
  }

  function polygonsOf({ path }: FontGlyph): [number, number][][] {
    const polygons: [number, number][][] = [];
    for (const { type, x, y, x1, y1 = 0, x2, y2 } of path.commands) {
      if (type === 'M') polygons.push([]);
      const points = polygons.at(-1);
      if (type === 'Z' || !points) continue;
      const [x0, y0] = points.at(-1) ?? [x, y];
      for (let step = 1; x1 !== undefined && step < CURVE_STEPS; step++) {
        const t = step / CURVE_STEPS;
        const s = 1 - t;
        const along = (from: number, first: number, second: number | undefined, to: number): number =>
          second === undefined
            ? s * s * from + 2 * s * t * first + t * t * to
            : s * s * s * from + 3 * s * t * (s * first + t * second) + t * t * t * to;
        points.push([along(x0, x1, x2, x), along(y0, y1, y2, y)]);
      }
      points.push([x, y]);
    }
    return polygons.filter((points) => points.length > 2);
  }

  function glyphOf(
    source: FontGlyph,
    { unitsPerEm: em, ascender, descender }: Font,
    known?: Map<number, string>,
  ): Glyph | undefined {
    if (!source.unicodes.some(isPrivate) || source.path.commands.length > MAX_COMMANDS) return undefined;
    const polygons = polygonsOf(source);
    const xs = polygons.flatMap((points) => points.map(([x]) => x));
    const ys = polygons.flatMap((points) => points.map(([, y]) => y));
    const width = (Math.max(...xs) - Math.min(...xs)) / em;
    const height = (Math.max(...ys) - Math.min(...ys)) / em;
    if (!(width > 0 && height > 0 && width + height < 8)) return undefined;
    const centreX = Math.min(...xs) / em + width / 2;
    const centreY = Math.min(...ys) / em + height / 2;
    const numbers: number[] = [];
    for (const points of polygons) {
      for (const [x, y] of [...points, ...points.slice(0, 1)]) numbers.push(x / em - centreX, centreY - y / em);
      numbers.push(NaN, NaN);
    }
    const outline = Float32Array.from(numbers);
    const [plainest] = source.unicodes.flatMap((code) => known?.get(code) ?? []).sort((a, b) => a.length - b.length);
    const middle = sketchSide / 2;
    const cover = fill(
      outline,
      { x: middle, y: middle, scale: sketchSide / Math.max(width, height) },
      sketchSide,
      sketchSide,
    );
    const cell = {
      x: -centreX,
      y: centreY - (ascender + descender) / 2 / em - 0.5,
      width: source.advanceWidth / em,
      height: 1,
    };
    const name = nameOf(source) ?? plainest;
    return { name, outline, width, height, cell, sketch: new Uint8Array(cover.map((share) => share * 255)) };
  }

  function glyphsOf(file: Uint8Array): Glyph[] {
    try {
      const font = library.parse(new Uint8Array(file).buffer, { lowMemory: true });
      const known = knownNames.get(font.getEnglishName('fontFamily') ?? '');
      // The first glyph is the box that stands for a missing one.
      const count = Math.min(font.numGlyphs, MAX_GLYPHS) - 1;
      return Array.from({ length: count }, (_, index) => glyphOf(font.glyphs.get(index + 1), font, known) ?? []).flat();
    } catch {
      return [];
    }
  }

  for (const file of fonts) parentPort?.postMessage(glyphsOf(file));
}

/** As text, the thread needs no file of its own, in the checkout or in the bundle. */
export const FONT_THREAD_SOURCE = `${NAME_HELPER} (${threadMain})(require, ${fillOutline});`;
