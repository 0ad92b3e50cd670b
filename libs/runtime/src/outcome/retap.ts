import type { Screen, ScreenNode, WithheldReason } from '@maestrosmith/contracts';
import { controlSafety, type ControlSafety } from '@maestrosmith/language';
import type { Catalog } from '@maestrosmith/registry';
import { controlOf, subtreeOf } from '../screen-tree.ts';

/** `doubtful`: all that changed may yet prove to be a ticker. `activity`: nothing shows, but the app did something. */
export type Effect = 'changed' | 'doubtful' | 'activity' | 'unchanged' | 'ambiguous';

export interface TapFacts {
  requested: boolean;
  safety: ControlSafety;
  touches: number;
}

export const WITHHELD: Record<WithheldReason, string> = {
  'not-requested': 'repeating is turned off',
  'unsafe-control': 'a second tap on this control could act twice',
  'unknown-control': 'the control is not known to be safe to repeat. If it is, add retryTapIfNoChange: true',
  'app-activity': 'the app reacted out of sight, so the tap landed',
  'no-evidence': 'the captures around it cannot be compared',
  'target-gone': 'the control can no longer be tapped',
  'already-repeated': 'it was sent twice already',
};

/** Why a tap with no visible effect is not sent again. Nothing means that it may be. */
export function whyWithheld({ requested, safety, touches }: TapFacts, effect: Effect): WithheldReason | undefined {
  if (touches > 1) return 'already-repeated';
  if (!requested) return 'not-requested';
  // A slow payment and a lost tap look alike, so only the control's kind can clear a second touch.
  if (safety !== 'safe') return safety === 'unsafe' ? 'unsafe-control' : 'unknown-control';
  if (effect === 'ambiguous') return 'no-evidence';
  return effect === 'activity' ? 'app-activity' : undefined;
}

/** Judges the control that a touch on a node works, by all that the screen and the registry say of it. */
export function safetyOf(screen: Screen, node: ScreenNode, catalog?: Catalog): ControlSafety {
  const control = controlOf(screen, node);
  const parts = [...new Set([node, ...subtreeOf(screen, control)])];
  const ids = parts.flatMap(({ id }) => id ?? []);
  const widgets = ids.flatMap((id) => catalog?.withId(id) ?? []);
  const toggles = parts.some(
    ({ checked, expanded, role }) => role === 'toggle' || checked === true || expanded !== undefined,
  );
  return controlSafety({
    kinds: [
      toggles && control.role !== 'field' && control.role !== 'tab' ? 'toggle' : (control.role ?? ''),
      ...widgets.map(({ kind }) => kind ?? ''),
    ],
    names: [
      ...ids.map((id) => id.slice(id.lastIndexOf('/') + 1)),
      ...[...parts, ...widgets].flatMap(({ label }) => label ?? []),
      ...parts.flatMap(({ text }) => text ?? []),
    ],
  });
}

/** A tap on the current tab, or on the field that has focus, is right to change nothing. */
export function expectsEffect(screen: Screen, node: ScreenNode): boolean {
  const { role, selected, focused, enabled } = controlOf(screen, node);
  return !(role === 'tab' && selected) && !(role === 'field' && focused) && enabled !== false;
}
