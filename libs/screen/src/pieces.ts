// One line often says several things: "2 items • $45.00", "No account? Sign up".

/** A part of a line, with what stands before and after it. */
export interface Piece {
  lead: string;
  text: string;
  tail: string;
}

const MAX_LINE_CHARS = 300;
/** A comma, a dash or a stop parts two things only beside a space, so that numbers and dates stay whole. */
const SEPARATOR = /\s*[•·|]\s*|\s+[-–—]\s+|[,;]\s+|(?<=[.?!])\s+(?=\p{Lu})|\s{2,}|\s+\(|\)\s*/gu;

/** A line with no separator is its one piece. */
export function piecesOf(line: string): Piece[] {
  const gaps = line.length > MAX_LINE_CHARS ? [] : [...line.matchAll(SEPARATOR)];
  const starts = [0, ...gaps.map(({ 0: gap, index }) => index + gap.length)];
  return starts.flatMap((start, at) => {
    const end = gaps[at]?.index ?? line.length;
    return end > start ? { lead: line.slice(0, start), text: line.slice(start, end), tail: line.slice(end) } : [];
  });
}
