import { existsSync } from 'node:fs';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import type { Browser } from 'playwright-core';
import { findProgram } from '../programs.ts';
import type { RunnerSetup } from '../run-request.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

const FLAGS = [
  // The browser's own traffic passes no guard.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-smooth-scrolling',
];

export function findChromium(env: RunnerSetup['env']): string | undefined {
  const chosen = env.MAESTROSMITH_CHROMIUM?.trim();
  return chosen
    ? findProgram([chosen], env)
    : (findProgram(NAMES, env) ?? USUAL_PLACES.find((file) => existsSync(file)));
}

export function requireChromium(env: RunnerSetup['env']): string {
  const found = findChromium(env);
  if (found) return found;
  const message = env.MAESTROSMITH_CHROMIUM
    ? 'MAESTROSMITH_CHROMIUM names no program. Give the path of Chromium or Chrome.'
    : 'No browser was found. Install Chromium or Chrome, or give its path in MAESTROSMITH_CHROMIUM.';
  throw new MaestroSmithError('INVALID_SETTING', message);
}

export async function launchChromium({ env, headed }: RunnerSetup): Promise<Browser> {
  const executablePath = requireChromium(env);
  const { chromium } = await import('playwright-core');
  const launch = (chromiumSandbox: boolean): Promise<Browser> =>
    chromium.launch({
      executablePath,
      headless: !headed,
      chromiumSandbox,
      args: FLAGS,
      // Whoever started the run ends it, so that it is reported.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  // The sandbox cannot start as root, nor in most containers.
  const starting =
    process.getuid?.() === 0
      ? launch(false)
      : launch(true).catch((error: unknown) =>
          /sandbox/i.test(rootCause(error)) ? launch(false) : Promise.reject(error),
        );
  return starting.catch((error: unknown) => {
    const cause = rootCause(error).split('\n')[0];
    throw new MaestroSmithError(
      'EXTERNAL_SERVICE_ERROR',
      `${executablePath} did not start: ${cause}. Check that it runs by itself.`,
    );
  });
}
