/** A parsed pattern, with its flags already applied. Each `source` is JavaScript, for the `v` flag. */
export type Part =
  | { kind: 'char'; source: string }
  | { kind: 'anchor'; source: string }
  | { kind: 'sequence'; parts: Part[] }
  | { kind: 'choice'; parts: Part[] }
  | { kind: 'group'; body: Part; number?: number }
  | { kind: 'atomic'; body: Part }
  | { kind: 'look'; body: Part; behind: boolean; negated: boolean }
  | { kind: 'repeat'; body: Part; min: number; max: number; lazy: boolean }
  | { kind: 'reference'; number: number; ignoreCase: boolean };

export interface Parsed {
  root: Part;
  /** The body of each capturing group, by its number. */
  groups: Map<number, Part>;
  /** Some of the pattern was read under `(?-i)`. */
  mindsCase: boolean;
}

export const ANY = '[\\s\\S]';
export const LINE_ENDS = '\\n\\r\\x85\\u2028\\u2029';

export function char(source: string): Part {
  return { kind: 'char', source };
}

export function anchor(source: string): Part {
  return { kind: 'anchor', source };
}

export function spell(code: number): string {
  const text = String.fromCodePoint(code);
  return /\w/.test(text) ? text : `\\u{${code.toString(16)}}`;
}

export function childrenOf(part: Part): Part[] {
  return 'parts' in part ? part.parts : 'body' in part ? [part.body] : [];
}

export function contains(part: Part, test: (part: Part) => boolean): boolean {
  return test(part) || childrenOf(part).some((child) => contains(child, test));
}
