import { type Target, WEB_DEVICE } from '@maestrosmith/contracts';
import type { CatalogTest } from './test-catalog.ts';

export interface KnownTargets {
  /** What this request names. */
  asked?: Target;
  /** Where the test ran last, if this is about that run. */
  earlier?: Target;
  /** What the conversation named before. */
  remembered?: Target;
  phones: string[];
  /** The origins that the operator allowed. */
  origins: string[];
}

function only<Item>(items: Item[]): Item | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Where a test runs, unless there is no place or more than one. */
export function chooseTarget(
  { kind, forWeb }: Pick<CatalogTest, 'kind' | 'forWeb'>,
  { asked, earlier, remembered, phones, origins }: KnownTargets,
): Target | undefined {
  const phone = only(phones);
  const origin = only(origins);
  if (kind === 'patrol') {
    // Patrol builds and serves the app itself, so an address means nothing to it.
    const device = asked?.device ?? earlier?.device ?? remembered?.device ?? (phones.length > 0 ? phone : WEB_DEVICE);
    return device === undefined ? undefined : { device };
  }
  if (forWeb) return asked ?? earlier ?? { device: WEB_DEVICE };
  // A browser needs an address, which this flow lacks.
  const given = [asked, earlier, remembered].find((target) => target && target.device !== WEB_DEVICE);
  if (given) return given;
  if (phones.length > 0 && asked === undefined) return phone === undefined ? undefined : { device: phone };
  return origin === undefined ? undefined : { url: origin };
}

/** Only the origin and path, as the rest of an address may hold a secret. */
export function describeTarget({ url, device }: Target): string {
  if (url === undefined) return device === WEB_DEVICE ? 'the browser' : `${device}`;
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/^\/$/, '');
}

export function askForTarget(phones: string[]): string {
  const address = 'the address of a web build, such as "on http://127.0.0.1:8080"';
  return phones.length > 0
    ? `Where shall it run? Name one of ${phones.join(', ')}, or ${address}.`
    : `Where shall it run? No phone is connected. Connect one, or give ${address}.`;
}
