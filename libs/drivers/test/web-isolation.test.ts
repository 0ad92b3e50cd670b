import { chromium } from 'playwright-core';
import { afterAll, describe, expect, it } from 'vitest';
import { findChromium, Runner } from '../src/index.ts';
import { DISABLED_FEATURES } from '../src/web/chromium.ts';
import { localServer } from './local-server.ts';
import { noBrowser } from './run-flow.ts';

const runner = new Runner({ env: process.env, allowed: { origins: [], loopback: true } });
afterAll(() => runner.close());

type Kinds = Record<string, [leave: string, find: string]>;
const text = (url: string) => `(await (await fetch(${url})).text())`;
const framed = (query: string) => `await new Promise((done) => { onmessage = ({ data }) => done(data);
  document.body.append(Object.assign(document.createElement('iframe'), { src: other + '/frame?${query}' })) })`;

/** A wipe clears these, and the tab is kept. */
const WIPED: Kinds = {
  localStorage: ['localStorage.a = 1', 'localStorage.a'],
  sessionStorage: ['sessionStorage.a = 1', 'sessionStorage.a'],
  cookie: [`document.cookie = 'a=1'`, `document.cookie.includes('a=1')`],
  httpOnlyCookie: [text(`'/set-cookie'`), `${text(`'/cookies'`)}.includes('hidden')`],
  indexedDB: [
    `await new Promise((done) => (indexedDB.open('a').onsuccess = done))`,
    '(await indexedDB.databases()).length',
  ],
  cacheStorage: [`await caches.open('a')`, `await caches.has('a')`],
  files: [
    `await (await navigator.storage.getDirectory()).getFileHandle('a', { create: true })`,
    '(await Array.fromAsync((await navigator.storage.getDirectory()).keys())).length',
  ],
  bucket: [`await navigator.storageBuckets.open('a')`, '(await navigator.storageBuckets.keys()).length'],
  httpCache: [text(`'/cached', { headers: { who: 'first' } }`), `${text(`'/cached'`)} === 'first'`],
  windowName: [`window.name = 'a'`, 'window.name'],
  history: [`for (const at of '123') history.pushState(1, '', '#' + at)`, 'history.length > 3'],
  onUnload: [`onpagehide = () => (localStorage.b = 1)`, 'localStorage.b'],
  byTimer: ['setInterval(() => (sessionStorage.c = localStorage.c = 1))', 'localStorage.c || sessionStorage.c'],
};
/** With any of these the whole profile is thrown away. */
const NOT_WIPED: Kinds = {
  serviceWorker: [
    `await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready`,
    '(await navigator.serviceWorker.getRegistrations()).length',
  ],
  sharedWorker: [
    `await new Promise((done) => (new SharedWorker('/worker.js').port.onmessage = done)); localStorage.a = 1`,
    'localStorage.a',
  ],
  frameOfAnotherOrigin: [`${framed('leave')}; document.querySelector('iframe').remove()`, framed('find')],
  // The test opens and closes this tab itself, so that no look of the driver meets it while it closes.
  secondTab: ['localStorage.a = 1', 'localStorage.a'],
  httpPassword: [
    `await new Promise((done) => { const x = new XMLHttpRequest(); x.open('GET', '/locked', true, 'ada', 'pw'); x.onloadend = done; x.send() })`,
    `${text(`'/who'`)}.startsWith('Basic')`,
  ],
  lateAnswer: [`fetch('/never', { keepalive: true }); await fetch('/who'); localStorage.a = 1`, 'localStorage.a'],
};

async function siteOf(kinds: Kinds) {
  const entries = Object.entries(kinds);
  const script = `if (location.search) { ${entries.map(([, [leave]]) => `{ ${leave} }`).join('\n')} return 'left' }
    return [${entries.map(([name, [, find]]) => `(${find}) && '${name}'`)}, window.given].filter(Boolean).join(' ')`;
  const answer: Parameters<typeof localServer>[0] = ({ url = '', headers }, response) => {
    const send = (body = '', more = {}) =>
      response
        .writeHead(200, {
          'content-type': 'text/html',
          'access-control-allow-origin': headers.origin ?? '*',
          'access-control-allow-credentials': 'true',
          ...more,
        })
        .end(body);
    if (url === '/never') return;
    if (url === '/set-cookie') return send('', { 'set-cookie': 'hidden=1; HttpOnly' });
    if (url === '/cookies') return send(headers.cookie);
    if (url === '/cached') return send(`${headers.who}`, { 'cache-control': 'max-age=600' });
    if (url === '/locked' && !headers.authorization)
      return response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    if (url === '/locked' || url === '/who') return send(headers.authorization);
    if (url === '/worker.js')
      return send('onconnect = ({ ports }) => ports[0].postMessage(1)', { 'content-type': 'text/javascript' });
    if (url.startsWith('/frame'))
      return send(
        `<script>if (location.search === '?leave') localStorage.f = 1; parent.postMessage(localStorage.f, '*')</script>`,
      );
    return send(`<body><p id=out></p><script>const other = '${other.origin}';
      (async () => { ${script} })().then((found) => (out.textContent = 'Found: ' + found + '.'), (error) => (out.textContent = 'Found: ' + error))</script>`);
  };
  const other = await localServer(answer);
  return (await localServer(answer)).origin;
}

/** The drivers of one job, which is all that a tab is ever kept for. */
function job() {
  const { signal } = new AbortController();
  return async () => {
    const driver = await runner.openDriver('web', {}, signal);
    const visit = async (appId: string, given = {}) => {
      await driver.launch({ appId, stopFirst: true, arguments: given });
      for (;;) {
        const [, found] =
          /Found: ([^"]*)/.exec(JSON.stringify((await driver.capture({ nextFrame: true })).nodes)) ?? [];
        if (found !== undefined) return found;
      }
    };
    return { driver, visit, profile: () => Reflect.get(driver, 'session').profile };
  };
}

describe.skipIf(noBrowser)('a flow finds nothing of the one before', () => {
  it.each([
    ['in a tab that is kept', WIPED, true],
    ...Object.entries(NOT_WIPED).map(([name, kind]) => [`after ${name}`, { [name]: kind }, false] as const),
  ])('%s', async (_name, kinds, isKept) => {
    const [site, open] = [await siteOf(kinds), job()];
    const first = await open();
    await first.visit(`${site}/?leave`);
    expect(await first.visit(`${site}/`)).toBe(`${Object.keys(kinds).join(' ')}.`);
    expect(await first.visit(`${site}/?leave`, { given: 'argument' })).toBe('left.');
    if ('secondTab' in kinds) {
      const { page } = await first.profile().newestTab();
      const [tab] = await Promise.all([page.waitForEvent('popup'), page.evaluate(`void open('/frame')`)]);
      await tab.close();
    }
    await first.driver.close();

    const second = await open();
    expect([await second.visit(`${site}/`), second.profile() === first.profile()]).toEqual(['.', isKept]);
    await second.driver.close();
  });

  it('nor does a launch with clearState', async () => {
    const site = await siteOf(WIPED);
    const { driver, visit } = await job()();
    await visit(`${site}/?leave`, { given: 'argument' });
    await driver.clearState?.(site);
    expect(await visit(`${site}/`)).toBe('.');
    await driver.close();
  });

  it('such as its dark mode and its location', async () => {
    const site = await siteOf({
      dark: ['', `matchMedia('(prefers-color-scheme: dark)').matches`],
      location: ['', `(await navigator.permissions.query({ name: 'geolocation' })).state === 'granted'`],
    });
    const open = job();
    const first = await open();
    await first.driver.darkMode?.set(true);
    await first.driver.setLocation?.(1, 2);
    expect(await first.visit(site)).toBe('dark location.');
    await first.driver.close();
    const second = await open();
    expect(await second.visit(site)).toBe('.');
    await second.driver.close();
  });

  it('and two jobs never share a tab', async () => {
    const first = await job()();
    await first.driver.close();
    const second = await job()();
    expect(second.profile()).not.toBe(first.profile());
    await second.driver.close();
  });
});

it.skipIf(noBrowser)('disables every feature that Playwright does', async () => {
  const server = await chromium.launchServer({ executablePath: findChromium(process.env), host: '127.0.0.1' });
  const [, theirs = ''] = /--disable-features=(\S+)/.exec(server.process().spawnargs.join(' ')) ?? [];
  await server.kill();
  expect(DISABLED_FEATURES).toEqual(expect.arrayContaining(theirs.split(',')));
});
