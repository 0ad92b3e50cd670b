import { findChromium } from '@maestrosmith/drivers';
import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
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
});
