import { findChromium } from '@maestrosmith/drivers';
import { dartSdk, serveDevTools } from '@maestrosmith/testing/devtools';
import { describe, expect, it, onTestFinished } from 'vitest';
import { env, generate } from './verify-kit.ts';

const sdk = dartSdk();

describe.skipIf(!findChromium(env))('in a browser', () => {
  it.skipIf(!sdk)('verifies three manual cases on Dart DevTools', { timeout: 300_000 }, async () => {
    const site = await serveDevTools(sdk ?? '');
    onTestFinished(() => site.close());
    const journeys = [
      [
        'Open the app.',
        'Go to the performance tool, and check that it offers to open a saved file.',
        'Go to the CPU profiler. => it offers to open a saved CPU profile.',
        'Go to the network tool. => the network screen offers to open a saved network data file.',
      ],
      [
        'Open the app. The cursor is already in the URL box.',
        'Type "draft", and check that it appears.',
        'Delete it again.',
        'Press the button that connects. => a message asks for a VM Service URL.',
      ],
      [
        'Open the app, and open the About box.',
        'Ask to see the licences.',
        'Pick abseil-cpp in the list, and check that it mentions the Apache License.',
      ],
    ];
    const { status, json } = await generate(journeys, '--verify', site.url);
    expect([json, status]).toMatchObject([{ flows: journeys.map(() => ({ unresolved: [], verified: true })) }, 0]);
  });
});
