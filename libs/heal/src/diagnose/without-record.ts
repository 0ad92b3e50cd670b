// The cause of a failure, from the failed run alone.
import type { ScreenNode } from '@maestrosmith/contracts';
import { compareNames, isActionWord, isSameName, judgeRewording, toWords, verbsOf } from '@maestrosmith/language';
import { captionOf, controlOf, likeness, plainText, toNearMatch } from '@maestrosmith/runtime';
import { describeElement, type Element, elementsOf, idOf, isText } from '@maestrosmith/screen';
import { worksControlAt } from '../commands.ts';
import { shapeOf } from '../compare/elements.ts';
import { contradicts } from '../meaning.ts';
import { ambiguous } from './ambiguity.ts';
import { covered, unexpectedDialog } from './dialogs.ts';
import {
  type Check,
  describeCandidate,
  type FailedRun,
  type Finding,
  firstOf,
  isAction,
  quoted,
  soughtName,
} from './finding.ts';
import { findSuccessors } from './successors.ts';
import {
  deadTap,
  failedCheck,
  isOn,
  maybeOffScreen,
  offScreen,
  outage,
  shownError,
  stillLoading,
  unlessFault,
} from './symptoms.ts';

const NO_RECORD = 'No passing run of this step is on record, to compare with.';

/** A text that is the expected one but for its numbers, or the expected element with another text. */
function otherValue({ failure: { screen, sought, kind } }: FailedRun): ScreenNode | undefined {
  if (!screen || sought?.text === undefined || kind !== 'not_found') return undefined;
  const shape = (text: string): string => shapeOf(text).replace(/\s+/g, ' ').toLowerCase();
  const wanted = plainText(sought.text);
  const byId = sought.id === undefined ? undefined : screen.nodes.find(({ id }) => id === plainText(sought.id ?? ''));
  if (byId) return captionOf(byId) ? byId : controlOf(screen, byId);
  const others = screen.nodes.filter((node) => /\d/.test(wanted) && captionOf(node) !== wanted);
  return others.find((node) => likeness(shape(wanted), shape(captionOf(node) ?? '')) > 0.97);
}

function isActing({ failure: { at }, flows }: FailedRun): boolean {
  return isAction(at?.command) || worksControlAt(flows, at);
}

const drift: Check = (run) => {
  const { failure } = run;
  const acting = isActing(run);
  const successors = failure.kind === 'not_found' && (acting || !deadTap(run)) ? findSuccessors(run) : [];
  const [first, rival] = successors;
  if (!first || !failure.at) return undefined;
  const isValue = !acting && first.key === 'text';
  if (isValue && (otherValue(run) || failure.sought?.id !== undefined || !isText(first.element))) return undefined;
  const what = first.key === 'id' ? 'has another id now' : 'is worded differently now';
  const advice = isValue
    ? ' It is an expected text, so only a person may change it.'
    : rival
      ? ' Several elements could be it.'
      : '';
  const opening = { at: failure.at, explanation: `The flow follows the app: ${first.reason}.`, successor: first };
  return {
    cause: 'selector_drift',
    summary: `${soughtName(failure)} ${what}.${advice}`,
    evidence: successors.map(
      ({ reason, towards }) => `${towards ? `After scrolling ${towards}` : 'On the screen'}, ${reason}.`,
    ),
    elements: successors.map(({ element, reason }) => toNearMatch(element.node, reason)),
    opening: isValue || rival ? undefined : { ...opening, scroll: first.towards },
  };
};

/** Only its place could tell whether "Confirm" is the old "Verify", or a neighbour of it. */
const maybeReworded: Check = (run) => {
  const { failure } = run;
  const { screen, sought, kind } = failure;
  if (!screen || kind !== 'not_found' || !sought) return undefined;
  const acting = isActing(run);
  const wanted = plainText(sought.text ?? sought.id ?? '');
  // A button that is named after an expected screen only leads there. A verb or a key's name is a button's own.
  const mayBeControl = acting || isActionWord(toWords(wanted)[0] ?? '') || !/\p{L}{3}|\d/u.test(wanted);
  const isKindred = (element: Element): boolean => {
    const name = (sought.text === undefined ? idOf(element) : element.names[0]) ?? wanted;
    if (name === wanted || (isText(element) ? acting && sought.text !== undefined : !mayBeControl)) return false;
    if (sought.text !== undefined) {
      const verdict = judgeRewording(wanted, name, { sort: isText(element) ? 'message' : 'label' });
      const areDeeds = [wanted, name].every((each) => verbsOf(each).length > 0);
      // The field "Dish name" is not the button "Save dish".
      if (element.role === 'field' && verbsOf(wanted).length > 0 && !areDeeds) return false;
      return verdict === 'same' || (verdict === 'unopposed' && (areDeeds || isText(element)));
    }
    return isSameName(compareNames(wanted, name).relation) && !contradicts([wanted], element.names[0] ?? wanted);
  };
  const kindred = elementsOf(screen).filter(isKindred);
  return (
    kindred[0] && {
      cause: 'unclear',
      summary: `${soughtName(failure)} is missing. ${describeElement(kindred[0])} may be its new wording, or something else. If it is the same, change the flow.`,
      evidence: [failure.message, NO_RECORD],
      elements: kindred.map(({ node }) => toNearMatch(node, 'a kindred wording')),
    }
  );
};

const deadOrWrong: Check = (run) => {
  const { failure } = run;
  const dead = deadTap(run);
  const value = otherValue(run);
  const evidence = [failure.message];
  if (dead) {
    const summary = `Step ${dead.step}, ${dead.description}, does nothing.`;
    return { cause: 'app_bug', subject: dead.description, summary, evidence };
  }
  if (!value) return undefined;
  const summary = `The app shows ${quoted(captionOf(value))} where the flow expects ${soughtName(failure)}.`;
  return { cause: 'app_bug', summary, evidence, elements: [toNearMatch(value, 'another value')] };
};

function missing({ failure }: FailedRun): Finding {
  return {
    cause: 'app_bug',
    summary: `${soughtName(failure)} is missing, and nothing on the screen means the same. If that is intended, a person has to change the flow.`,
    evidence: [
      failure.message,
      ...(failure.probe ? ['Waiting longer and scrolling did not bring it up.'] : []),
      ...failure.nearest.map((match) => `Not the same thing: ${describeCandidate(match)}`),
      NO_RECORD,
    ],
  };
}

/**
 * The first that fits decides. An error shown since the last input comes before the causes that a heal can mend, and an
 * older one after them. `trustSelectors`: another match was tried and did not help.
 */
export function causeWithoutRecord(run: FailedRun, trustSelectors: boolean): Finding {
  const { kind, message, earlierScreen, at } = run.failure;
  if (kind === 'no_focus') {
    const summary = "The fault is in the test's own text.";
    return { cause: 'invalid_test', subject: `${at?.file}:${at?.line}`, summary, evidence: [message] };
  }
  const inDialog = unexpectedDialog(run)?.nodes ?? [];
  const isValueWrong = otherValue(run) !== undefined;
  const found = firstOf(run, [
    outage,
    () => shownError(run, (node) => inDialog.includes(node) || !isOn(earlierScreen, node)),
    // The expected number may well stand further down, in a list of earlier results.
    ...(isValueWrong && !isActing(run) && !run.failure.sought?.text?.match(/\p{L}{2}/u)
      ? []
      : [unlessFault(offScreen)]),
    drift,
    unlessFault(covered),
    ...(trustSelectors ? [] : [ambiguous(isValueWrong)]),
    () => shownError(run, () => true),
    stillLoading,
    deadOrWrong,
    maybeOffScreen,
    maybeReworded,
  ]);
  return found ?? (kind === 'not_found' ? missing(run) : failedCheck(run));
}
