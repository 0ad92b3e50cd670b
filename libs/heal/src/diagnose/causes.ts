import type { Failure, NearMatch } from '@maestrosmith/contracts';
import {
  captionOf,
  describeIncident,
  formatDuration,
  isLoadingIndicator,
  nameOfNode,
  plainText,
  toNearMatch,
} from '@maestrosmith/runtime';
import { findAmbiguity } from './ambiguity.ts';
import { unexpectedDialog, waysToDismiss } from './dialogs.ts';
import { type FailedRun, type Finding, isAction, quoted } from './finding.ts';
import { findSuccessors } from './successors.ts';
import {
  deadTap,
  errorsLogged,
  errorsShown,
  hasFault,
  isOn,
  otherValue,
  outages,
  recentIncidents,
} from './symptoms.ts';

type Check = (run: FailedRun) => Finding | undefined;

function soughtName({ sought }: Failure): string {
  if (sought?.id === undefined && sought?.text === undefined) return 'The element of this step';
  return sought?.id === undefined
    ? quoted(plainText(sought?.text ?? ''))
    : `id "${plainText(sought.id)}"${sought.text ? ` with ${quoted(plainText(sought.text))}` : ''}`;
}

function describeCandidate({ text, id, role, box, beside, reason }: NearMatch): string {
  return `${[role, text && quoted(text), id && `id "${id}"`].filter(Boolean).join(' ')} at ${box.x},${box.y}${beside ? `, beside ${quoted(beside)}` : ''}: ${reason}.`;
}

const beforeTheScreen: Check = ({ failure: { kind, message, sought } }) => {
  const evidence = [message];
  if (kind === 'app_crashed') return { cause: 'app_bug', summary: 'The app crashed or hung.', evidence };
  const isOutside =
    kind === 'device' ||
    kind === 'refused' ||
    kind === 'unsupported' ||
    (kind === 'script' && /ECONN|ENOTFOUND|ALLOWED_TARGETS|be reached/.test(message));
  if (isOutside)
    return {
      cause: 'environment',
      summary: 'The device, the browser or a server kept the test from running. Mend that, and run it again.',
      evidence,
    };
  const lacksVariable =
    message.includes('Pass -e ') || /\bundefined\b/.test(`${sought?.text ?? ''} ${sought?.id ?? ''}`);
  if (lacksVariable)
    return {
      cause: 'invalid_test',
      summary: 'The flow needs a variable that was not given. Pass it with -e.',
      evidence,
    };
  const isOwnFault = kind === 'invalid_flow' || kind === 'script' || kind === 'no_focus';
  return isOwnFault ? { cause: 'invalid_test', summary: "The fault is in the test's own text.", evidence } : undefined;
};

const late: Check = ({ failure }) => {
  const lateBy = failure.probe?.lateByMs;
  if (lateBy === undefined) return undefined;
  return {
    cause: 'timing',
    summary: `${soughtName(failure)} comes, but too late. If that wait is acceptable, give the step a longer timeout with extendedWaitUntil.`,
    evidence: [`It appeared ${formatDuration(lateBy)} after the step gave up.`],
  };
};

const outage: Check = (run) => {
  const lines = outages(run);
  if (lines.length === 0) return undefined;
  return {
    cause: 'environment',
    summary: 'A server that the app needs did not answer. Mend that, and run the test again.',
    evidence: lines.slice(0, 5).map(({ text }) => text),
  };
};

const browserDialog: Check = (run) => {
  const incident = recentIncidents(run).find(({ kind, answer }) => kind === 'file_chooser' || answer === 'unanswered');
  if (!incident) return undefined;
  const evidence = [describeIncident(incident)];
  if (incident.kind === 'file_chooser')
    return {
      cause: 'environment',
      summary: 'A file picker opened, which a flow cannot work. Test that step another way.',
      evidence,
    };
  return {
    cause: 'covered',
    summary: `The browser's ${incident.kind} dialog ${quoted(incident.text)} asks for a decision, which a person has to add to the flow: "tapOn: OK" or "tapOn: Cancel".`,
    evidence,
  };
};

function shownError(onlyNew: boolean): Check {
  return (run) => {
    const inDialog = unexpectedDialog(run)?.nodes ?? [];
    const shown = errorsShown(run).filter(
      (node) => !onlyNew || inDialog.includes(node) || !isOn(run.failure.earlierScreen, node),
    );
    if (!shown[0]) return undefined;
    return {
      cause: 'app_bug',
      summary: `The app shows an error: ${quoted(captionOf(shown[0]))}.`,
      evidence: shown.slice(0, 3).map((node) => `On the screen: ${quoted(captionOf(node))}.`),
      elements: shown.slice(0, 3).map((node) => toNearMatch(node, 'an error message')),
    };
  };
}

/**
 * After a server error or an uncaught exception, whatever covers the element is taken for that error's display,
 * whatever it says.
 */
function unlessFault(check: Check): Check {
  return (run) => {
    const finding = check(run);
    if (!finding || !hasFault(run)) return finding;
    return {
      cause: 'app_bug',
      summary: 'The app hit an error, and what it shows of it is in the way.',
      evidence: finding.evidence,
    };
  };
}

const offScreen: Check = ({ failure }) => {
  const scroll = failure.probe?.foundBy;
  if (!scroll) return undefined;
  const summary = `${soughtName(failure)} is there, but out of view. Scroll to it first.`;
  return {
    cause: 'off_screen',
    summary,
    evidence: [`Scrolling ${scroll} brought it into view.`],
    openings: { scroll },
  };
};

const drift: Check = (run) => {
  const { failure } = run;
  const acting = isAction(failure.at?.command) || failure.at?.command === 'scrollUntilVisible';
  const successors = failure.kind === 'not_found' && (acting || !deadTap(run)) ? findSuccessors(run) : [];
  const [first, rival] = successors;
  if (!first) return undefined;
  const isValue = !acting && first.key === 'text';
  if (isValue && (otherValue(run) || failure.sought?.id !== undefined)) return undefined;
  const what = first.key === 'id' ? 'has another id now' : 'is worded differently now';
  const advice = isValue
    ? ' It is an expected text, so only a person may change it.'
    : rival
      ? ' Several elements could be it.'
      : '';
  return {
    cause: 'selector_drift',
    summary: `${soughtName(failure)} ${what}.${advice}`,
    evidence: successors.map(
      ({ reason, towards }) => `${towards ? `After scrolling ${towards}` : 'On the screen'}, ${reason}.`,
    ),
    elements: successors.map(({ node, reason }) => toNearMatch(node, reason)),
    openings: isValue ? undefined : { successors },
  };
};

const covered: Check = (run) => {
  const { failure } = run;
  const cover =
    failure.kind === 'not_tappable' ? failure.nearest.find(({ reason }) => reason.includes('covered')) : undefined;
  const dialog = failure.kind === 'not_found' || cover ? unexpectedDialog(run) : undefined;
  if (!dialog || !failure.screen)
    return (
      cover && {
        cause: 'covered',
        summary: `${soughtName(failure)} ${cover.reason}.`,
        evidence: [describeCandidate(cover)],
      }
    );
  const ways = waysToDismiss(failure.screen, dialog);
  const [way] = ways.dismissers;
  return {
    cause: 'covered',
    summary: `A dialog that the flow does not know${dialog.title ? `, ${quoted(captionOf(dialog.title))},` : ''} is in the way of ${soughtName(failure)}.${way ? '' : ' It asks for a decision, which a person has to add to the flow.'}`,
    evidence: [
      `The dialog says: ${quoted(dialog.nodes.flatMap((node) => captionOf(node) ?? []).join(' | '))}.`,
      ...(way ? [`${nameOfNode(way)} closes it.`] : []),
    ],
    elements: ways.dismissers.map((node) => toNearMatch(node, 'closes the dialog')),
    openings: way && { dialog: ways },
  };
};

const ambiguous: Check = (run) => {
  const ambiguity = findAmbiguity(run);
  if (!ambiguity) return undefined;
  const { at, candidates } = ambiguity;
  return {
    cause: 'ambiguous_selector',
    summary: `Step ${at.step}, ${at.description}, matches ${candidates.length} elements and took the first. Say which one is meant.`,
    evidence: candidates.map(describeCandidate),
    elements: candidates,
    openings: ambiguity.alternatives.length > 0 ? { ambiguity } : undefined,
  };
};

const stillLoading: Check = ({ failure }) => {
  const spinner = failure.screen?.nodes.find(isLoadingIndicator);
  if (!spinner || failure.kind === 'assertion') return undefined;
  const evidence = [`A loading indicator is showing: ${nameOfNode(spinner)}.`];
  return failure.probe
    ? {
        cause: 'app_bug',
        summary: 'The app never finishes loading.',
        evidence: [...evidence, 'A longer wait did not end it.'],
      }
    : {
        cause: 'timing',
        summary: 'The app was still loading when the step gave up. "diagnose" waits longer, to tell slow from stuck.',
        evidence,
      };
};

/** With no probe the screen was not scrolled, so the element may only be out of view. */
const maybeOffScreen: Check = (run) => {
  const { kind, probe, screen, at } = run.failure;
  const goesOn = screen?.nodes.some(({ scroll }) => scroll?.down || scroll?.up);
  if (
    probe ||
    kind !== 'not_found' ||
    !goesOn ||
    at?.command === 'scrollUntilVisible' ||
    deadTap(run) ||
    otherValue(run)
  )
    return undefined;
  const summary = `${soughtName(run.failure)} is not in view, and may lie further on. "diagnose" scrolls to find out.`;
  return { cause: 'off_screen', summary, evidence: ['The screen can scroll, and the flow did not.'] };
};

/** The finding when no other cause fits: a bug in the app. */
function appIsWrong(run: FailedRun): Finding {
  const { failure } = run;
  const dead = deadTap(run);
  const value = otherValue(run);
  const name = soughtName(failure);
  const bug = (summary: string, ...evidence: string[]): Finding => ({
    cause: 'app_bug',
    summary,
    evidence: [failure.message, ...evidence],
  });
  if (dead) return bug(`Step ${dead.step}, ${dead.description}, does nothing.`);
  if (value && failure.kind === 'not_found')
    return {
      ...bug(`The app shows ${quoted(captionOf(value))} where the flow expects ${name}.`),
      elements: [toNearMatch(value, 'another value')],
    };
  if (failure.kind === 'still_visible') return bug(`${name} should have gone, and is still there.`);
  if (failure.kind === 'not_tappable') return bug(`${name} ${failure.nearest[0]?.reason ?? 'cannot be tapped'}.`);
  if (failure.kind !== 'not_found') return bug('A check of the flow does not hold.');
  const looked = failure.probe ? ['Waiting longer and scrolling did not bring it up.'] : [];
  const others = failure.nearest.map((match) => `Not the same thing: ${describeCandidate(match)}`);
  return bug(
    `${name} is missing, and nothing on the screen means the same. If that is intended, a person has to change the flow.`,
    ...looked,
    ...others,
  );
}

/**
 * The first that fits decides. An error shown since the last input comes before the causes that a heal can mend, and an
 * older one after them.
 */
const CHECKS = [
  beforeTheScreen,
  late,
  outage,
  browserDialog,
  shownError(true),
  unlessFault(offScreen),
  drift,
  unlessFault(covered),
  ambiguous,
  shownError(false),
  stillLoading,
  maybeOffScreen,
];

/** `trustSelectors`: another match was tried and did not help, so ambiguity is ruled out. */
export function findCause(run: FailedRun, trustSelectors = false): Finding {
  if (run.failure.kind === 'unproven') {
    const summary =
      'Unproven: this step was never automated, which says nothing about the app. Write it by hand, or with "edit".';
    return { cause: 'invalid_test', summary, evidence: [run.failure.message] };
  }
  let finding: Finding | undefined;
  for (const check of CHECKS) if (!trustSelectors || check !== ambiguous) finding ??= check(run);
  finding ??= appIsWrong(run);
  return { ...finding, evidence: [...finding.evidence, ...errorsLogged(run)] };
}
