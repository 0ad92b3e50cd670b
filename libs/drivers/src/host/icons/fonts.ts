import { createHash } from 'node:crypto';
import { on } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { AppAssets } from '@maestrosmith/runtime';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { cupertinoNames } from './cupertino-names.ts';
import { FONT_THREAD_SOURCE, type FontThreadData } from './font-thread.ts';
import { type Glyph, SKETCH } from './outline.ts';

const MEGABYTE = 1024 * 1024;
const LIMITS = {
  manifestBytes: MEGABYTE,
  fontBytes: 12 * MEGABYTE,
  allBytes: 32 * MEGABYTE,
  fonts: 24,
  heapMb: 384,
  ms: 30_000,
};
/** A family with more files is a typeface in its weights. */
const MOST_FILES_OF_ICONS = 2;

const manifestSchema = z.array(z.object({ family: z.string(), fonts: z.array(z.object({ asset: z.string() })) }));

/** By the file's hash: each case of a suite opens the same app again. */
const parsed = new LRUCache<string, Glyph[]>({ maxSize: 40_000, sizeCalculation: (glyphs) => glyphs.length + 100 });

function isInsideAssets(asset: string): boolean {
  return !/^\/|[:?#\\*[\0]|%(?:2e|2f|5c)|(?:^|\/)\.\.(?:\/|$)/i.test(asset) && !/[\t\n\r]|^\s/.test(asset);
}

/** Those that call themselves icons come first, so that a limit leaves out typefaces. */
function fontsListedIn(manifest: Uint8Array | undefined): string[] {
  let families: z.infer<typeof manifestSchema>;
  try {
    families = manifestSchema.parse(JSON.parse(new TextDecoder().decode(manifest)));
  } catch {
    return [];
  }
  const rank = (family: string): number => (/icon|symbol|awesome/i.test(family) ? 0 : 1);
  const assets = families
    .filter(({ family, fonts }) => rank(family) === 0 || fonts.length <= MOST_FILES_OF_ICONS)
    .sort((a, b) => rank(a.family) - rank(b.family))
    .flatMap(({ fonts }) => fonts.map(({ asset }) => asset));
  return [...new Set(assets)].filter(isInsideAssets).slice(0, LIMITS.fonts);
}

/** In a thread with a deadline, as a font is a program, and a whole one takes a second. Gives what was read by then. */
export async function parseFonts(fonts: Uint8Array[], signal: AbortSignal, limitMs = LIMITS.ms): Promise<Glyph[][]> {
  if (fonts.length === 0) return [];
  const libraryPath = createRequire(import.meta.url).resolve('opentype.js');
  const knownNames = new Map([['CupertinoIcons', cupertinoNames()]]);
  const thread = new Worker(FONT_THREAD_SOURCE, {
    eval: true,
    execArgv: [],
    env: {},
    // The library prints its complaints.
    stdout: true,
    stderr: true,
    workerData: { libraryPath, fonts, sketchSide: SKETCH, knownNames } satisfies FontThreadData,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.heapMb },
  });
  // An error while it is being ended would have no listener, and end the process.
  thread.on('error', () => {});
  const deadline = setTimeout(() => void thread.terminate(), limitMs);
  const read: Glyph[][] = [];
  try {
    for await (const [glyphs] of on(thread, 'message', { signal, close: ['exit'] }))
      if (read.push(glyphs as Glyph[]) === fonts.length) break;
  } catch {
    signal.throwIfAborted();
  } finally {
    clearTimeout(deadline);
    await thread.terminate();
  }
  return read;
}

/** The icons of all the fonts that a Flutter app lists. A font that is too large or broken has none. */
export async function readGlyphs(assets: AppAssets, signal: AbortSignal): Promise<Glyph[]> {
  const glyphs: Glyph[][] = [];
  const unread = new Map<string, Uint8Array>();
  let bytesLeft = LIMITS.allBytes;
  for (const asset of fontsListedIn(await assets.read('FontManifest.json', LIMITS.manifestBytes))) {
    const file = await assets.read(asset, Math.min(bytesLeft, LIMITS.fontBytes));
    if (!file) continue;
    bytesLeft -= file.length;
    const hash = createHash('sha256').update(file).digest('hex');
    const known = parsed.get(hash);
    if (known) glyphs.push(known);
    else unread.set(hash, file);
  }
  const read = await parseFonts([...unread.values()], signal);
  // The font that the thread ended on is kept as empty, so that it is waited for only once.
  for (const [at, hash] of [...unread.keys()].slice(0, read.length + 1).entries()) parsed.set(hash, read[at] ?? []);
  return [...glyphs, ...read].flat();
}
