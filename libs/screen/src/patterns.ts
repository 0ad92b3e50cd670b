// Patterns for `text:`, which Maestro matches against the whole text of a node.
import type { Screen } from '@maestrosmith/contracts';
import { escapeRegex } from '@maestrosmith/registry';
import { MASK } from '@maestrosmith/runtime';

const MAX_LINE_CHARS = 160;
const MAX_KNOWN_CHARS = 60;

/** A text of the screen. A secret's place in it matches anything. */
export function literalPattern(text: string): string {
  const isLong = text.length > MAX_LINE_CHARS && !text.includes(MASK);
  const kept = isLong ? text.slice(0, MAX_LINE_CHARS).toWellFormed() : text;
  return kept.split(MASK).map(escapeRegex).join('.*').replaceAll('\n', '\\n') + (isLong ? '.*' : '');
}

/** A text of several lines, of which only some matter. `kept` has their patterns by line number. */
export function linesPattern(lines: string[], kept: ReadonlyMap<number, string>): string {
  const parts = lines.map((_line, at) => kept.get(at));
  return parts
    .filter((part, at) => part !== undefined || at === 0 || parts[at - 1] !== undefined)
    .map((part) => part ?? '.*')
    .join('\\n');
}

/** Any text but these. Their numbers may change, as clocks and counters do. `patterns` are allowed too. */
export function anyTextBut(texts: string[], patterns: string[] = []): string {
  const known = texts.flatMap((text) => {
    const start = text.trim().slice(0, MAX_KNOWN_CHARS).toWellFormed();
    if (!/\p{L}/u.test(start)) return [];
    const loose = escapeRegex(start).replace(/\s+/g, '\\s+').replace(/\d+/g, '\\d+').replaceAll(MASK, '\\S+');
    return text.trim().length > MAX_KNOWN_CHARS ? `${loose}.*` : loose;
  });
  const allowed = [...new Set([...known, ...patterns])];
  return `${allowed.length > 0 ? `(?!\\s*(?:${allowed.join('|')})\\s*\\z)` : ''}\\P{L}*\\p{L}.*`;
}

/** All that a `text:` selector can match on a screen. */
export function allTextsOf({ nodes }: Screen): string[] {
  return nodes.flatMap(({ text, label, hint }) => [text, label, hint].filter((each) => each !== undefined));
}
