// Patterns for `text:`, which Maestro matches against the whole text of a node.
import type { Screen } from '@maestrosmith/contracts';
import { escapeRegex } from '@maestrosmith/registry';
import { MASK } from '@maestrosmith/runtime';

const MAX_LINE_CHARS = 160;
const MAX_KNOWN_CHARS = 60;
const LINES_BEFORE = '(.*\\n)?';
const LINES_AFTER = '(\\n.*)?';

/** A text of the screen. A secret's place in it matches anything. */
export function literalPattern(text: string): string {
  const isLong = text.length > MAX_LINE_CHARS && !text.includes(MASK);
  const kept = isLong ? text.slice(0, MAX_LINE_CHARS).toWellFormed() : text;
  return kept.split(MASK).map(escapeRegex).join('.*').replaceAll('\n', '\\n') + (isLong ? '.*' : '');
}

/** The text around what a claim is about. Its numbers, such as a date's, may differ on the next run. */
export function contextPattern(text: string): string {
  return literalPattern(text).replace(/\d+/g, '\\d+');
}

/** A text of several lines, of which only some matter. `kept` has their patterns by line number. */
export function linesPattern(lines: string[], kept: ReadonlyMap<number, string>): string {
  const parts = lines.map((_line, at) => kept.get(at));
  return parts
    .filter((part, at) => part !== undefined || at === 0 || parts[at - 1] !== undefined)
    .map((part) => part ?? '.*')
    .join('\\n');
}

/**
 * Maestro's web driver deletes a text's first line break. These are the ways to make one break of a pattern survive that.
 * Beside a wildcard the break is the only edge of a line, so the word that was next to it takes its place.
 */
export function acrossDeletedBreak(pattern: string, text: string): string[] {
  const [first = '', second = ''] = text.split('\n');
  const loose = (word = ''): string => literalPattern(word).replace(/\d+/g, '\\d+');
  // "10" and "0 left" read as "100 left", so only the whole rest of the text says where a number ends.
  const needsLines = (/\d$/.test(first) && /^\d/.test(second)) || first === '' || second === '';
  const [tail, head] = needsLines
    ? [`\\A${literalPattern(first)}`, `${literalPattern(text.slice(first.length + 1))}\\z`]
    : [loose(/\S{0,20}\s*$/u.exec(first.slice(-40))?.[0]), loose(/^\s*\S{0,20}/u.exec(second)?.[0])];
  const breaks = [...pattern.matchAll(/\\./gs)].filter(([escape]) => escape === '\\n');
  return breaks.map(({ index }) => {
    const [before, after] = [pattern.slice(0, index), pattern.slice(index + 2)];
    const word = after.startsWith('.*') ? head : before.endsWith('.*') ? tail : '';
    return `${before}${word ? `(\\n|${word})` : '\\n?'}${after}`;
  });
}

/** A line, alone or in a card. */
export function inAnyLine(pattern: string): string {
  return `${LINES_BEFORE}${pattern}${LINES_AFTER}`;
}

/** The same where Maestro's web driver may have joined the line to any other. A bare number would then be in too many. */
export function inAnyJoinedLine(pattern: string): string {
  if (!pattern.startsWith(LINES_BEFORE) || !pattern.endsWith(LINES_AFTER)) return pattern;
  const line = pattern.slice(LINES_BEFORE.length, -LINES_AFTER.length);
  return /\p{L}{3}/u.test(line) ? `(.*(\\n|\\S))?${line}((\\n|\\S).*)?` : pattern;
}

/** Any text but these. Their numbers may change, as clocks and counters do. `patterns` are allowed too. */
export function anyTextBut(texts: string[], patterns: string[] = []): string {
  const known = texts.flatMap((text) => {
    const start = text.trim().slice(0, MAX_KNOWN_CHARS).toWellFormed();
    if (!/\p{L}/u.test(start)) return [];
    // Maestro's web driver deletes a line break.
    const spaces = (gap: string): string => (gap.includes('\n') ? '\\s*' : '\\s+');
    const loose = escapeRegex(start).replace(/\s+/g, spaces).replace(/\d+/g, '\\d+').replaceAll(MASK, '\\S+');
    return text.trim().length > MAX_KNOWN_CHARS ? `${loose}.*` : loose;
  });
  const allowed = [...new Set([...known, ...patterns])];
  return `${allowed.length > 0 ? `(?!\\s*(?:${allowed.join('|')})\\s*\\z)` : ''}\\P{L}*\\p{L}.*`;
}

/** All that a `text:` selector can match on a screen. */
export function allTextsOf({ nodes }: Screen): string[] {
  return nodes.flatMap(({ text, label, hint }) => [text, label, hint].filter((each) => each !== undefined));
}
