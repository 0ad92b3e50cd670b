import type { FileChange } from '@maestrosmith/contracts';
import { groupBy } from '@maestrosmith/registry';
import { diffArrays } from 'diff';

/** The lines from `start` up to `end` become `text`. Where the two are equal, it is an insertion. */
interface Hunk {
  start: number;
  end: number;
  text: string;
}

function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function hunksOf(base: string[], after: string): Hunk[] {
  const hunks: Hunk[] = [];
  let [at, removed, added]: [number, string[], string[]] = [0, [], []];
  const close = (): void => {
    const start = at - removed.length;
    // Line by line where that can be, so that two renames on neighbouring lines stay apart.
    if (removed.length === added.length)
      hunks.push(...added.map((text, line) => ({ start: start + line, end: start + line + 1, text })));
    else hunks.push({ start, end: at, text: added.join('') });
    [removed, added] = [[], []];
  };
  for (const part of diffArrays(base, linesOf(after))) {
    if (part.added) added.push(...part.value);
    else if (part.removed) removed.push(...part.value);
    else close();
    if (!part.added) at += part.value.length;
  }
  close();
  return hunks;
}

/** A text with the edits of all its versions. One that several have is made once. Nothing if two edits collide. */
export function mergeTexts(base: string, versions: string[]): string | undefined {
  const lines = linesOf(base);
  const distinct = new Map(
    versions.flatMap((text) => hunksOf(lines, text)).map((hunk) => [JSON.stringify(hunk), hunk]),
  );
  let merged = '';
  let last: Hunk | undefined;
  for (const hunk of [...distinct.values()].toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (last && (hunk.start < last.end || (hunk.start === last.start && hunk.end === last.end))) return undefined;
    merged += lines.slice(last?.end ?? 0, hunk.start).join('') + hunk.text;
    last = hunk;
  }
  return merged + lines.slice(last?.end ?? 0).join('');
}

/** Changes that were each made to the same files, as one for each file. Nothing if two of them collide. */
export function mergeChanges(changes: FileChange[]): FileChange[] | undefined {
  const merged: FileChange[] = [];
  for (const [file, ofFile] of groupBy(changes, (change) => change.file)) {
    const before = ofFile[0]?.before ?? '';
    const versions = ofFile.map((change) => change.after);
    const after = ofFile.every((change) => change.before === before) ? mergeTexts(before, versions) : undefined;
    if (after === undefined) return undefined;
    const secretInputs = [...new Set(ofFile.flatMap((change) => change.secretInputs ?? []))];
    merged.push({ file, before, after, ...(secretInputs.length > 0 && { secretInputs }) });
  }
  return merged;
}
