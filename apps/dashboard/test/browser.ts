import { DISABLED_FEATURES, findChromium } from '@maestrosmith/drivers';
import { type Browser, chromium } from 'playwright-core';

export const CHROMIUM = findChromium(process.env);

/** It finds no host but loopback. */
export function launch(): Promise<Browser> {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: [
      `--disable-features=${DISABLED_FEATURES.join(',')}`,
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}
