import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type AppAssets, type IconReader, openLiveApp } from '@maestrosmith/runtime';
import { StandInAdb } from '@maestrosmith/testing/adb';
import { dartSdk } from '@maestrosmith/testing/devtools';
import { ICON_STYLES, iconPage, type PaintedButton } from '@maestrosmith/testing/icon-page';
import { APP_ID } from '@maestrosmith/testing/phone-app';
import { dumpWidgets } from '@maestrosmith/testing/uiautomator';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { openAdbDriver } from '../src/android/driver.ts';
import { nodeHost } from '../src/host/host.ts';
import { openIconReader } from '../src/host/icons/reader.ts';
import { launchChromium } from '../src/web/chromium.ts';
import { noBrowser } from './run-flow.ts';

const sdk = dartSdk();
const { signal } = new AbortController();
/** Pairs that differ in little, by their code points. */
const MATERIAL = {
  add: 0xe047,
  remove: 0xe516,
  add_circle: 0xe04f,
  remove_circle: 0xe517,
  shopping_cart: 0xe59c,
  add_shopping_cart: 0xe05a,
  visibility: 0xe6bd,
  visibility_off: 0xe6be,
  delete: 0xe1b9,
  edit: 0xe21a,
};
const PHONE_RATIO = 2.625;

describe.skipIf(!sdk || noBrowser)("with the whole of Flutter's icon font", () => {
  const folder = path.join(sdk ?? '', 'bin/resources/devtools/assets');
  const assets: AppAssets = { app: 'devtools', read: async (name) => readFileSync(path.join(folder, name)) };
  const buttons = Object.values(MATERIAL).map((code) => ({ html: `&#${code};` }));
  let browser: Browser;
  let reader: IconReader | undefined;

  beforeAll(async () => {
    browser = await launchChromium({ env: process.env, allowed: 'any' });
    reader = await openIconReader(assets, signal);
  }, 60_000);
  afterAll(() => browser.close());

  async function paint(painted: PaintedButton[], ratio = 1, font = 'MaterialIcons-Regular.otf') {
    const { html, viewport, ...layout } = iconPage(path.join(folder, 'fonts', font), painted, ratio);
    const page = await browser.newPage({ viewport });
    onTestFinished(() => page.close());
    await page.setContent(html);
    await page.evaluate('document.fonts.ready');
    return { ...layout, viewport, png: await page.screenshot() };
  }

  async function namesOf(...what: Parameters<typeof paint>): Promise<(string | undefined)[] | undefined> {
    const { png, boxes, width } = await paint(...what);
    const seen = await reader?.(
      png,
      boxes.map((box) => ({ box })),
      width,
    );
    return seen?.map((icon) => icon?.name);
  }

  it('names the icons of buttons in every style', async () => {
    const styles = Object.entries(ICON_STYLES);
    const names = await namesOf(styles.flatMap(([, style]) => buttons.map((button) => ({ ...style, ...button }))));
    const found = styles.map(([style]) => [style, names?.splice(0, buttons.length)]);
    expect(found).toEqual(styles.map(([style]) => [style, Object.keys(MATERIAL)]));
  }, 90_000);

  it("names them at a phone's density", async () => {
    expect(await namesOf(buttons, PHONE_RATIO)).toEqual(Object.keys(MATERIAL));
  });

  it('names those of the other fonts in the manifest', async () => {
    const octicons = [0xf113, 0xf133, 0xf1a4].map((code) => ({ html: `&#${code};` }));
    expect(await namesOf(octicons, 1, 'Octicons.ttf')).toEqual(['calendar', 'eye', 'trashcan']);
  });

  it('names no letter, photo, empty shape, pair of icons or icon that is cut off', async () => {
    const letters = [...'ABDFHOPSeou2', 'OK', 'SC'].flatMap((html) =>
      ['font: 14px sans-serif', 'font: 20px sans-serif; color: white; background: teal; border-radius: 50%'].map(
        (css) => ({ html, css }),
      ),
    );
    const shape = (css: string): PaintedButton => ({ html: `<i style="width: 20px; height: 20px; ${css}"></i>` });
    const photo = `<svg width="28" height="28"><filter id="f"><feTurbulence baseFrequency="0.15"/></filter><rect width="28" height="28" filter="url(#f)"/></svg>`;
    const others = [
      { html: '' },
      { html: photo },
      shape('background: teal'),
      shape('background: teal; border-radius: 50%'),
      shape('box-shadow: inset 0 0 0 2px; border-radius: 2px'),
      { html: `&#${MATERIAL.add};&#${MATERIAL.delete};`, side: 56 },
      { html: `&#${MATERIAL.add};`, css: 'clip-path: inset(0 0 19px)' },
    ];
    const all = [...letters, ...others];
    expect(await namesOf(all)).toEqual(all.map(() => undefined));
  });

  it("reads an Android app's fonts from its APK, once", async () => {
    const { png, boxes, viewport } = await paint(buttons.slice(0, 2), 2);
    const adb = await StandInAdb.start();
    const inPixels = boxes.map(({ x, y, width, height }) => ({
      x: x * 2,
      y: y * 2,
      width: width * 2,
      height: height * 2,
    }));
    adb.device.size = { width: viewport.width, height: 2000 };
    adb.device.dump = dumpWidgets(
      inPixels.map((box) => ({ kind: 'button', box })),
      0,
    );
    adb.device.intercept = ([program, , apk, file = '']) => {
      if (program === 'screencap') return { out: png };
      if (program !== 'unzip' || apk !== '/data/app/base.apk') return undefined;
      return { out: readFileSync(file.replace(/^assets\/flutter_assets/, folder)) };
    };
    const setup = { env: adb.env, allowed: 'any' } as const;
    const app = openLiveApp({
      appId: APP_ID,
      options: { env: {}, lostTaps: 'report' },
      secrets: [],
      driver: await openAdbDriver(setup, adb.serial, signal),
      host: nodeHost(setup),
      output: { emit() {}, async saveArtifact() {} },
      signal,
    });
    onTestFinished(() => app.close());

    await app.perform('');
    const { screen } = await app.perform('- hideKeyboard');
    expect(screen.nodes.flatMap(({ icon }) => icon ?? [])).toEqual(['add', 'remove']);
    expect(adb.device.commands.flat().filter((word) => word.endsWith('.otf'))).toHaveLength(1);
  });
});
