import { createPatch } from 'diff';
import { type ReactElement, useMemo } from 'react';
import { Diff } from '../ui/diff.tsx';

const TIMEOUT_MS = 2000;

/** Or else a line that is added at the end would show the last one as changed. */
function ended(text: string): string {
  return text.endsWith('\n') ? text : `${text}\n`;
}

export function TextDiff({ name, before, after }: { name: string; before: string; after: string }): ReactElement {
  const patch = useMemo(
    () => createPatch(name, ended(before), ended(after), undefined, undefined, { context: 3, timeout: TIMEOUT_MS }),
    [name, before, after],
  );
  if (before === after) return <p className="muted">The two texts are the same.</p>;
  return patch === undefined ? (
    <p className="muted">The texts differ too much to be compared.</p>
  ) : (
    <Diff patch={patch} />
  );
}
