import { createRequire } from 'node:module';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseFonts, readGlyphs } from '../src/host/icons/fonts.ts';
import { openIconReader } from '../src/host/icons/reader.ts';

const { Font, Glyph, Path } = createRequire(import.meta.url)('opentype.js');
const { signal } = new AbortController();

/** Each glyph is a triangle. */
function fontOf(familyName: string, codes: Record<string, number>): Uint8Array {
  const glyphs = Object.entries({ '.notdef': 0, ...codes }).map(([name, unicode], at) => {
    const path = new Path();
    path.moveTo(100, 100);
    path.lineTo(900, 100);
    path.lineTo(100 * at, 900);
    path.close();
    return new Glyph({ name, unicode, advanceWidth: 1000, path });
  });
  const font = new Font({
    familyName,
    styleName: 'Regular',
    unitsPerEm: 1000,
    ascender: 1000,
    descender: 0,
    createdTimestamp: 1,
    glyphs,
  });
  return new Uint8Array(font.toArrayBuffer());
}

function appWith(fonts: Record<string, Uint8Array>, listed = Object.keys(fonts)) {
  const manifest = listed.map((asset) => ({ family: 'Icons', fonts: [{ asset }] }));
  const files: Record<string, Uint8Array | undefined> = {
    ...fonts,
    'FontManifest.json': Buffer.from(JSON.stringify(manifest)),
  };
  const asked: string[] = [];
  return { app: 'app', asked, read: async (name: string) => (asked.push(name), files[name]) };
}

async function namesIn(font: Uint8Array): Promise<(string | undefined)[]> {
  return (await readGlyphs(appWith({ 'icons.otf': font }), signal)).map(({ name }) => name);
}

it('takes the names of icons without their style, and leaves letters out', async () => {
  const font = fontOf('Own', {
    A: 65,
    add_baseline: 0xe000,
    'arrow-left': 0xe001,
    shoppingCart: 0xe002,
    uniE003: 0xe003,
  });
  expect(await namesIn(font)).toEqual(['add', 'arrow_left', 'shopping_cart', undefined]);
});

it("knows Cupertino's icons by their code points, in that font only", async () => {
  const codes = { uniF3CF: 0xf3cf, uniF4C4: 0xf4c4, uniF4D4: 0xf4d4 };
  expect(await namesIn(fontOf('CupertinoIcons', codes))).toEqual(['chevron_back', 'delete', 'airplane']);
  expect(await openIconReader(appWith({ 'icons.otf': fontOf('Other', codes) }), signal)).toBeUndefined();
});

it('reads past a font that is absent or broken, and asks for nothing outside the assets', async () => {
  const fonts = { 'broken.otf': Buffer.from('<!doctype html>'), 'good.otf': fontOf('Own', { star: 0xe000 }) };
  const app = appWith(fonts, ['absent.otf', '../up.otf', '/root.otf', '%2e%2e/up.otf', ...Object.keys(fonts)]);
  expect((await readGlyphs(app, signal)).map(({ name }) => name)).toEqual(['star']);
  expect(app.asked).toEqual(['FontManifest.json', 'absent.otf', 'broken.otf', 'good.otf']);
});

it('gives sound glyphs or none for a damaged font', async () => {
  const whole = fontOf('Own', { add: 0xe000, star: 0xe001, home: 0xe002 });
  const damage = fc.record({
    bytes: fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 6 }),
    cut: fc.option(fc.nat(whole.length), { nil: undefined, freq: 2 }),
  });
  const files = fc.sample(damage, { seed: 13, numRuns: 300 }).map(({ bytes, cut }) => {
    const file = whole.slice();
    for (const [at, value] of bytes) file[at] = value;
    return file.slice(0, cut);
  });

  const read = await parseFonts(files, signal);
  expect(read).toHaveLength(files.length);
  expect(new Set(read.map((glyphs) => glyphs.length > 0))).toEqual(new Set([true, false]));
  for (const { name = 'none', width, height, outline } of read.flat()) {
    expect(name).toMatch(/^\w{1,120}$/);
    expect(Math.min(width, height)).toBeGreaterThan(0);
    expect(outline.some((value) => Math.abs(value) > 4)).toBe(false);
  }
});

it('gives up at its deadline, and stops when cancelled', async () => {
  const fonts = Array.from({ length: 500 }, () => fontOf('Own', { add: 0xe000 }));
  expect((await parseFonts(fonts, signal, 0)).length).toBeLessThan(fonts.length);
  await expect(parseFonts(fonts, AbortSignal.abort(new Error('Cancelled')))).rejects.toThrow('Cancelled');
});
