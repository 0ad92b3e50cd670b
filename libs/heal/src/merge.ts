import type { FileChange } from '@maestrosmith/contracts';
import { mergeTexts } from '@maestrosmith/flow';
import { groupBy } from '@maestrosmith/registry';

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
