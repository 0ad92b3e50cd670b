import type { Incident, LogLine, Screen, ScreenNode, StepReport } from '@maestrosmith/contracts';
import { tellsOfFailure } from '@maestrosmith/language';
import { ancestorsOf, captionOf, controlOf, isControl, likeness, plainText } from '@maestrosmith/runtime';
import { type FailedRun, isAction, quoted } from './finding.ts';

const SENDS_INPUT = /^(?:\w*[tT]apOn|longPressOn|launchApp|openLink|back|pressKey|input\w+|swipe)$/;
const BACKEND_DOWN =
  /: (?:50[234]|net::ERR_(?:CONNECTION|EMPTY_RESPONSE|NAME_NOT|INTERNET|TUNNEL|ADDRESS|TIMED_OUT|CERT|SSL)\w*)$/;

export function lastInput({ earlier }: FailedRun): StepReport | undefined {
  return earlier.findLast(({ command, status }) => SENDS_INPUT.test(command) && status === 'passed');
}

/** Whether an assertion that passed was about this text, so that the flow knows of it. */
export function wasExpected({ earlier }: FailedRun, { id, ...node }: ScreenNode): boolean {
  const checks = earlier.filter(
    ({ command, status }) => /^assertVisible|^extendedWait/.test(command) && status === 'passed',
  );
  const named = checks.flatMap(({ description }) =>
    [...description.matchAll(/"(.+?)"(?=[,}]|$)/g)].map(([, text = '']) => plainText(text).toLowerCase()),
  );
  const caption = captionOf(node)?.toLowerCase() ?? '';
  return named.some(
    (text) => text === id?.toLowerCase() || text === caption || (text.length > 8 && caption.includes(text)),
  );
}

export function isOn(screen: Screen | undefined, node: ScreenNode): boolean {
  return screen?.nodes.some((other) => other.id === node.id && captionOf(other) === captionOf(node)) === true;
}

/** Error messages on the screen that the flow did not ask for. */
export function errorsShown(run: FailedRun): ScreenNode[] {
  const { screen } = run.failure;
  if (!screen) return [];
  return screen.nodes.filter((node) => {
    const caption = captionOf(node) ?? '';
    const isError = tellsOfFailure(caption) || (caption !== '' && /(?:^|[_.-])error(?:$|[_.-])/i.test(node.id ?? ''));
    const inControl = [node, ...ancestorsOf(screen, node)].some((each) => isControl(each) && each.role !== 'field');
    return isError && !node.system && node.role !== 'field' && !inControl && !wasExpected(run, node);
  });
}

function sinceLastInput(run: FailedRun): LogLine[] {
  const since = lastInput(run)?.startMs ?? 0;
  return run.failure.logs.filter(({ atMs }) => atMs >= since);
}

export function recentIncidents(run: FailedRun): Incident[] {
  const since = lastInput(run)?.step ?? 0;
  // Later ones are those of the flow's clean-up.
  const until = run.failure.at?.step ?? Infinity;
  return run.incidents?.filter(({ step }) => step >= since && step <= until) ?? [];
}

/** Requests that say that a server is away. What a page loads from third parties as it starts does not count. */
export function outages(run: FailedRun): LogLine[] {
  const { screen, logs } = run.failure;
  const hostOf = (text: string): string | undefined => /\/\/([^/:\s]+)/.exec(text)?.[1];
  const isBlank = !screen?.nodes.some((node) => captionOf(node));
  if (isBlank && logs.some(({ text }) => text.includes('MAESTROSMITH_ALLOWED_TARGETS')))
    return logs.filter(({ source }) => source === 'driver');
  const opening = (lastInput(run)?.command ?? 'launchApp') === 'launchApp';
  const page = screen?.url?.replace(/[?#].*/s, '');
  return sinceLastInput(run).filter(({ source, text }) => {
    if (source !== 'network') return false;
    if (opening && /: 40[134]$/.test(text)) return text.startsWith(`GET ${page}: `);
    return BACKEND_DOWN.test(text) && (hostOf(text) === hostOf(page ?? '') || (!opening && !text.includes('TUNNEL')));
  });
}

/** Whether a request met a server's error, or an exception went uncaught, since the last input. */
export function hasFault(run: FailedRun): boolean {
  if (recentIncidents(run).some(({ kind }) => kind === 'exception')) return true;
  return sinceLastInput(run).some(({ source, text }) =>
    source === 'network'
      ? /: 5\d\d$/.test(text)
      : source === 'app' && /^Uncaught|Unhandled Exception|EXCEPTION CAUGHT/.test(text),
  );
}

/** What the app logged as an error since the last input. */
export function errorsLogged(run: FailedRun): string[] {
  return sinceLastInput(run)
    .filter(({ source, level, text }) => level === 'error' && (source === 'app' || /: 5\d\d$/.test(text)))
    .slice(-3)
    .map(({ text }) => `The app logged: ${quoted(text.split('\n')[0])}.`);
}

/** The last tap, if it had not changed the screen by the time of the failure. */
export function deadTap(run: FailedRun): StepReport | undefined {
  const step = lastInput(run);
  const withheld = run.events.some((event) => event.type === 'interaction_retry_withheld' && event.step === step?.step);
  return isAction(step?.command) && withheld && run.failure.message.includes('changed nothing') ? step : undefined;
}

/** A text that is the expected one but for its numbers, or the expected element with another text. */
export function otherValue({ failure: { screen, sought } }: FailedRun): ScreenNode | undefined {
  if (!screen || sought?.text === undefined) return undefined;
  const shape = (text: string): string =>
    text
      .replace(/-?\d[\d.,]*/g, '0')
      .replace(/\s+/g, ' ')
      .toLowerCase();
  const wanted = plainText(sought.text);
  const byId = sought.id === undefined ? undefined : screen.nodes.find(({ id }) => id === plainText(sought.id ?? ''));
  if (byId) return captionOf(byId) ? byId : controlOf(screen, byId);
  const others = screen.nodes.filter((node) => /\d/.test(wanted) && captionOf(node) !== wanted);
  return others.find((node) => likeness(shape(wanted), shape(captionOf(node) ?? '')) > 0.97);
}
