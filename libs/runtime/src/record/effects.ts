// What the app did after an input, in a form that two runs of it have in common.
import type { AppRequest, CommandEffect } from '@maestrosmith/contracts';
import type { Deeds } from '../driver.ts';

const MAX_OF_A_KIND = 30;
const MAX_CHARS = 200;
const LOCAL_ORIGIN = /\b(?:https?|wss?):\/\/(?:[\w.-]*localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?/g;

/** Sorted, as the order of answers varies. */
function tidy<Item>(items: Item[], nameOf: (item: Item) => string): Item[] {
  const named = new Map(items.map((item) => [nameOf(item), item]));
  return [...named]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, MAX_OF_A_KIND)
    .map(([, item]) => item);
}

export function hasFailed({ outcome, status = 0 }: AppRequest): boolean {
  return outcome === 'no_answer' || status >= 400;
}

/** `deeds` is absent for a driver that sees none. */
export function toCommandEffect(
  deeds: Deeds[] | undefined,
  errors: string[],
  mask: (text: string) => string,
): CommandEffect {
  // Masked before it is cut: half of a secret would escape.
  const clean = (text: string): string => mask(text).split('\n')[0]?.slice(0, MAX_CHARS).toWellFormed() ?? '';
  const requests = deeds
    ?.flatMap((each) => each.requests)
    .filter((request) => request.kind === 'data' || hasFailed(request))
    .map((request) => ({ ...request, url: clean(request.url) }));
  const writes = deeds?.flatMap((each) => each.writes.map(clean));
  return {
    requests:
      requests && tidy(requests, ({ kind, url, method, status }) => `${kind === 'asset'} ${url} ${method} ${status}`),
    writes: writes && tidy(writes, String),
    errors: tidy(
      errors.map((text) => clean(text).replace(LOCAL_ORIGIN, '')),
      String,
    ),
  };
}
