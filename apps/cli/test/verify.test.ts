import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it, onTestFinished } from 'vitest';
import { speakersOn } from '../src/runs/speakers.ts';
import { env, generate } from './verify-kit.ts';

it.each([
  [['-e', 'A=1'], 'Add --verify URL'],
  [['--device', 'emulator-5554'], '--app-id'],
])('refuses %j', async (flags, message) => {
  const { status, json } = await generate([['Tap Save']], ...flags);
  expect([status, JSON.stringify(json)]).toEqual([2, expect.stringContaining(message)]);
});

describe.skipIf(!findChromium(env))('in a browser', () => {
  it('verifies the true case, and exits with 1 for the false one', async () => {
    const { url } = await servePages(
      `<input aria-label=Password type=password><button onclick="out.textContent = 'Total: 20'">Add up</button><p id=out></p>`,
    );
    const steps = (total: number) => ['Enter the password', `Tap Add up => The total is ${total}`];
    const { status, json } = await generate([steps(20), steps(25)], '--verify', url, '-e', 'PASSWORD=hunter2');
    expect([status, json]).toMatchObject([
      1,
      {
        flows: [
          { verified: true, yaml: expect.stringContaining(`url: "${url}"`) },
          { verified: false, verdict: 'mismatch', mismatches: [{ order: 2, reason: expect.stringContaining('20') }] },
        ],
      },
    ]);
    expect(JSON.stringify(json)).not.toContain('hunter2');
  }, 120_000);

  it('verifies alone a case that was contradicted beside another, where the app sends data', async () => {
    let posts = 0;
    const server = createServer(({ method }, response) =>
      response.setHeader('content-type', 'text/html').end(
        // The first answer stands for data that the other case has changed.
        method === 'POST'
          ? `Total: ${posts++ === 0 ? 21 : 20}`
          : `<button onclick="fetch('/', {method: 'POST'}).then((r) => r.text()).then((text) => out.textContent = text)">Add up</button>
            <button onclick="out.textContent = 'Hello'">Greet</button><p id=out></p>`,
      ),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const cases = [['Tap Add up => The total is 20'], ['Tap Greet => "Hello" is shown']];
    const { json } = await generate(cases, '--verify', url, '--parallel', '2');
    expect([json, posts]).toMatchObject([{ flows: [{ verdict: 'verified' }, { verdict: 'verified' }] }, 3]);
  }, 120_000);
});

it('keeps the lines of each case together', () => {
  const said: string[] = [];
  const next = speakersOn((line) => said.push(line));
  const [a, b, c] = [next(), next(), next()];
  b.say('b1');
  a.say('a1');
  c.say('c1');
  b.end();
  expect(said).toEqual(['a1']);
  a.end();
  c.say('c2');
  expect(said).toEqual(['a1', 'b1', 'c1', 'c2']);
});
