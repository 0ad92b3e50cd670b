// An approved diff, over a flow that somebody has changed since it was made.
import { describeClashes, type FileChange, type HealRecord } from '@maestrosmith/contracts';
import { mergeFlows } from '@maestrosmith/flow';
import { refusal } from './approval.ts';

/** The same change, made to the text that the flow has now. `remedy` is what to do if the two clash. */
export function rebased(change: FileChange, present: string, remedy = 'Heal it again'): FileChange {
  const { text, clashes } = mergeFlows({ base: change.before, theirs: present, yours: change.after });
  if (clashes.length === 0) return { ...change, before: present, after: text };
  throw refusal(`${change.file} has changed since the diff was made, and ${describeClashes(clashes)}. ${remedy}`);
}

/** The heal's run proved another text than the one that these files now have. */
export function withMerged<Heal extends HealRecord>(heal: Heal, files: string[]): Heal {
  const merged = files.filter((file) => !heal.merged?.includes(file));
  if (merged.length === 0) return heal;
  const note = `${merged.join(', ')} had changed since. Both changes are kept, and have not been run together.`;
  return { ...heal, merged: [...(heal.merged ?? []), ...merged], explanation: `${heal.explanation} ${note}` };
}
