import type { AllowedTargets } from '../run-request.ts';
import { hostOf, isLinkLocal, isLoopback } from './addresses.ts';

/** The address as HTTP sees it: a WebSocket starts as a request to the same origin. */
function httpUrl(text: string): URL | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  if (url.protocol === 'ws:' || url.protocol === 'wss:') url.protocol = url.protocol.replace('ws', 'http');
  return url.protocol === 'http:' || url.protocol === 'https:' ? url : undefined;
}

/** Judges an address by its text. What a name resolves to is judged on connecting, by `guardedLookup`. */
export function isAllowed(url: string, allowed: AllowedTargets): boolean {
  if (allowed === 'any') return true;
  const target = httpUrl(url);
  if (!target) return false;
  const host = hostOf(target);
  if (isLinkLocal(host)) return false;
  if (allowed.loopback && (host === 'localhost' || isLoopback(host))) return true;
  return allowed.origins.some((origin) => httpUrl(origin)?.origin === target.origin);
}

/** Names only the origin, as the rest of an address may hold a secret. */
export function refusal(url: string): string {
  const target = httpUrl(url);
  if (!target) {
    const what = URL.canParse(url) ? `A ${new URL(url).protocol} address` : JSON.stringify(url.slice(0, 100));
    return `${what} cannot be opened. Use an http or https address whose origin is in MAESTROSMITH_ALLOWED_TARGETS.`;
  }
  if (isLinkLocal(hostOf(target)))
    return `${target.origin} is a link-local address, which MAESTROSMITH_ALLOWED_TARGETS cannot allow. Use another address.`;
  return `${target.origin} is not an allowed target. To allow it, add it to MAESTROSMITH_ALLOWED_TARGETS.`;
}
