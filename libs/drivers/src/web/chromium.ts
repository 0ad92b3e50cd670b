import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { MaestroSmithError, readSettings, rootCause } from '@maestrosmith/contracts';
import type * as Playwright from 'playwright-core';
import { findProgram } from '../programs.ts';
import type { RunnerSetup } from '../run-request.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe',
];

/** Chromium heeds only the last such list, so this one has to repeat Playwright's. */
export const DISABLED_FEATURES = [
  ['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'LensOverlay'],
  ['HttpsFirstBalancedModeAutoEnable', 'MediaRouter', 'PaintHolding', 'SuppressFullscreenFromUnfocusedView'],
  ['ThirdPartyStoragePartitioning', 'AvoidCorsURLLoaderRestartOnRedirect', 'TcpPortRandomizationWin', 'AimEnabled'],
  ['OptimizationHints', 'NetworkTimeServiceQuerying', 'PreconnectToSearch', 'msForceBrowserSignIn'],
  'msEdgeUpdateLaunchServicesPreferredVersion',
  // Ours. The address bar's pop-ups are web pages, which each window loads at the cost of a Flutter app's start.
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI'],
  // A process that stands by for the next site, which a flow seldom opens.
  'SpareRendererForSitePerProcess',
  // It parses main.dart.js anew at each launch, though a kept tab has it compiled.
  'ScriptStreaming',
].flat();

const FLAGS = [
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  // The browser's own traffic passes no guard.
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-smooth-scrolling',
  // Optimised code goes with its page, after a second or two. So only what is really hot is worth optimising.
  '--js-flags=--invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000 --wasm-tiering-budget=200000000',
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

/** Nothing where the browser runs in its sandbox. */
export function whyNoSandbox({ MAESTROSMITH_CHROMIUM_SANDBOX }: RunnerSetup['env']): string | undefined {
  if (!readSettings({ MAESTROSMITH_CHROMIUM_SANDBOX }).MAESTROSMITH_CHROMIUM_SANDBOX)
    return 'MAESTROSMITH_CHROMIUM_SANDBOX is false';
  return process.getuid?.() === 0 ? 'Chromium has none for root' : undefined;
}

export class SandboxError extends MaestroSmithError {
  static readonly advice =
    'Allow unprivileged user namespaces. Or, in a container or for pages that you trust, set MAESTROSMITH_CHROMIUM_SANDBOX=false.';
  readonly fault: string;

  constructor(program: string) {
    const fault = `${program} could not start its sandbox`;
    super('INVALID_SETTING', `${fault}. ${SandboxError.advice}`);
    this.fault = fault;
  }
}

export async function launchChromium({ env, headed }: RunnerSetup): Promise<Playwright.Browser> {
  const executablePath = requireChromium(env);
  const chromiumSandbox = whyNoSandbox(env) === undefined;
  // An import would first scan its megabytes for names, which adds a third to the time.
  const { chromium } = createRequire(import.meta.url)('playwright-core') as typeof Playwright;
  try {
    return await chromium.launch({
      executablePath,
      headless: !headed,
      chromiumSandbox,
      args: FLAGS,
      // Whoever started the run ends it, so that it is reported.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const said = rootCause(error);
    // Chromium's log is all that tells this fault from another.
    if (chromiumSandbox && /sandbox|namespace/i.test(said)) throw new SandboxError(executablePath);
    throw new MaestroSmithError(
      'EXTERNAL_SERVICE_ERROR',
      `${executablePath} did not start: ${said.split('\n')[0]}. Check that it runs by itself.`,
    );
  }
}
