import type { Screen } from '@maestrosmith/contracts';
import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { type Element, matchesOf } from '@maestrosmith/screen';
import type { Stage } from '../live/targets.ts';
import type { Gap, Novelty } from '../scene.ts';

/** A snackbar is gone in 4 s, so an assertion that waits longer for its absence always passes. */
export const WATCH_MS = 1000;

/** More than these cannot be listed in one assertion that a person could keep. */
export const MAX_KNOWN_TEXTS = 60;

/** An assertion, in a form that can be tried on any capture before it is written. */
export type Check =
  | { visible: PlainMap; when?: PlainMap }
  /** `watched`: it must not show at all, as opposed to going away. */
  | { notVisible: PlainMap; watched?: boolean; label?: string };

export type Judgement =
  /** `evidence` is the element that bears it out. `changed` is given where captures cannot tell. */
  | { outcome: 'asserted'; fit: number; checks: Check[]; evidence?: Element; changed?: boolean; novelty?: Novelty }
  | { outcome: 'contradicted'; evidence: string; checks: Check[]; missing?: string }
  /** Flutter on the web tells a field's text only while it has focus. */
  | { outcome: 'unfocused'; field: Element; fit: number }
  | Gap;

/** The screens that a claim is judged on. */
export interface View extends Stage {
  /** Those before each action of the step. Empty where the claim needs no change. */
  before: Screen[];
  /** The one before the case's last action, whichever step that was. */
  last?: Screen;
  /** Every one of the case so far. */
  history: Screen[];
}

export function holds(screen: Screen, checks: Check[]): boolean {
  const shows = (selector: PlainMap): boolean => matchesOf(screen, selector).length > 0;
  return checks.every((check) =>
    'visible' in check ? shows(check.visible) || (!!check.when && !shows(check.when)) : !shows(check.notVisible),
  );
}

export function commandOf(check: Check, waitMs?: number): PlainCommand {
  if ('notVisible' in check) {
    const { notVisible, watched, label } = check;
    const timeout = waitMs ?? (watched ? WATCH_MS : undefined);
    return timeout
      ? { extendedWaitUntil: { notVisible, timeout, label } }
      : { assertNotVisible: { ...notVisible, label } };
  }
  const { visible, when } = check;
  if (when) return { runFlow: { when: { visible: when }, commands: [{ assertVisible: visible }] } };
  return waitMs ? { extendedWaitUntil: { visible, timeout: waitMs } } : { assertVisible: visible };
}

/** A text shows somewhere else than in the field that it was typed into: while the field has it, it shows twice. */
export function outsideField(selector: PlainMap, field: PlainMap): Check {
  return { visible: { ...selector, index: 1 }, when: { text: selector.text, ...field } };
}

/** Exactly so many elements match. */
export function countChecks(selector: PlainMap, times: number): Check[] {
  const last = times === 1 ? selector : { ...selector, index: times - 1 };
  return [{ visible: last }, { notVisible: { ...selector, index: times } }];
}
