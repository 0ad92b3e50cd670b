import type { TextEdit } from '../findings.ts';
import { type PlainMap, type PlainValue, printScalar, quote } from '../print.ts';
import { lineEnd, lineStart } from '../yaml/lines.ts';
import type { Span } from '../yaml/nodes.ts';

export class OverlappingEditsError extends Error {
  constructor() {
    super('Two changes touch the same text.');
  }
}

export function applyEdits(source: string, edits: TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < done) throw new OverlappingEditsError();
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

export function newlineOf(source: string): string {
  return /\r\n?|\n/.exec(source)?.[0] ?? '\n';
}

export function marginAt(source: string, offset: number): string {
  return ' '.repeat(offset - lineStart(source, offset));
}

export function insertAt(offset: number, text: string): TextEdit {
  return { start: offset, end: offset, text };
}

/** Where the line before that of `offset` ends. Nothing on the first line. */
export function endOfLineAbove(source: string, offset: number): number | undefined {
  const start = lineStart(source, offset);
  if (!/[\r\n]/.test(source.charAt(start - 1))) return undefined;
  return start - (source.endsWith('\r\n', start) ? 2 : 1);
}

/** Where the line after that of `offset` starts. */
export function startOfLineBelow(source: string, offset: number): number {
  const end = lineEnd(source, offset);
  return Math.min(source.length, end + (source.startsWith('\r\n', end) ? 2 : 1));
}

export function lineAt(source: string, offset: number): string {
  return source.slice(lineStart(source, offset), lineEnd(source, offset));
}

export function linesBelow(source: string, offset: number, lines: string[]): TextEdit {
  const newline = newlineOf(source);
  return insertAt(lineEnd(source, offset), lines.map((line) => newline + line).join(''));
}

/** Removes whole lines, with one of their line breaks. */
export function removeLines(source: string, { start, end }: Span): TextEdit {
  const above = endOfLineAbove(source, start);
  if (above !== undefined) return { start: above, end: lineEnd(source, end), text: '' };
  return { start: lineStart(source, start), end: startOfLineBelow(source, end), text: '' };
}

export function printInline(value: PlainValue): string {
  if (typeof value !== 'object') return printScalar(value);
  if (Array.isArray(value)) return `[${value.map(printInline).join(', ')}]`;
  return `{ ${printInlinePairs(value)} }`;
}

export function printInlinePairs(map: PlainMap): string {
  return Object.entries(map)
    .flatMap(([key, value]) =>
      value === undefined ? [] : `${/^\w+$/.test(key) ? key : quote(key)}: ${printInline(value)}`,
    )
    .join(', ');
}
