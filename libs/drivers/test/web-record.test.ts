import { recordOf } from '@maestrosmith/runtime';
import { describe, expect, it } from 'vitest';
import { localServer } from './local-server.ts';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner('any');

async function serve(page: string): Promise<string> {
  const { origin } = await localServer(({ url }, response) => {
    if (url === '/') response.setHeader('content-type', 'text/html').end(page);
    else if (url === '/dead') response.destroy();
    else response.writeHead(url?.startsWith('/orders') ? 201 : 404).end();
  });
  return `${origin}/`;
}

describe.skipIf(noBrowser)('the trace of a page', () => {
  it("has a tap's own requests, writes and errors, with no port, query or value", async () => {
    const url = await serve(`<link rel=icon href=/logo.png><button onclick="save()">Save</button><p id=out></p><script>
      async function save() {
        localStorage.setItem('basket', 'tea');
        sessionStorage.seen = 'yes';
        document.cookie = 'session=walnut';
        console.error('No stock at ' + location.origin + '/orders');
        const asked = [fetch('/orders?key=walnut', { method: 'POST' }), fetch('/gone'), fetch('/dead'), fetch('/a.ttf')];
        await Promise.allSettled(asked);
        out.textContent = 'Saved';
      }</script>`);
    const { trace, failure } = await run(
      url,
      '- tapOn: Save\n- assertVisible: Saved\n- extendedWaitUntil: {visible: More, timeout: 1}',
    );
    expect(trace?.commands.map(({ step }) => step)).toEqual([0, 1, 2, 3]);
    expect(trace?.commands[1]?.effect).toEqual({
      requests: [
        { method: 'GET', url: '/dead', kind: 'data', outcome: 'no_answer' },
        { method: 'GET', url: '/gone', kind: 'data', outcome: 'answered', status: 404 },
        { method: 'POST', url: '/orders', kind: 'data', outcome: 'answered', status: 201 },
        { method: 'GET', url: '/a.ttf', kind: 'asset', outcome: 'answered', status: 404 },
      ],
      writes: ['cookie session', 'localStorage basket', 'sessionStorage seen'],
      errors: ['No stock at /orders'],
    });
    expect(failure?.logs.flatMap(({ request }) => request?.url ?? []).toSorted()).toEqual(['/a.ttf', '/dead', '/gone']);
  });

  it('lets a swallowed tap on "Basket" be sent again', async () => {
    const shop = (lost: number): Promise<string> =>
      serve(`<h1>Shop</h1><button onclick="if (++taps > ${lost}) document.body.innerHTML = '<h1>Your things</h1>'">Basket</button>
        <script>let taps = 0</script>`);
    const flow = '- tapOn: Basket\n- assertVisible: Your things';
    const green = recordOf(await run(await shop(0), flow));
    const { status, events } = await run(await shop(1), flow, { lastGreen: () => green });
    expect({ status, repeats: events('no_change_retry').length }).toEqual({ status: 'passed', repeats: 1 });
  });
});
