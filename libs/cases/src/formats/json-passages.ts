import type { Ledger } from '../ledger.ts';

const DEEPEST = 30;

/** Enters each text of a JSON value under its key, at the path of the object that holds it. */
export function enterJson(ledger: Ledger, node: unknown, asText: (text: string) => string, path: string[] = []): void {
  if (typeof node !== 'object' || node === null || path.length > DEEPEST) return;
  const fields = Object.entries(node);
  const texts = fields.flatMap(([key, value]) => (typeof value === 'string' ? { key, value } : []));
  const keyOf = (key: string): string => (Array.isArray(node) ? (path.findLast((part) => /\D/.test(part)) ?? '') : key);
  ledger.enter({
    at: placeInJson(path),
    texts: texts.map(({ value }) => asText(value)),
    captions: texts.map(({ key }) => keyOf(key)),
    fields: true,
    // A suite's name stands above its cases.
    leads: fields.some(([key]) => /cases|suites|tests|sections/i.test(key)),
  });
  for (const [key, value] of fields) enterJson(ledger, value, asText, [...path, key]);
}

export function placeInJson(path: string[]): string {
  return path.length > 0 ? `at ${path.join('.')}` : '';
}
