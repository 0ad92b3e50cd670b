import { listedAs } from '@maestrosmith/language';
import { neverTouchMessage } from '@maestrosmith/runtime';
import type { CaseState } from '../case-state.ts';

/** Also notes the entry as what holds the task up. */
export function forbiddenReason(entry: string, state: CaseState): string {
  state.cause = { kind: 'never-touch', name: entry };
  return neverTouchMessage(entry);
}

/** Why the control of these labels and ids must not be pressed, if the project has said so. */
export function whyForbidden(names: (string | undefined)[], state: CaseState): string | undefined {
  const listed = listedAs(
    names.filter((name) => name !== undefined),
    { neverTouch: state.controls.neverTouch },
  );
  return listed && forbiddenReason(listed.entry, state);
}
