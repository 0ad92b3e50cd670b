import type { Parser } from '../grammar.ts';
import type { Mark } from './marks.ts';

/** The longest phrase that the reader has a meaning for. */
const MAX_KEYWORDS = 5;

/** Reads marks from left to right. */
export class Cursor {
  at = 0;
  readonly marks: Mark[];

  constructor(marks: Mark[]) {
    this.marks = marks;
  }

  get isDone(): boolean {
    return this.at >= this.marks.length;
  }

  peek(offset = 0): Mark | undefined {
    return this.marks[this.at + offset];
  }

  /** The meaning of the longest phrase that starts here, which it then moves past. */
  take<Meaning>(parser: Parser<Meaning>): Meaning | undefined {
    for (let size = Math.min(MAX_KEYWORDS, this.marks.length - this.at); size > 0; size--) {
      const [meaning] = parser(this.marks.slice(this.at, this.at + size));
      if (meaning === undefined) continue;
      this.at += size;
      return meaning;
    }
    return undefined;
  }

  /** Moves past the next word, if it is one of these. */
  takeWord(...words: string[]): string | undefined {
    const word = words.find((each) => each === this.peek()?.word);
    if (word !== undefined) this.at++;
    return word;
  }

  sees(parser: Parser<unknown>, offset = 0): boolean {
    const { at } = this;
    this.at += offset;
    const found = this.take(parser) !== undefined;
    this.at = at;
    return found;
  }

  /** Goes back to where it was if `read` finds nothing. */
  attempt<Result>(read: () => Result | undefined): Result | undefined {
    const { at } = this;
    const result = read();
    if (result === undefined) this.at = at;
    return result;
  }

  since(start: number): Mark[] {
    return this.marks.slice(start, this.at);
  }
}
