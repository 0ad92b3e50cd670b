import type { Random } from './random.ts';
import { type Reader, tokens } from './reader.ts';

const AWKWARD = [
  ...' \t\n\r"\'\\/,.:;-_*#|&<>()[]{}$%0a1A\0\u00a0\u0085\u2028\uFEFF\u0301\u202e\uE000İßé😀',
  '\ud800',
  ...tokens('\r\n¦\x1b[31m¦${¦${A}¦$&¦__proto__¦constructor¦toString¦null¦-1¦1e999¦99999999999999999999¦a '),
];
const PAIRS = tokens('( )¦[ ]¦{ }¦" "¦${ }¦<b> </b>¦{"a": }').map((pair) => pair.split(' '));

/** A text with one part that can be repeated to any length. */
export interface Growth {
  description: string;
  at(size: number): string;
}

function tokenFor(reader: Reader, random: Random): string {
  return random.pick(random.below(2) ? reader.tokens : AWKWARD);
}

/** Some characters, words or lines of a text. */
function spanOf(text: string, random: Random): [start: number, end: number] {
  const edge = random.pick([/(?:)/g, /\b/g, /\b/g, /^/gm]);
  const next = (from: number): number => {
    edge.lastIndex = from;
    return edge.exec(text)?.index ?? text.length;
  };
  const start = next(random.below(text.length + 1));
  let end = start;
  for (let count = 1 + random.below(random.pick([1, 3, 8])); count > 0; count--) end = next(end + 1);
  return [start, end];
}

export function damage(reader: Reader, random: Random): string {
  let text = random.pick(reader.seeds);
  for (let count = 1 + random.below(random.pick([1, 3, 8])); count > 0; count--) {
    const [start, end] = spanOf(text, random);
    const [own, other, token] = [text.slice(start, end), random.pick(reader.seeds), tokenFor(reader, random)];
    const middle = random.pick(['', token, token, token + own, own + own, other.slice(...spanOf(other, random))]);
    text = text.slice(0, start) + middle + (random.below(40) ? text.slice(end) : '');
  }
  return text.slice(0, reader.limit);
}

/** A long run of one piece, many pieces that differ, or deep nesting. */
export function grow(reader: Reader, random: Random): Growth {
  const seed = random.pick(reader.seeds);
  const [start, end] = spanOf(seed, random);
  const [head, own, tail] = [seed.slice(0, start), seed.slice(start, end), seed.slice(end)];
  const [first, second] = [tokenFor(reader, random), tokenFor(reader, random)];
  const shape = random.pick(['run', 'run', 'run', 'numbered', 'nested']);
  const unit = random.pick([own, own, first, first, first + second]) || first;
  const [open = '', close = ''] = random.below(2) ? random.pick(PAIRS) : [unit, second];
  const count = (size: number, each: number): number => Math.max(0, Math.floor((size - seed.length) / each));
  const middle = (size: number): string => {
    if (shape === 'run') return unit.repeat(count(size, unit.length));
    if (shape === 'nested') {
      const depth = count(size, open.length + close.length);
      return open.repeat(depth) + own + close.repeat(depth);
    }
    const numbered = (_: unknown, at: number): string =>
      unit.replace(/(?<=\w)(?=\W*$)|$/, at.toString(36).padStart(4, '0'));
    return Array.from({ length: count(size, unit.length + 4) }, numbered).join('');
  };
  const piece = JSON.stringify(shape === 'nested' ? [open, close] : unit.slice(0, 80));
  return {
    description: `${shape} ${piece} after ${JSON.stringify(head.slice(-30))}`,
    at: (size) => head + middle(size) + tail,
  };
}
