import { refuse } from '../report.ts';
import type { Mapping } from '../table/header.ts';
import { sniffSeparator } from './delimited.ts';
import { isGherkin } from './gherkin.ts';

export type TextFormat = 'json' | 'gherkin' | 'markdown' | 'delimited';

const BY_EXTENSION = new Map<string, TextFormat>([
  ['json', 'json'],
  ['feature', 'gherkin'],
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['csv', 'delimited'],
  ['tsv', 'delimited'],
]);

function opensWith(bytes: Uint8Array, signature: string): boolean {
  return Buffer.from(bytes.subarray(0, signature.length)).toString('latin1') === signature;
}

export function isZip(bytes: Uint8Array): boolean {
  return opensWith(bytes, 'PK\x03\x04');
}

export function isOldOffice(bytes: Uint8Array): boolean {
  return opensWith(bytes, '\xd0\xcf\x11\xe0');
}

function unsupported(source: string, what: string): never {
  return refuse(`${source} is ${what}`, 'UNSUPPORTED_MEDIA_TYPE');
}

export function refuseKnownBinary(bytes: Uint8Array, source: string): void {
  if (opensWith(bytes, '%PDF')) unsupported(source, 'a PDF. Export the cases as .xlsx or CSV.');
}

/** By the name where it tells, else by the content: a .txt file or an upload can be anything. */
export function formatOf(text: string, source: string, mapping: Mapping): TextFormat {
  const start = text.slice(0, 32_000).trimStart();
  const named = BY_EXTENSION.get(source.split('.').at(-1)?.toLowerCase() ?? '');
  if (named === 'json') return named;
  // An export may leave a stray NUL in a text.
  if ((start.slice(0, 1000).match(/[\x00-\x06]/g)?.length ?? 0) > 2)
    unsupported(source, 'not text and not a workbook. Export the cases as .xlsx or CSV.');
  if (named !== 'markdown' && /^<(?:\?xml|!doctype|html|table)/i.test(start))
    unsupported(source, 'XML or HTML. Export the cases as .xlsx or CSV.');
  if (named) return named;
  if (/^(?:\{|\[\s*[{\]]|\/[/*])/.test(start)) return 'json';
  if (/^\|? ?:?-{3,}:? ?\|/m.test(start)) return 'markdown';
  if (sniffSeparator(start, mapping).fields > 1) return 'delimited';
  if (isGherkin(start) && !start.includes('```')) return 'gherkin';
  return /^(?:#{1,6} |(?:test )?steps:)/im.test(start) ? 'markdown' : 'delimited';
}
