// Whose a request is, and what it is for.
import type { AppRequest } from '@maestrosmith/contracts';
import type { Request } from 'playwright-core';
import { hostOf, isLoopback } from '../targets/addresses.ts';

/** The `accept` header of a request that we make from the page. It is no deed of the app. */
export const OWN_REQUEST = '*/*, application/x-maestrosmith';
/** What the browser asks for by itself: a page's icons and its manifest. Scripts cannot make requests of these types. */
const BROWSERS_TYPES = new Set(['other', 'manifest']);
const ASSET_TYPES = new Set(['font', 'image', 'media', 'script', 'stylesheet', 'texttrack']);
/** Flutter fetches its fonts, its pictures and its engine as an app fetches data. */
const ASSET_PATH = /\/(?:assets|canvaskit)\/|\.(?:[ot]tf|woff2?|png|jpe?g|gif|webp|avif|svg|wasm|m?js)$/i;

export function isTheApps(request: Request): boolean {
  const isBrowsers = request.method() === 'GET' && BROWSERS_TYPES.has(request.resourceType());
  return !isBrowsers && !request.url().endsWith('/favicon.ico') && request.headers().accept !== OWN_REQUEST;
}

export function kindOf(request: Request): AppRequest['kind'] {
  if (request.method() !== 'GET' || request.isNavigationRequest()) return 'data';
  const isAsset = ASSET_TYPES.has(request.resourceType()) || ASSET_PATH.test(request.url().replace(/[?#].*/s, ''));
  return isAsset ? 'asset' : 'data';
}

/** An address as every run of a page has it: no credentials, query or passing port, and no origin if it is the page's. */
export function addressIn(page: string, address: string): string {
  if (!URL.canParse(address)) return '';
  const url = new URL(address);
  if (!/^(?:http|ws)s?:$/.test(url.protocol)) return url.protocol;
  if (URL.canParse(page) && new URL(page).host === url.host) return url.pathname;
  return `${url.protocol}//${isLoopback(hostOf(url)) ? url.hostname : url.host}${url.pathname}`;
}
