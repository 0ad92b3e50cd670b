import type { Screen } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import {
  anchorsFor,
  type Element,
  elementsOf,
  identityOf,
  isInRowOf,
  isText,
  isToast,
  itemOf,
  looksSame,
  matchesOf,
  peersOf,
  sameElementOn,
  selectorFor,
  sideOf,
} from '@maestrosmith/screen';
import type { Claim, Target } from '@maestrosmith/steps';
import { FIT } from '../ground/names.ts';
import { type Gap, HELD_BEFORE, isGap } from '../scene.ts';
import { judgeAbsent, judgeDialog, judgeError, judgeNoError } from './absence.ts';
import { type Check, holds, type Judgement, outsideField, type View } from './checks.ts';
import { judgeDate, judgeToday } from './dates.ts';
import { asCounter, judgeEntered, judgeState } from './fields.ts';
import { touchedRow } from './find-slots.ts';
import { judgeCount, judgeNothing, judgeOnly } from './lists.ts';
import { judgeMessage, judgeSuccess } from './messages.ts';
import { judgeSameScreen, judgeScreen, judgeStarted } from './screens.ts';
import { judgeShows } from './texts.ts';
import { asValueOfItem, judgeGrowth, judgeValue } from './values.ts';

export interface Trial extends View {
  catalog?: Catalog;
  /** The texts that this step's earlier claims have proved, which are therefore no errors. */
  vouched: Set<string>;
}

/** Added to the fit of what held before, so that a reading which the step bears out is preferred. */
const NOT_NEWS = 0.3;

function judgeNow(claim: Claim, trial: Trial): Judgement {
  switch (claim.kind) {
    case 'shows': {
      const ofItem = asValueOfItem(claim, trial);
      const value = ofItem && judgeValue(ofItem, trial);
      const hasSide = !['within', 'beside'].includes(claim.target.place?.relation ?? '');
      const shown = !value || hasSide ? judgeShows(claim, trial) : value;
      return value && 'fit' in shown ? value : shown;
    }
    case 'only':
      return judgeOnly(claim, trial);
    case 'count':
      return judgeCount(claim, trial);
    case 'grew':
      return judgeGrowth(claim, trial);
    case 'nothing':
      return judgeNothing(claim, trial);
    case 'date':
      return claim.today ? judgeToday(trial) : judgeDate(trial);
    case 'success':
      return judgeSuccess(trial);
    case 'absent':
      return judgeAbsent(claim, trial);
    case 'says':
    case 'mentions':
      return judgeMessage(claim, trial);
    case 'value':
      return judgeValue(claim, trial);
    case 'state':
      return judgeState(claim, trial);
    case 'screen':
      return judgeScreen(claim, trial, trial.catalog);
    case 'started':
      return judgeStarted(claim, trial);
    case 'sameScreen':
      return judgeSameScreen(claim, trial);
    case 'entered':
      return judgeEntered(claim, trial);
    case 'error':
      return judgeError(claim, trial);
    case 'noError':
      return judgeNoError(claim, trial, trial.vouched);
    case 'dialog':
      return judgeDialog(claim, trial);
  }
}

function isOn(screen: Screen, element: Element): boolean {
  return elementsOf(screen).some((each) => identityOf(each) === identityOf(element));
}

/** A new title may have the text of the button that led to it. A neighbour then tells the two apart. */
function sharpened(
  [check, ...others]: Check[],
  evidence: Element | undefined,
  screen: Screen,
  last: Screen,
): Check[] | undefined {
  if (!evidence || !check || !('visible' in check) || isOn(last, evidence)) return undefined;
  return anchorsFor(screen, evidence.node)
    .flatMap((anchor): Check[][] => {
      const side = sideOf(evidence.node, anchor.node);
      return side && !(side in check.visible)
        ? [[{ visible: { ...check.visible, [side]: anchor.selector } }, ...others]]
        : [];
    })
    .find((checks) => holds(screen, checks) && !holds(last, checks));
}

/** Where the field that a text was typed into could meet an assertion about a list, another one rules that out. */
function apartFromField(claim: Claim, checks: Check[], { screen, state }: View): Check[] {
  const entry = claim.kind === 'shows' ? state.entryOf(claim.target.name ?? '') : undefined;
  const field = entry?.field.element && sameElementOn(screen, entry.field.element);
  const selector = field && selectorFor(screen, field);
  if (!field || !selector || checks.some((check) => !('visible' in check) || check.when)) return checks;
  const node = { ...field.node, text: entry.text };
  const stillTyped = { ...screen, nodes: screen.nodes.map((each) => (each === field.node ? node : each)) };
  return checks.flatMap((check) =>
    'visible' in check && matchesOf(stillTyped, check.visible).includes(node)
      ? [check, outsideField(check.visible, { childOf: selector })]
      : check,
  );
}

/** The rule of proof: the assertion passes now, and would have failed before the step. */
export function judgeClaim(claim: Claim, trial: Trial): Judgement {
  const found = judgeNow(asCounter(claim, trial) ?? claim, trial);
  if (isGap(found) || found.outcome === 'unfocused') return found;
  const judged = { ...found, checks: apartFromField(claim, found.checks, trial) };
  const { screen, before, last } = trial;
  const { checks } = judged;
  // A variable's value is masked here, so only the replay can try such an assertion.
  const canBeTried = !JSON.stringify(checks).includes('\\\\Q${');
  if (canBeTried && holds(screen, checks) !== (judged.outcome === 'asserted'))
    return { reason: 'No assertion could be written that says just this. Give the element an identifier.', firm: true };
  if (judged.outcome === 'contradicted' || !last) return judged;
  const isNew = judged.changed !== false && !holds(last, checks);
  if (isNew) return { ...judged, novelty: 'new' };
  if (claim.stays || judged.changed) return judged;
  const { evidence } = judged;
  const sharper = sharpened(checks, evidence, screen, last);
  if (sharper) return { ...judged, checks: sharper, novelty: 'new' };
  // A step that only looks needs no change, but the last action's own snackbar would be new.
  if (before.length === 0 && !(evidence && isToast(screen, evidence))) return judged;
  // An earlier action of the step may have brought it. A control is only what the last one was to work.
  const isLasting =
    (!evidence || (isText(evidence) && isOn(last, evidence))) &&
    judged.changed === undefined &&
    !looksSame(last, screen);
  if (isLasting && before.some((earlier) => !holds(earlier, checks))) return { ...judged, novelty: 'new' };
  return claim.mayBeOld && before.length > 0
    ? { ...judged, novelty: 'old', fit: judged.fit + NOT_NEWS }
    : { reason: HELD_BEFORE, firm: true };
}

/** Where the place is only the tester's word, the text has to be what the step has brought, and in no other row than its own. */
export function asGuess(claim: Claim, judged: Judgement, view: View): Judgement {
  if (isGap(judged)) return claim.kind === 'screen' ? { ...judged, firm: false } : judged;
  if (judged.outcome === 'unfocused') return judged;
  if (claim.kind === 'screen')
    return judged.outcome === 'asserted' ? judged : { reason: judged.evidence, unlikely: true };
  if (judged.outcome === 'contradicted') return judged;
  const { screen } = view;
  const { evidence, novelty } = judged;
  const row = touchedRow(view);
  const others = row ? peersOf(screen, row).filter((peer) => peer !== row) : [];
  const isOfOtherRow =
    evidence !== undefined &&
    !(row && isInRowOf(screen, evidence, row)) &&
    others.some(
      (head) => head === evidence || isInRowOf(screen, evidence, head) || itemOf(screen, head).includes(evidence),
    );
  return novelty === 'new' && !isOfOtherRow
    ? { ...judged, fit: FIT.guess }
    : { reason: 'Nothing on the screen is known to be that place. Name it by a text that it has.', unlikely: true };
}

/** A claim about each field, as one claim for each. */
export function forEachField(claim: Claim, { screen, state }: View): Claim[] | Gap {
  const target = 'target' in claim ? claim.target : 'field' in claim ? claim.field : undefined;
  if (!target) return [claim];
  const anchor = target.place && 'anchor' in target.place ? target.place.anchor : undefined;
  const every = target.every ?? anchor?.every;
  if (!every) return [claim];
  const fields = elementsOf(screen).filter(({ role }) => role === 'field');
  if (fields.length === 0 || fields.length !== (every.count ?? fields.length) || (target.every && target.place))
    return { reason: `The screen has ${fields.length} fields.`, firm: true };
  return fields.map((field) => {
    const one: Target = { element: state.numbered.push(field) - 1 };
    if (!('target' in claim)) return { ...claim, field: one };
    const place = target.place && 'anchor' in target.place ? { ...target.place, anchor: one } : undefined;
    return { ...claim, target: target.every ? one : { ...target, place } };
  });
}
