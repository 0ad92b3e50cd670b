import { findChromium } from '@maestrosmith/drivers';
import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { servePages } from '@maestrosmith/testing/pages';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { cli } from './cli.ts';

// Loopback only: DevTools would otherwise call out for analytics.
const env = { PATH: process.env.PATH ?? '', MAESTROSMITH_ALLOWED_TARGETS: 'http://127.0.0.1:1' };
const sdk = dartSdk();

function generate(cases: string[][], ...flags: string[]) {
  const json = cases.map((lines, number) => ({
    title: `Case ${number + 1}`,
    steps: lines.map((line, at) => ({
      order: at + 1,
      action: line.split(' => ')[0],
      expected: line.split(' => ')[1] ?? '',
    })),
  }));
  return cli(
    scratchFolder({ 'cases.json': JSON.stringify(json) }),
    ['generate', '@/cases.json', '--json', ...flags],
    env,
  );
}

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
          { verified: false, unresolved: [{ order: 2 }] },
        ],
      },
    ]);
    expect(JSON.stringify(json)).not.toContain('hunter2');
  }, 120_000);

  it.skipIf(!sdk)('verifies three manual cases on Dart DevTools', { timeout: 300_000 }, async () => {
    const site = await serveDevTools(sdk ?? '');
    onTestFinished(() => site.close());
    const journeys = [
      [
        'Open DevTools.',
        'Go to the performance tool, and check that it offers to open a saved file.',
        'Do the same for the CPU profiler.',
        'Go to the network tool. => the network screen offers to open a saved network data file.',
      ],
      [
        'Open DevTools. The cursor is already in the URL box.',
        'Type "draft", and check that it appears.',
        'Delete it again.',
        'Press the button that connects. => a message asks for a VM Service URL.',
      ],
      [
        'Open DevTools, and open the About box from the question-mark icon.',
        'Ask to see the licences.',
        'Pick abseil-cpp in the list, and check that the Apache licence is shown.',
        'Scroll down through the text. => the line that ends the terms and conditions comes into view.',
      ],
    ];
    const { status, json } = await generate(journeys, '--verify', site.url);
    expect([json, status]).toMatchObject([{ flows: journeys.map(() => ({ unresolved: [], verified: true })) }, 0]);
  });
});
