// A three-way merge of texts that are cut into pieces. `diff` finds the changes, and has no merge of its own.
import { diffArrays } from 'diff';

/** The pieces from `start` up to `end` become `pieces`. Where the two are equal, it is an insertion. */
interface Hunk {
  start: number;
  end: number;
  pieces: string[];
}

/** A stretch of the base, and what each version has in its place. */
export interface Region {
  base: string[];
  versions: string[][];
  /** With all edits. Absent where two collide. */
  merged?: string[];
}

export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksOf(base: string[], after: string[], maxEditLength: number): Hunk[] {
  const parts = diffArrays(base, after, { maxEditLength });
  if (!parts) return [{ start: 0, end: base.length, pieces: after }];
  const hunks: Hunk[] = [];
  let start = 0;
  let end = 0;
  let added: string[] = [];
  const close = (): void => {
    // Piece by piece where that can be, so that two renames on neighbouring lines stay apart.
    if (end - start === added.length)
      for (const [at, piece] of added.entries())
        hunks.push({ start: start + at, end: start + at + 1, pieces: [piece] });
    else hunks.push({ start, end, pieces: added });
    added = [];
  };
  for (const part of parts) {
    if (part.added) added = added.concat(part.value);
    else if (part.removed) end += part.count;
    else {
      close();
      end += part.count;
      start = end;
    }
  }
  close();
  return hunks;
}

interface Overlap {
  start: number;
  end: number;
  hunks: (Hunk & { version: number })[];
}

/** Whether two hunks meet, and what they add there would stand in an order that neither chose. */
function addAtOnePlace(first: Hunk, second: Hunk): boolean {
  const adds = ({ start, end, pieces }: Hunk): boolean => pieces.length > end - start;
  return first.end === second.start && adds(first) && adds(second);
}

function overlapsOf(hunks: Overlap['hunks'], isOrdered: boolean): Overlap[] {
  const overlaps: Overlap[] = [];
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = overlaps.at(-1);
    const isRival = isOrdered && last?.hunks.some((earlier) => addAtOnePlace(earlier, hunk));
    if (last && (isRival || hunk.start < last.end || (hunk.start === last.start && hunk.end === last.end))) {
      last.end = Math.max(last.end, hunk.end);
      last.hunks.push(hunk);
    } else overlaps.push({ start: hunk.start, end: hunk.end, hunks: [hunk] });
  }
  return overlaps;
}

function versionIn(base: string[], { start, end, hunks }: Overlap, version: number): string[] {
  const own = hunks.filter((hunk) => hunk.version === version);
  const edited = own.flatMap((hunk, at) => [...base.slice(own[at - 1]?.end ?? start, hunk.start), ...hunk.pieces]);
  return [...edited, ...base.slice(own.at(-1)?.end ?? start, end)];
}

interface Merging {
  /** A version that adds and removes more pieces than this counts as all new. */
  maxEditLength?: number;
  /** Each piece is a step, so additions collide even where one comes with a change of its neighbour. */
  isOrdered?: boolean;
}

/** The whole base, in order. */
export function regionsOf(
  base: string[],
  versions: string[][],
  { maxEditLength = Infinity, isOrdered = false }: Merging = {},
): Region[] {
  const hunks = versions.flatMap((after, version) =>
    hunksOf(base, after, maxEditLength).map((hunk) => ({ ...hunk, version })),
  );
  const untouched = (pieces: string[]): Region => ({
    base: pieces,
    versions: versions.map(() => pieces),
    merged: pieces,
  });
  const overlaps = overlapsOf(hunks, isOrdered);
  const regions = overlaps.flatMap((overlap, at) => {
    const was = base.slice(overlap.start, overlap.end);
    const now = versions.map((_after, version) => versionIn(base, overlap, version));
    const [first = was, ...others] = now.filter((pieces) => pieces.join('') !== was.join(''));
    const agree = others.every((pieces) => pieces.join('') === first.join(''));
    return [
      untouched(base.slice(overlaps[at - 1]?.end ?? 0, overlap.start)),
      { base: was, versions: now, merged: agree ? first : undefined },
    ];
  });
  return [...regions, untouched(base.slice(overlaps.at(-1)?.end ?? 0))];
}

/** A text with the edits of all its versions, by lines. One that several have is made once. Nothing if two collide. */
export function mergeTexts(base: string, versions: string[]): string | undefined {
  const regions = regionsOf(linesOf(base), versions.map(linesOf));
  return regions.every(({ merged }) => merged) ? regions.flatMap(({ merged }) => merged).join('') : undefined;
}
