import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { CDPSession } from 'playwright-core';
import { hostOf, isLoopback } from '../targets/addresses.ts';

const CANVASKIT_PATTERNS = ['https://www.gstatic.com/flutter-canvaskit/*', 'https://unpkg.com/canvaskit-wasm@*/bin/*'];
const CANVASKIT_FOLDER = /^https:\/\/[^/]+\/(?:flutter-canvaskit\/[^/]+|canvaskit-wasm@[^/]+\/bin)\//;
/** The engine's own fonts. Those of the package google_fonts are checked against a hash, so nothing can stand in. */
const FONT_PATTERNS = ['https://fonts.gstatic.com/s/roboto/*', 'https://fonts.gstatic.com/s/noto*'];
/** The nearest to Roboto's widths come first. */
const SYSTEM_FONTS = [
  '/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf',
  '/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf',
  '/usr/share/fonts/liberation-sans/LiberationSans-Regular.ttf',
  '/usr/share/fonts/liberation/LiberationSans-Regular.ttf',
  '/System/Library/Fonts/Supplemental/Arial.ttf',
  'C:\\Windows\\Fonts\\arial.ttf',
  '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf',
];

interface StandIn {
  contentType: string;
  base64: string;
}

function isOnThisMachine(address: string): boolean {
  const host = URL.canParse(address) ? hostOf(new URL(address)) : '';
  return isLoopback(host) || `.${host}`.endsWith('.localhost');
}

/** Where a build keeps the file that it asks a CDN for. */
export function ownCopyOf(url: string): string | undefined {
  return CANVASKIT_FOLDER.test(url) ? url.replace(CANVASKIT_FOLDER, 'canvaskit/') : undefined;
}

/** Runs in the page, so that the request has its base, its cookies and its guard. Gives the file in base64. */
async function readInPage(file: string): Promise<string | undefined> {
  const response = await fetch(file);
  // Many servers answer every unknown path with the app's page.
  if (!response.ok || response.headers.get('content-type')?.includes('html')) return undefined;
  const reader = new FileReader();
  reader.readAsDataURL(await response.blob());
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return (reader.result as string).replace(/^[^,]*,/, '');
}

async function fileOfBuild(protocol: CDPSession, file: string): Promise<StandIn | undefined> {
  const expression = `(${readInPage})(${JSON.stringify(file)})`;
  const { result } = await protocol.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
  if (typeof result.value !== 'string') return undefined;
  return { contentType: file.endsWith('.wasm') ? 'application/wasm' : 'text/javascript', base64: result.value };
}

async function fontOfMachine(): Promise<StandIn | undefined> {
  const file = SYSTEM_FONTS.find((each) => existsSync(each));
  return file === undefined ? undefined : { contentType: 'font/ttf', base64: await readFile(file, 'base64') };
}

async function answerWith(protocol: CDPSession, requestId: string, { contentType, base64 }: StandIn): Promise<void> {
  await protocol.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: 200,
    responseHeaders: [
      { name: 'content-type', value: contentType },
      { name: 'access-control-allow-origin', value: '*' },
      { name: 'cross-origin-resource-policy', value: 'cross-origin' },
    ],
    body: base64,
  });
}

/**
 * A Flutter build asks a CDN for CanvasKit, though it holds the same files in `canvaskit/`. An app on this machine gets
 * its own copy at once, as a firewall can keep a request waiting for minutes. Any other gets it when the CDN fails.
 *
 * With no font the engine paints no text, and some engines ask for it again on every frame. So a font of this machine
 * stands in for one that fails.
 */
export async function standInForCdn(protocol: CDPSession, pageUrl: () => string, onFont: () => void): Promise<void> {
  protocol.on('Fetch.requestPaused', ({ requestId, request, resourceType, ...response }) => {
    const isAnswered = response.responseStatusCode !== undefined || response.responseErrorReason !== undefined;
    const hasFailed = response.responseErrorReason !== undefined || (response.responseStatusCode ?? 0) >= 400;
    const ownCopy = ownCopyOf(request.url);
    const isOwnFirst = ownCopy !== undefined && isOnThisMachine(pageUrl());
    const findStandIn = async (): Promise<StandIn | undefined> => {
      if (!(isAnswered ? hasFailed : isOwnFirst)) return undefined;
      if (ownCopy !== undefined) return fileOfBuild(protocol, ownCopy);
      // The browser has its own stand-ins for the fonts of a style sheet.
      const font = resourceType === 'Font' ? undefined : await fontOfMachine();
      if (font) onFont();
      return font;
    };
    const answer = async (): Promise<void> => {
      const standIn = await findStandIn().catch(() => undefined);
      if (standIn) await answerWith(protocol, requestId, standIn);
      else await protocol.send('Fetch.continueRequest', { requestId, interceptResponse: !isAnswered && !isOwnFirst });
    };
    // The page may be gone by now.
    answer().catch(() => undefined);
  });
  const patterns = [...CANVASKIT_PATTERNS, ...FONT_PATTERNS].map((urlPattern) => ({ urlPattern }));
  await protocol.send('Fetch.enable', { patterns });
}
