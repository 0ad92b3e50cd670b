import { describe, expect, it } from 'vitest';
import { localServer } from './local-server.ts';
import { flowRunner, noBrowser } from './run-flow.ts';

describe.skipIf(noBrowser)('a page that leads away from the allowed targets', () => {
  const origins: string[] = [];
  const run = flowRunner({ origins, loopback: false });

  it('is stopped at a redirect', async () => {
    const other = await localServer();
    const app = await localServer((_, response) => response.writeHead(302, { location: other.origin }).end());
    origins.push(app.origin);
    const { status, error } = await run(app.origin, '- launchApp\n- assertVisible: hello');
    expect([status, other.connections()]).toEqual(['failed', 0]);
    expect(error).toContain(`${other.origin} is not an allowed target`);
  });

  it('reaches nothing there by a picture, a frame, a request, a socket or a worker', async () => {
    const other = await localServer();
    const page = `<p id=out></p><script>
      const to = '${other.origin}';
      const ends = (target) => new Promise((done) => (target.onload = target.onerror = target.onmessage = done));
      const element = (tag) => ends(document.body.appendChild(Object.assign(document.createElement(tag), { src: to })));
      const code = "fetch('" + to + "').finally(() => postMessage(1))";
      Promise.allSettled([
        element('img'),
        element('iframe'),
        fetch(to, { mode: 'no-cors' }),
        ends(new WebSocket(to.replace('http', 'ws'))),
        ends(new Worker(URL.createObjectURL(new Blob([code])))),
      ]).then(() => (out.textContent = 'All tried'));
    </script>`;
    const app = await localServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
    origins.push(app.origin);
    const { error } = await run(app.origin, '- launchApp\n- assertVisible: All tried');
    expect([error, other.connections()]).toEqual([undefined, 0]);
  });
});
