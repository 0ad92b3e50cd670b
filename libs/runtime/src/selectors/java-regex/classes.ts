import { codeOf, readEscape } from './escapes.ts';
import { rangeVariantsOf, variantsOf } from './letter-case.ts';
import { refuse, type Scanner } from './scanner.ts';

const VERTICAL_TAB = 11;

function readEnd(scanner: Scanner, inRange: boolean): number | string {
  const next = scanner.next();
  if (next !== '\\') return codeOf(next);
  // In a range, `\v` keeps its older meaning.
  return scanner.match(inRange ? /v/y : /v(?=-)/y) ? VERTICAL_TAB : readEscape(scanner);
}

function readMember(scanner: Scanner): string {
  const first = readEnd(scanner, false);
  if (typeof first === 'string') return first;
  scanner.peek();
  if (!scanner.match(/-(?![[\]])/y)) return variantsOf(first, scanner);
  const last = readEnd(scanner, true);
  if (typeof last === 'string' || last < first) refuse('a range is out of order');
  return rangeVariantsOf(first, last, scanner);
}

/** Reads a class after its `[`. A union binds tighter than `&&`, and `^` applies to the whole. */
export function readClass(scanner: Scanner): string {
  const negated = scanner.match(/\^/y) !== undefined;
  const operands: string[] = [];
  let members = '';
  // A `]` that comes first is a member.
  for (let first = true; first || !scanner.take(']'); first = false) {
    if (scanner.take('&&')) {
      operands.push(members);
      members = '';
    } else members += scanner.take('[') ? readClass(scanner) : readMember(scanner);
  }
  const sets = [...operands, members].filter(Boolean);
  if (sets.length === 0) refuse('a class is empty');
  return `[${negated ? '^' : ''}${sets.length === 1 ? sets[0] : sets.map((set) => `[${set}]`).join('&&')}]`;
}
