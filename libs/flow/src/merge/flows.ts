import type { Clash } from '@maestrosmith/contracts';
import { newlineOf } from '../edit/text.ts';
import { isError } from '../findings.ts';
import { type ParsedFlow, parseFlow } from '../grammar/parse.ts';
import { linesOf, regionsOf } from './pieces.ts';

/** The time of a comparison grows with the square of this, and a request waits for it. */
const MAX_EDITED_PIECES = 1000;
/** It also waits for four texts to be parsed. */
const MAX_MERGED_CHARS = 100_000;

export interface FlowVersions {
  /** What both began from. */
  base: string;
  /** What was saved meanwhile. */
  theirs: string;
  yours: string;
}

export interface FlowMerge {
  /** With the edits of both, and only yours where they clash. */
  text: string;
  clashes: Clash[];
}

/** Other line ends, or none at the end, are no edit. */
function normalised(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/(?<!\n)$/, '\n');
}

/** Each command and each key of the header is one piece, with all that it holds. Any other line is one too. */
function piecesOf({ source, header, body }: ParsedFlow): string[] {
  const keys = header?.node.kind === 'map' ? header.node.entries : [];
  const spans = [...keys.map(({ key, value }) => ({ start: key.start, end: value.end })), ...(body?.items ?? [])];
  const pieces: string[] = [];
  let offset = 0;
  let at = 0;
  for (const line of linesOf(source)) {
    while ((spans[at]?.end ?? Infinity) <= offset) at++;
    pieces.push((spans[at]?.start ?? Infinity) < offset ? `${pieces.pop()}${line}` : line);
    offset += line.length;
  }
  return pieces;
}

function counter(pieces: string[]): (piece: string) => number {
  const counts = new Map<string, number>();
  for (const piece of pieces) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return (piece) => counts.get(piece) ?? 0;
}

/** A move reads as a removal and an insertion. So it could undo the other side's removal, or double its move. */
function undoesOrDoubles(base: string[], theirs: string[], yours: string[], merged: string[]): boolean {
  const inBase = counter(base);
  const inTheirs = counter(theirs);
  const inYours = counter(yours);
  const inMerged = counter(merged);
  return base.some(
    (piece) =>
      piece.trim() !== '' &&
      (inTheirs(piece) === inBase(piece) || inYours(piece) === inBase(piece)) &&
      inMerged(piece) !== inTheirs(piece) + inYours(piece) - inBase(piece),
  );
}

/** A key that stands twice counts, as one of its values is lost. */
function errorsIn({ findings }: ParsedFlow): number {
  return findings.filter((finding) => isError(finding) || finding.rule === 'duplicate-key').length;
}

/**
 * Merges two edits of a flow. They clash where both change one command or key, or both add at one place. The whole
 * texts clash where the merged one would be no flow, or would have more errors than either.
 */
export function mergeFlows(versions: FlowVersions): FlowMerge {
  if (versions.theirs === versions.base) return { text: versions.yours, clashes: [] };
  if ([versions.base, versions.theirs].includes(versions.yours)) return { text: versions.theirs, clashes: [] };
  const whole = { text: versions.yours, clashes: [{ line: 1, ...versions }] };
  if (Math.max(versions.base.length, versions.theirs.length, versions.yours.length) > MAX_MERGED_CHARS) return whole;
  const base = parseFlow(normalised(versions.base));
  const theirs = parseFlow(normalised(versions.theirs));
  const yours = parseFlow(normalised(versions.yours));
  if (!base.body || !theirs.body || !yours.body) return whole;

  const before = piecesOf(base);
  const after = [piecesOf(theirs), piecesOf(yours)] as const;
  const regions = regionsOf(before, [...after], { maxEditLength: MAX_EDITED_PIECES, isOrdered: true });
  const clashes: Clash[] = [];
  let line = 1;
  for (const region of regions) {
    const [their = '', your = ''] = region.versions.map((pieces) => pieces.join(''));
    if (!region.merged) clashes.push({ line, base: region.base.join(''), theirs: their, yours: your });
    line += linesOf(your).length;
  }
  const pieces = regions.flatMap(({ merged, versions: [, your = []] }) => merged ?? your);
  const flow = parseFlow(pieces.join(''));
  if (!flow.body || errorsIn(flow) > Math.max(errorsIn(theirs), errorsIn(yours))) return whole;
  if (clashes.length === 0 && undoesOrDoubles(before, ...after, pieces)) return whole;
  return { text: flow.source.replaceAll('\n', newlineOf(versions.theirs)), clashes };
}
