import { readFileSync } from 'node:fs';
import path from 'node:path';
import { dartSdk } from '@maestrosmith/testing/devtools';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { localServer } from './local-server.ts';
import { flowRunner, noBrowser } from './run-flow.ts';

const sdk = dartSdk();
const run = flowRunner();

/** Draws as Flutter's engine does, with the real CanvasKit: each tap makes the page redder. */
const page = (takeBitmap: string) => `<body style="margin:0"><canvas id=shown width=50 height=50></canvas>
<p id=out></p><script>import('/canvaskit.js').then((module) => module.default()).then(async (kit) => {
  window.flutterCanvasKit = kit;
  const hidden = new OffscreenCanvas(50, 50), surface = kit.MakeSWCanvasSurface(hidden);
  let [red, paints] = [0, 0];
  const context = hidden.getContext('2d'), put = context.putImageData.bind(context);
  context.putImageData = (...given) => (paints++, put(...given));
  const draw = () => (surface.getCanvas().clear(kit.Color((red += 50), 0, 0)), surface.flush());
  const frame = async () => {
    draw();
    shown.getContext('bitmaprenderer').transferFromImageBitmap(await ${takeBitmap});
    out.textContent = 'Red ' + red + ', painted ' + paints;
  };
  const picture = () => {
    draw();
    const info = { width: 1, height: 1, colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Premul, colorSpace: kit.ColorSpace.SRGB };
    out.textContent = 'Read ' + surface.makeImageSnapshot().readPixels(0, 0, info)[0];
  };
  await frame();
  for (const [textContent, onclick] of [['Next', frame], ['Export', picture]])
    document.body.append(Object.assign(document.createElement('button'), { textContent, onclick }));
})</script>`;

describe.skipIf(!sdk || noBrowser)('CanvasKit paints only for a screenshot, or an image of the app', () => {
  it.each(['hidden.transferToImageBitmap()', 'createImageBitmap(hidden)'])('with %s', async (takeBitmap) => {
    const { origin } = await localServer(({ url = '' }, response) => {
      if (!url.startsWith('/canvaskit.')) return response.setHeader('content-type', 'text/html').end(page(takeBitmap));
      response.setHeader('content-type', url.endsWith('.wasm') ? 'application/wasm' : 'text/javascript');
      return response.end(readFileSync(path.join(`${sdk}`, 'bin/resources/devtools/canvaskit', url)));
    });
    const steps = [
      ['launchApp', 'tapOn: Next', 'assertVisible: Red 100, painted 1', 'tapOn: Next'],
      ['assertVisible: Red 150, painted 1', 'takeScreenshot: shot', 'tapOn: Export', 'assertVisible: Read 200'],
    ].flat();
    const { error, files } = await run(origin, steps.map((step) => `- ${step}`).join('\n'));
    const [, shot = new Uint8Array()] = [...files].find(([name]) => name.endsWith('shot.png')) ?? [];
    expect(error).toBeUndefined();
    expect([...PNG.sync.read(Buffer.from(shot)).data.subarray(0, 3)]).toEqual([150, 0, 0]);
  });
});
