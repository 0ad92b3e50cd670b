// Causes that show without a comparison of screens. A record only takes away what a passing run had too.
import {
  type AppRequest,
  guardedVariables,
  type Incident,
  type LogLine,
  type Screen,
  type ScreenNode,
  type StepReport,
} from '@maestrosmith/contracts';
import { tellsOfFailure } from '@maestrosmith/language';
import {
  captionOf,
  describeIncident,
  formatDuration,
  isLoadingIndicator,
  nameOfNode,
  plainText,
  toNearMatch,
  withoutNumbers,
} from '@maestrosmith/runtime';
import { elementsOf, isNote, isText } from '@maestrosmith/screen';
import { describeRequest, isNews, wasLoggedThenToo } from '../compare/effects.ts';
import { type Check, type FailedRun, type Finding, isAction, quoted, soughtName } from './finding.ts';

const SENDS_INPUT = /^(?:\w*[tT]apOn|longPressOn|launchApp|openLink|back|pressKey|input\w+|swipe)$/;
const GATEWAY_STATUSES = new Set([502, 503, 504]);
const MAX_QUOTED = 3;

export function lastInput({ earlier }: FailedRun): StepReport | undefined {
  return earlier.findLast(({ command, status }) => SENDS_INPUT.test(command) && status === 'passed');
}

/** Whether a passing run showed this text, or an assertion that passed was about it. */
export function isKnown({ earlier, record }: FailedRun, text: string, id?: string): boolean {
  const gistOf = (said: string): string => withoutNumbers(said.replace(/\s+/g, ' ').trim().toLowerCase());
  const shown = record?.screens.flatMap(({ elements }) => elements.flatMap(({ names }) => names)) ?? [];
  if (shown.some((name) => gistOf(name) === gistOf(text))) return true;
  const checks = earlier.filter(
    ({ command, status }) => /^assertVisible|^extendedWait/.test(command) && status === 'passed',
  );
  const named = checks.flatMap(({ description }) =>
    [...description.matchAll(/"(.+?)"(?=[,}]|$)/g)].map(([, said = '']) => plainText(said).toLowerCase()),
  );
  const caption = text.toLowerCase();
  return named.some(
    (said) => said === id?.toLowerCase() || said === caption || (said.length > 8 && caption.includes(said)),
  );
}

export function isOn(screen: Screen | undefined, node: ScreenNode): boolean {
  return screen?.nodes.some((other) => other.id === node.id && captionOf(other) === captionOf(node)) === true;
}

/** The lines that may bear on the failure. */
export function newsIn({ failure, record }: FailedRun): LogLine[] {
  return failure.logs.filter((line) => isNews(record, line));
}

/** With a record, whatever is new counts, however early it came. */
function recentNews(run: FailedRun): LogLine[] {
  const since = run.record ? 0 : (lastInput(run)?.startMs ?? 0);
  return newsIn(run).filter(({ atMs }) => atMs >= since);
}

function recentIncidents(run: FailedRun): Incident[] {
  const since = lastInput(run)?.step ?? 0;
  // Later ones are those of the flow's clean-up.
  const until = run.failure.at?.step ?? Infinity;
  return run.incidents?.filter(({ step }) => step >= since && step <= until) ?? [];
}

function isBlank({ failure: { screen } }: FailedRun): boolean {
  return !screen?.nodes.some((node) => captionOf(node));
}

/** With no record, what a page asks of third parties as it starts does not count. A file of the app does if nothing shows. */
export function failedRequests(run: FailedRun): AppRequest[] {
  const isOpening = !run.record && (lastInput(run)?.command ?? 'launchApp') === 'launchApp';
  return recentNews(run).flatMap(({ request }) =>
    request && (request.kind === 'data' ? !isOpening || request.url.startsWith('/') : isBlank(run)) ? request : [],
  );
}

function subjectOf({ method, url, status }: AppRequest): string {
  return `${method} ${withoutNumbers(url)} ${status}`;
}

/** Whether a request met a server's error, or an exception went uncaught. */
export function hasFault(run: FailedRun): boolean {
  const isNew = ({ kind, text }: Incident): boolean => kind === 'exception' && !wasLoggedThenToo(run.record, text);
  const least = run.record ? 400 : 500;
  return (
    recentIncidents(run).some(isNew) ||
    failedRequests(run).some(({ status = 0 }) => status >= least) ||
    recentNews(run).some(
      ({ source, text }) => source === 'app' && /^Uncaught|Unhandled Exception|EXCEPTION CAUGHT/.test(text),
    )
  );
}

/** The requests that failed and the errors that the app logged, as evidence. */
export function faultsOutOfSight(run: FailedRun): string[] {
  const errors = recentNews(run).filter(({ source, level }) => source === 'app' && level === 'error');
  return [
    ...failedRequests(run)
      .slice(-MAX_QUOTED)
      .map((request) => `${describeRequest(request)}.`),
    ...errors.slice(-MAX_QUOTED).map(({ text }) => `The app logged: ${quoted(text.split('\n')[0])}.`),
  ];
}

/** The last tap, if it had not changed the screen by the time of the failure. */
export function deadTap(run: FailedRun): StepReport | undefined {
  const step = lastInput(run);
  return isAction(step?.command) && step?.step === run.failure.deadTap ? step : undefined;
}

export const beforeTheScreen: Check = ({ failure: { kind, message, sought, at } }) => {
  const evidence = [message];
  if (kind === 'app_crashed') return { cause: 'app_bug', subject: kind, summary: 'The app crashed or hung.', evidence };
  if (kind === 'forbidden') return { cause: 'unclear', subject: message, summary: message, evidence };
  const isOutside =
    kind === 'device' ||
    kind === 'refused' ||
    kind === 'unsupported' ||
    (kind === 'script' && /ECONN|ENOTFOUND|ALLOWED_TARGETS|be reached/.test(message));
  if (isOutside) {
    const summary = 'The device, the browser or a server kept the test from running. Fix that, and run it again.';
    return { cause: 'environment', subject: withoutNumbers(message), summary, evidence };
  }
  const ownFault = (summary: string): Finding => ({
    cause: 'invalid_test',
    // An invalid flow never starts a step, and its message names the place.
    subject: at ? `${at.file}:${at.line}` : message,
    summary,
    evidence,
  });
  if (kind === 'unproven')
    return ownFault(
      'Unproven: this step was never automated, which says nothing about the app. Write it by hand, or with "edit".',
    );
  if (guardedVariables(message).length > 0 || /\bundefined\b/.test(`${sought?.text ?? ''} ${sought?.id ?? ''}`))
    return ownFault('The flow needs a variable that was not given. Give it a value, and run the flow again.');
  return kind === 'invalid_flow' || kind === 'script' ? ownFault("The fault is in the test's own text.") : undefined;
};

export const late: Check = ({ failure }) => {
  const lateBy = failure.probe?.lateByMs;
  if (lateBy === undefined) return undefined;
  return {
    cause: 'timing',
    summary: `${soughtName(failure)} comes, but too late. If that wait is acceptable, give the step a longer timeout with extendedWaitUntil.`,
    evidence: [`It appeared ${formatDuration(lateBy)} after the step gave up.`],
  };
};

export const outage: Check = (run) => {
  const refusals = run.failure.logs.filter(({ source }) => source === 'driver').map(({ text }) => text);
  if (isBlank(run) && refusals.some((text) => text.includes('MAESTROSMITH_ALLOWED_TARGETS'))) {
    const summary = 'The app needs a server that runs may not reach. Allow it, and run the test again.';
    return { cause: 'environment', subject: 'refused', summary, evidence: refusals.slice(0, MAX_QUOTED) };
  }
  const failed = failedRequests(run);
  const isAway = ({ outcome, status = 0 }: AppRequest): boolean =>
    outcome === 'no_answer' || GATEWAY_STATUSES.has(status);
  const request = failed.find(isAway) ?? failed.find(({ kind }) => kind === 'asset');
  if (!request) return undefined;
  const what = isAway(request) ? 'A server that the app needs is away' : 'The app is not served at this address';
  return {
    cause: 'environment',
    subject: subjectOf(request),
    summary: `${what}: ${describeRequest(request)}. Fix that, and run the test again.`,
    evidence: [],
  };
};

/** Without a record it may well fail in passing runs too, so it is only evidence. */
export const refusedRequest: Check = (run) => {
  const request = failedRequests(run).at(-1);
  if (!request || !run.record) return undefined;
  const summary = `${describeRequest(request)}, which it was not in the last passing run.`;
  return { cause: 'app_bug', subject: subjectOf(request), summary, evidence: [run.failure.message] };
};

export const browserDialog: Check = (run) => {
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
    subject: incident.text,
    summary: `The browser's ${incident.kind} dialog ${quoted(incident.text)} asks for a decision, which a person has to add to the flow: "tapOn: OK" or "tapOn: Cancel".`,
    evidence,
  };
};

/** An error message that the flow did not ask for. `counts` chooses among those that are still on the screen. */
export function shownError(run: FailedRun, counts: (node: ScreenNode) => boolean): Finding | undefined {
  const { screen, glimpses = [] } = run.failure;
  const bug = (text: string): Pick<Finding, 'cause' | 'subject' | 'summary'> => ({
    cause: 'app_bug',
    subject: withoutNumbers(text),
    summary: `The app shows an error: ${quoted(text)}.`,
  });
  for (const { texts, step, screenshot, screen: glimpsed } of glimpses) {
    const isCounted = (text: string): boolean =>
      glimpsed.nodes.every((node) => captionOf(node) !== text || counts(node));
    const text = texts.find((each) => tellsOfFailure(each) && !isKnown(run, each) && isCounted(each));
    if (text) return { ...bug(text), evidence: [`It came after step ${step}, and went by itself.`], screenshot };
  }
  const nodes = (screen ? elementsOf(screen) : [])
    .filter((element) => isText(element) && (!element.owner || isNote(element)))
    .map(({ node }) => node)
    .filter((node) => {
      const caption = captionOf(node) ?? '';
      const isError = tellsOfFailure(caption) || (caption !== '' && /(?:^|[_.-])error(?:$|[_.-])/i.test(node.id ?? ''));
      return isError && !isKnown(run, caption, node.id) && counts(node);
    })
    .slice(0, MAX_QUOTED);
  return (
    nodes[0] && {
      ...bug(captionOf(nodes[0]) ?? ''),
      evidence: nodes.map((node) => `On the screen: ${quoted(captionOf(node))}.`),
      elements: nodes.map((node) => toNearMatch(node, 'an error message')),
    }
  );
}

/** After a server error or an uncaught exception, whatever is in the way is taken for that error's display. */
export function unlessFault(check: Check): Check {
  return (run) => {
    const finding = check(run);
    if (!finding || !hasFault(run)) return finding;
    const summary = 'The app hit an error, and what it shows of it is in the way.';
    return { cause: 'app_bug', subject: finding.subject, summary, evidence: finding.evidence };
  };
}

export const offScreen: Check = ({ failure }) => {
  const scroll = failure.probe?.foundBy;
  if (!scroll || !failure.at) return undefined;
  const explanation = `The flow scrolls ${scroll.toLowerCase()} to an element that has moved out of view.`;
  return {
    cause: 'off_screen',
    summary: `${soughtName(failure)} is there, but out of view. Scroll to it first.`,
    evidence: [`Scrolling ${scroll} brought it into view.`],
    opening: { at: failure.at, explanation, scroll },
  };
};

/** With no probe the screen was not scrolled, so the element may only be out of view. */
export const maybeOffScreen: Check = (run) => {
  const { kind, probe, screen, at } = run.failure;
  const goesOn = screen?.nodes.some(({ scroll }) => scroll?.down || scroll?.up);
  if (probe || kind !== 'not_found' || !goesOn || at?.command === 'scrollUntilVisible' || deadTap(run))
    return undefined;
  const summary = `${soughtName(run.failure)} is not in view, and may lie further on. "diagnose" scrolls to find out.`;
  return { cause: 'off_screen', summary, evidence: ['The screen can scroll, and the flow did not.'] };
};

export const stillLoading: Check = ({ failure }) => {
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

/** For a failure that is no missing element. */
export function failedCheck({ failure }: FailedRun): Finding {
  const name = soughtName(failure);
  const summaries: Partial<Record<typeof failure.kind, string>> = {
    still_visible: `${name} should have gone, and is still there.`,
    not_tappable: `${name} ${failure.nearest[0]?.reason ?? 'cannot be tapped'}.`,
    no_focus: 'The field that the flow types into has not taken the focus.',
  };
  const summary = summaries[failure.kind] ?? 'A check of the flow does not hold.';
  return { cause: 'app_bug', summary, evidence: [failure.message] };
}
