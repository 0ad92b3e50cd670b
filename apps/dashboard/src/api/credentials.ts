import { recall, remember } from './storage.ts';

// Not in a cookie: those also go to other ports of the same host, where the apps under test run.
export const storedToken = (): string | undefined => recall('token');
export const storeToken = (token: string | undefined): void => remember('token', token);

/** A header can carry no other characters. */
export function couldBeToken(text: string): boolean {
  return /^[\x21-\x7e]+$/.test(text);
}

/** Takes `#token=...`, which no server ever sees, and keeps it out of the history. */
export function takeTokenFromAddress(): void {
  const token = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  if (token === null) return;
  if (couldBeToken(token)) storeToken(token);
  history.replaceState(null, '', location.pathname + location.search);
}

/** What every request to /api carries: the pasted token, and the header that goes with TestForge's cookie. */
export function authHeaders(): Record<string, string> {
  const token = storedToken();
  const csrf = /(?:^|; )csrf_token=([^;]+)/.exec(document.cookie)?.[1];
  return { ...(token && { authorization: `Bearer ${token}` }), ...(csrf && { 'x-csrf-token': csrf }) };
}

/** Calls back when another tab, or an address that was pasted into this one, has brought another token. */
export function onOtherToken(listener: () => void): void {
  addEventListener('storage', ({ key }) => key?.endsWith(':token') && listener());
  addEventListener('hashchange', () => {
    const before = storedToken();
    takeTokenFromAddress();
    if (storedToken() !== before) listener();
  });
}
