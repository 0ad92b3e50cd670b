// A flow's own `text:` and `id:` patterns, against elements as a record has them.
import { runInNewContext } from 'node:vm';
import type { RecordedElement, Screen, ScreenNode } from '@maestrosmith/contracts';
import type { PlainMap } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { Matcher, type Selector } from '@maestrosmith/runtime';
import { literalPattern } from '@maestrosmith/screen';
import { diffArrays } from 'diff';
import { headOf, nameOf, shapeOf } from './elements.ts';
import type { Pair } from './pairing.ts';

const PATTERN_LIMIT_MS = 200;
/** Stands where a record does not say whether a text had a space or a line break. */
const GAP = '\v';
const GAP_IN_PATTERN = String.raw`(?: |\\n\??|\\s[*+]?)+`;

// A flow is untrusted input, so a pattern of its own may never end.
const matcher = new Matcher((work) => runInNewContext('work()', { work }, { timeout: PATTERN_LIMIT_MS }));

/** What a flow's selector finds. Only a live page can answer its `css`, so that is left out. */
export function find(screen: Screen, { css: _css, ...selector }: PlainMap): ScreenNode[] {
  try {
    return matcher.find(screen, selector as Selector);
  } catch {
    return [];
  }
}

function matches(node: Partial<ScreenNode>, selector: PlainMap): boolean {
  const box = { x: 0, y: 0, width: 0, height: 0 };
  return find({ ...box, source: '', nodes: [{ parent: -1, box, ...node }] }, selector).length > 0;
}

export function hasId({ id }: RecordedElement, pattern: string): boolean {
  return matches({ id }, { id: pattern });
}

/** Whether a pattern matches its name. A record joins the lines of a text, and knows where the first one ends. */
export function hasName(element: RecordedElement, pattern: string, lines?: string[]): boolean {
  const whole = nameOf(element);
  const head = headOf(element);
  if (whole === '') return false;
  if (head === whole) return element.names.some((text) => matches({ text }, { text: pattern }));
  if (lines) return matches({ text: lines.join('\n') }, { text: pattern });
  const loose = pattern.replace(/\\.| /gs, (part) => (part === '\\n' ? '[\\n\\x0B]' : part === ' ' ? '\\s' : part));
  return matches(
    { text: `${head.replace(/^(\d+\+?) /, `$1${GAP}`)}\n${whole.slice(head.length + 1).replaceAll(' ', GAP)}` },
    { text: loose },
  );
}

export function hasValue({ value }: RecordedElement, pattern: string): boolean {
  return matches({ text: value }, { text: pattern });
}

/** Finds some words in a pattern, which a person may or may not have escaped. */
function spellingOf(words: string[]): RegExp {
  const spell = (word: string): string => word.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\\\?${escapeRegex(sign)}`);
  return new RegExp(
    String.raw`(?<=^|[^\p{L}\p{N}\\]|\\[nsA])${words.map(spell).join(GAP_IN_PATTERN)}(?![\p{L}\p{N}])`,
    'iu',
  );
}

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** Whether a pattern spells all of a text, as one that matches anything but a field's label does. */
export function spells(pattern: string, text: string): boolean {
  return text !== '' && spellingOf(wordsOf(text)).test(pattern);
}

function replaced(pattern: string, was: string[], now: string[]): string {
  return pattern.replace(spellingOf(was), () => literalPattern(now.join(' ')));
}

/** A stretch of a text. Where `now` is absent, it has not changed. */
interface Stretch {
  was: string[];
  now?: string[];
}

type Side = 'before' | 'after';

/** Each change takes in a word beside it where it would otherwise be from nothing or to nothing. */
function stretchesOf(was: string, now: string, side: Side): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { value, added, removed } of diffArrays(wordsOf(was), wordsOf(now))) {
    const last = stretches.at(-1);
    if (!added && !removed) stretches.push(...value.map((word) => ({ was: [word] })));
    else if (last?.now && added) last.now.push(...value);
    else stretches.push({ was: added ? [] : value, now: added ? value : [] });
  }
  for (const stretch of stretches.filter((each) => each.now?.length === 0 || each.was.length === 0)) {
    const at = stretches.indexOf(stretch);
    const from = Math.max(0, side === 'before' ? at - 1 : Math.min(at, stretches.length - 2));
    const sides = stretches.splice(from, 2);
    const joined = { was: sides.flatMap((each) => each.was), now: sides.flatMap((each) => each.now ?? each.was) };
    stretches.splice(from, 0, joined);
  }
  return stretches;
}

export interface Respelling {
  /** Absent where no change of its words makes the pattern match. */
  pattern?: string;
  /** The new name, less the changes that the pattern leaves open: numbers, and other lines of a card. */
  name: string;
}

function respellTaking(side: Side, pattern: string, { green, red, lines: shown }: Pair): Respelling {
  const was = nameOf(green);
  const head = headOf(green);
  if (spells(pattern, was))
    return { pattern: replaced(pattern, wordsOf(was), wordsOf(nameOf(red))), name: nameOf(red) };
  let respelt = pattern;
  const lines: [string, string][] = [
    [head, headOf(red)],
    [was.slice(head.length), nameOf(red).slice(headOf(red).length)],
  ];
  const words = lines.flatMap(([old, now], line) =>
    stretchesOf(old, now, side).flatMap((stretch) => {
      const before = respelt;
      if (stretch.now && stretch.was.length > 0) respelt = replaced(respelt, stretch.was, stretch.now);
      const isOpen = line > 0 || shapeOf(stretch.was.join()) === shapeOf(stretch.now?.join() ?? '');
      return respelt === before && isOpen ? stretch.was : (stretch.now ?? stretch.was);
    }),
  );
  return hasName(red, respelt, shown) ? { pattern: respelt, name: words.join(' ') } : { name: nameOf(red) };
}

/** A pattern for an element's old name, with the words of its new one. What it left open stays open. */
export function respell(pattern: string, pair: Pair): Respelling {
  const respelt = respellTaking('before', pattern, pair);
  // A word that is new at the start of a line belongs with the next one.
  return respelt.pattern === undefined ? respellTaking('after', pattern, pair) : respelt;
}
