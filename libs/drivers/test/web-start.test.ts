import path from 'node:path';
import { memoryTree } from '@maestrosmith/flow';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Runner } from '../src/index.ts';
import { localServer } from './local-server.ts';
import { flowRunner, noBrowser } from './run-flow.ts';

const [run, runFolder] = [flowRunner(), flowRunner('any')];

type Build = Record<string, string | undefined>;

const CDN = 'https://www.gstatic.com/flutter-canvaskit/abc123';
const TYPES: Record<string, string> = { '.js': 'text/javascript', '.wasm': 'application/wasm', '.html': 'text/html' };
const SHOW = `const show = (inside) => document.body.insertAdjacentHTML('beforeend',
  '<flt-semantics-host><flt-semantics style="position:absolute;width:200px;height:40px">' + inside + '</flt-semantics></flt-semantics-host>');`;

/** The files of a build, which start in the order of a real one's: service worker, CanvasKit, then the app. */
function build(changes: Build = {}, base = '/'): Build {
  return {
    'index.html': `<base href="${base}"><body><script src="flutter_bootstrap.js" async></script>`,
    'flutter_bootstrap.js': `window._flutter = { loader: { load() {} } };
      (async () => {
        const { active, installing } = await navigator.serviceWorker.register('flutter_service_worker.js?v=1');
        if (!active) await new Promise((done) => installing.onstatechange = () => installing.state === 'activated' && done());
        window.renderer = await (await fetch('${CDN}/chromium/canvaskit.wasm')).text();
        document.head.append(Object.assign(document.createElement('script'), { src: 'main.dart.js' }));
      })();`,
    'flutter_service_worker.js': 'oninstall = (event) => event.waitUntil(new Promise(() => {}))',
    'canvaskit/chromium/canvaskit.wasm': 'its own CanvasKit',
    'main.dart.js': `${SHOW} show('Drawn by ' + renderer + ' at ' + location.pathname)`,
    ...changes,
  };
}

async function serve(files: Build): Promise<{ url: string; visits(): number }> {
  let visits = 0;
  const { origin } = await localServer(({ url = '' }, response) => {
    const name = url.slice(1).replace(/\?.*/, '') || 'index.html';
    if (name === 'index.html') visits++;
    response.writeHead(files[name] === undefined ? 404 : 200, { 'content-type': TYPES[path.extname(name)] ?? '' });
    response.end(files[name]);
  });
  return { url: `${origin}/`, visits: () => visits };
}

describe.skipIf(noBrowser)('a Flutter build', () => {
  it('starts from its folder under its base, on its own CanvasKit, with no wait for its service worker', async () => {
    const folder = scratchFolder(build({}, '/Garden_app/') as Record<string, string>);
    const { error } = await runFolder(folder, '- assertVisible: Drawn by its own CanvasKit at /Garden_app/');
    expect(error).toBeUndefined();
  });

  it("gets a font of this machine for the engine's, when that cannot be had", async () => {
    const main = `${SHOW} fetch('https://fonts.gstatic.com/s/roboto/v32/a.woff2').then(({ headers }) => show(headers.get('content-type')))`;
    const { url } = await serve(build({ 'main.dart.js': main }));
    expect((await run(url, '- assertVisible: font/ttf')).error).toBeUndefined();
  });

  it.each([
    [
      'no CanvasKit',
      build({ 'canvaskit/chromium/canvaskit.wasm': undefined }),
      /CanvasKit is missing.*canvaskit\/chromium/,
    ],
    ['no main.dart.js', build({ 'main.dart.js': undefined }), /main\.dart\.js did not load \(status 404\)/],
    ['another base', build({}, '/Garden_app/'), /<base href="\/Garden_app\/">\. Serve it under that path/],
    ['an exception in main', build({ 'main.dart.js': 'throw new Error("No settings")' }), /threw.*No settings/],
  ])('with %s says why it cannot start', async (_what, files, cause) => {
    const { error } = await run((await serve(files)).url, '- launchApp');
    expect(error).toContain('cannot start');
    expect(error).toMatch(cause);
  });

  it('is given time when it throws, lacks a file that it preloads, and goes on starting', async () => {
    const files = build({
      'main.dart.js': `${SHOW} fetch('skwasm.wasm'); setTimeout(show, 4500, 'Late'); throw new Error('Harmless')`,
    });
    expect((await run((await serve(files)).url, '- assertVisible: Late')).error).toBeUndefined();
  });

  it('that cannot start is opened once for all the flows', async () => {
    const { url, visits } = await serve(build({ 'main.dart.js': undefined }));
    const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
    onTestFinished(() => runner.close());
    const flow = 'appId: app\n---\n- launchApp';
    const { flows } = await runner.run(
      {
        tree: memoryTree({ 'a.yaml': flow, 'b.yaml': flow }),
        paths: ['/a.yaml', '/b.yaml'],
        root: '/',
        url,
        parallel: 1,
      },
      { signal: new AbortController().signal, emit() {}, async saveArtifact() {} },
    );
    expect(flows.map(({ error }) => error?.includes('main.dart.js did not load'))).toEqual([true, true]);
    expect(visits()).toBe(1);
  });

  const SHOWS_IDS = '// flt-semantics-identifier';
  const MISSING_ID = '- extendedWaitUntil: {visible: {id: Email}, timeout: 100}';
  it.each([
    ['before 3.24', "show('Text')", MISSING_ID, /before 3\.24/],
    ['before 3.24, and absent', "show('Text')", '- assertNotVisible: {id: Email}', /nothing is checked.*before 3\.24/],
    ['before 3.35, with a field', `show('<input>') ${SHOWS_IDS}`, MISSING_ID, /3\.24 to 3\.32/],
    ['before 3.35, with no field', `show('Text') ${SHOWS_IDS}`, MISSING_ID, /is visible\.$/],
    [
      '3.35',
      `_flutter.loader.load = (c) => c.wasmAllowList; show('<input>') ${SHOWS_IDS}`,
      MISSING_ID,
      /is visible\.$/,
    ],
  ])('names its Flutter where that hides an id: %s', async (_what, main, steps, message) => {
    const { url } = await serve(build({ 'main.dart.js': `${SHOW} ${main}` }));
    expect((await run(url, steps)).error).toMatch(message);
  });
});
