export interface Position {
  line: number;
  column: number;
}

/** Turns offsets into lines and columns, counted from 1. */
export class LineIndex {
  private readonly starts = [0];

  constructor(source: string) {
    if (source.startsWith('\uFEFF')) this.starts[0] = 1;
    for (const match of source.matchAll(/\r\n?|\n/g)) this.starts.push(match.index + match[0].length);
  }

  startOf(line: number): number {
    return this.starts[line - 1] ?? 0;
  }

  positionOf(offset: number): Position {
    let [low, high] = [0, this.starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(0, offset - (this.starts[low] ?? 0)) + 1 };
  }
}

export function lineStart(source: string, offset: number): number {
  let at = offset;
  while (at > 0 && !'\r\n'.includes(source.charAt(at - 1)) && !(at === 1 && source[0] === '\uFEFF')) at--;
  return at;
}

/** The offset of the line break that ends the line, or the end of the text. */
export function lineEnd(source: string, offset: number): number {
  let at = offset;
  while (at < source.length && !'\r\n'.includes(source.charAt(at))) at++;
  return at;
}
