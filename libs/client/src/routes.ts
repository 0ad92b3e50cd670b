import type { CallOptions } from './http.ts';
import type { RequestOptions } from './shapes.ts';

/** A route with its values escaped, so that an id stays one segment. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return `${path}?${new URLSearchParams(given as [string, string][])}`;
}

export function sending(
  body: object | undefined,
  { signal, idempotencyKey, requestId }: RequestOptions = {},
): CallOptions {
  return {
    body,
    signal,
    headers: {
      ...(idempotencyKey !== undefined && { 'idempotency-key': idempotencyKey }),
      ...(requestId !== undefined && { 'x-request-id': requestId }),
    },
  };
}
