import type { Screen } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import { anchorsFor, type Element, elementsOf, identityOf, sideOf } from '@maestrosmith/screen';
import type { Claim, Target } from '@maestrosmith/steps';
import { type Gap, isGap } from '../scene.ts';
import { judgeAbsent, judgeDialog, judgeError, judgeNoError } from './absence.ts';
import { type Check, holds, type Judgement, type View } from './checks.ts';
import { judgeEntered, judgeState } from './fields.ts';
import { judgeScreen } from './screens.ts';
import { judgeMessage, judgeShows } from './texts.ts';
import { judgeValue } from './values.ts';

export interface Trial extends View {
  catalog?: Catalog;
  /** The texts that this step's earlier claims have proved, which are therefore no errors. */
  vouched: Set<string>;
}

function judgeNow(claim: Claim, trial: Trial): Judgement {
  switch (claim.kind) {
    case 'shows':
      return judgeShows(claim, trial);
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
      return judgeScreen(claim.name, trial, trial.catalog);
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

/** A new title may have the text of the button that led to it. A neighbour then tells the two apart. */
function sharpened(
  [check, other]: Check[],
  evidence: Element | undefined,
  { screen, before }: View,
): Check[] | undefined {
  const isOn = (earlier: Screen): boolean =>
    elementsOf(earlier).some((each) => evidence && identityOf(each) === identityOf(evidence));
  if (!evidence || !check || other || !('visible' in check) || before.every(isOn)) return undefined;
  return anchorsFor(screen, evidence.node)
    .flatMap((anchor): Check[][] => {
      const side = sideOf(evidence.node, anchor.node);
      return side && !(side in check.visible) ? [[{ visible: { ...check.visible, [side]: anchor.selector } }]] : [];
    })
    .find((checks) => holds(screen, checks) && before.some((earlier) => !holds(earlier, checks)));
}

/** The rule of proof: the assertion passes now, and would have failed before the step. */
export function judgeClaim(claim: Claim, trial: Trial): Judgement {
  const judged = judgeNow(claim, trial);
  if (isGap(judged) || judged.outcome === 'unfocused') return judged;
  const { screen, before } = trial;
  const { checks } = judged;
  // A variable's value is masked here, so only the replay can try such an assertion.
  const canBeTried = !JSON.stringify(checks).includes('\\\\Q${');
  if (canBeTried && holds(screen, checks) !== (judged.outcome === 'asserted'))
    return { reason: 'No assertion could be written that says just this. Give the element an identifier.', firm: true };
  if (judged.outcome === 'contradicted' || claim.stays || before.length === 0) return judged;
  if (judged.changed ?? before.some((earlier) => !holds(earlier, checks))) return judged;
  const sharper = sharpened(checks, judged.evidence, trial);
  if (sharper) return { ...judged, checks: sharper };
  return {
    reason:
      'It held before the step too, so it does not show that the step worked. Expect something that the step changes, or say "still".',
    firm: true,
  };
}

/** A claim about each field, as one claim for each. */
export function forEachField(claim: Claim, { screen, state }: View): Claim[] | Gap {
  if (!('target' in claim)) return [claim];
  const { target } = claim;
  const anchor = target.place && 'anchor' in target.place ? target.place.anchor : undefined;
  const every = target.every ?? anchor?.every;
  if (!every) return [claim];
  const fields = elementsOf(screen).filter(({ role }) => role === 'field');
  if (fields.length === 0 || fields.length !== (every.count ?? fields.length) || (target.every && target.place))
    return { reason: `The screen has ${fields.length} fields.`, firm: true };
  return fields.map((field) => {
    const one: Target = { element: state.numbered.push(field) - 1 };
    const place = target.place && 'anchor' in target.place ? { ...target.place, anchor: one } : undefined;
    return { ...claim, target: target.every ? one : { ...target, place } };
  });
}
