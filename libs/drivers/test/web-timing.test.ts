import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it, onTestFinished } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();
async function on(page: string, body: string) {
  const { url, hits } = await servePages(`<script>let taps = 0</script>${page}<p id=out></p>`);
  return { ...(await run(url, body)), hits };
}
const shows = (text: string) => `- extendedWaitUntil: {visible: "${text}", timeout: 6000}`;

/** The address of something that takes a while to come. */
async function slowUrl() {
  const server = createServer((_request, response) => void setTimeout(() => response.end(), 700));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

describe.skipIf(noBrowser)('a page that takes its time', () => {
  it.each([
    ['puts its work off', 'setTimeout(show, 2500)'],
    [
      'hangs',
      `requestAnimationFrame(() => requestAnimationFrame(() => {
        for (const from = Date.now(); Date.now() - from < 1800; ); setTimeout(show, 400) }))`,
    ],
  ])('gets one tap on a safe control while it %s', async (_what, work) => {
    const page = `<script>const show = () => (out.textContent = 'Taps: ' + taps)</script>
      <button onclick="taps++; ${work}">Back</button>`;
    const { error, events } = await on(page, `- tapOn: Back\n${shows('Taps: 1')}`);
    expect([error, events('no_change_retry')]).toEqual([undefined, []]);
  });

  it('is not tapped before its scripts have loaded', async () => {
    const page = `<button id=pay>Pay now</button>
      <script async src="${await slowUrl()}" onload="pay.onclick = () => (out.textContent = 'Paid')"></script>`;
    expect((await on(page, `- launchApp\n- tapOn: Pay now\n${shows('Paid')}`)).error).toBeUndefined();
  });

  it.each(['tapOn: First result', 'pressKey: Enter'])('shows the results of a search before %s', async (choice) => {
    const page = `<script>let found = 'Old', timer;
      const search = () => fetch('${await slowUrl()}', {mode: 'no-cors'}).then(() => (found = 'New'))</script>
      <input id=f oninput="clearTimeout(timer); timer = setTimeout(search, 400)" onkeydown="if (event.key === 'Enter') out.textContent = found">
      <button onclick="out.textContent = found">First result</button>`;
    const { error } = await on(page, `- tapOn: {id: f}\n- inputText: abc\n- ${choice}\n${shows('New')}`);
    expect(error).toBeUndefined();
  });

  it("sends the request of a flow's last tap before it is closed", async () => {
    const { hits } = await on(`<button onclick="setTimeout(() => hit('paid'), 300)">Pay</button>`, '- tapOn: Pay');
    expect(hits).toEqual(['paid']);
  });
});
