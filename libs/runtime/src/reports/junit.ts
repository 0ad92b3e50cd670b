import {
  caseIdOf,
  type FlowReport,
  type FlowStatus,
  notCheckedIn,
  type RunReport,
  standingOf,
} from '@maestrosmith/contracts';
import { describeFailingStep } from './case-text.ts';
import { describeIncident } from './incidents.ts';
import { escapeMarkup } from './markup.ts';
import { fileAndLine } from './place.ts';

/** In the words of Maestro's own flow statuses. */
const STATUSES: Record<FlowStatus, string> = {
  passed: 'SUCCESS',
  failed: 'ERROR',
  cancelled: 'CANCELED',
  skipped: 'STOPPED',
};

const STALE_PASS = 'It passed, but its case has changed since it was made.';

type Attributes = Record<string, string | number | undefined>;

function opening(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    // A parser would turn these into spaces.
    value === undefined
      ? ''
      : ` ${key}="${escapeMarkup(String(value)).replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`)}"`,
  );
  return `<${name}${written.join('')}`;
}

function element(name: string, attributes: Attributes, children: string[] = []): string[] {
  const start = opening(name, attributes);
  return children.length === 0 ? [`${start}/>`] : [`${start}>`, ...children.map((line) => `  ${line}`), `</${name}>`];
}

function textElement(name: string, text: string, attributes: Attributes = {}): string {
  return `${opening(name, attributes)}>${escapeMarkup(text)}</${name}>`;
}

/** Decimal seconds, and local time to the second with no zone. */
function timing({ durationMs, startedAt }: Pick<RunReport, 'durationMs' | 'startedAt'>): Attributes {
  const start = new Date(startedAt);
  const local = new Date(start.getTime() - start.getTimezoneOffset() * 60_000);
  return { time: (durationMs / 1000).toFixed(3), timestamp: local.toJSON()?.slice(0, 19) };
}

/** A cancelled flow is a failure, so that a run that was cut short cannot show as green. */
function isFailure(flow: FlowReport): boolean {
  return flow.status === 'failed' || flow.status === 'cancelled';
}

/** To a CI server, a pass would be that of the case as it is now. */
function isSkipped({ status, stale }: FlowReport): boolean {
  return status === 'skipped' || (status === 'passed' && stale === true);
}

function accountOf(flow: FlowReport): { message: string; ofCase: string; text: string } {
  const message =
    flow.failure?.message ?? flow.error ?? `The flow ${flow.status === 'failed' ? 'failed' : 'was cancelled'}.`;
  const at = flow.failure?.at;
  const ofCase = describeFailingStep(flow);
  const lines = [message, ...(at ? [`at ${fileAndLine(at)}`] : []), ...ofCase];
  return { message, ofCase: ofCase.join('. '), text: lines.join('\n') };
}

function otherAttempt(name: 'flakyFailure' | 'rerunFailure', attempt: FlowReport): string[] {
  const { message, text } = accountOf(attempt);
  const children = [textElement('stackTrace', text), ...errors(attempt)];
  return element(name, { message, type: attempt.failure?.kind ?? 'failed' }, children);
}

/** As Surefire has it: `failure` is the first attempt's, and a flow that passed in the end has none. */
function verdict(flow: FlowReport): string[] {
  if (isSkipped(flow)) return element('skipped', { message: flow.status === 'passed' ? STALE_PASS : flow.error });
  const { failedAttempts = [] } = flow;
  if (!isFailure(flow)) return failedAttempts.flatMap((attempt) => otherAttempt('flakyFailure', attempt));
  const [first = flow, ...reruns] = [...failedAttempts, flow];
  const { ofCase, text } = accountOf(first);
  const type = standingOf(first) === 'unproven' ? 'unproven' : undefined;
  return [
    textElement('failure', text, { type, message: ofCase || undefined }),
    ...reruns.flatMap((attempt) => otherAttempt('rerunFailure', attempt)),
  ];
}

/** A CI server goes by the test cases alone, so shards that do not add up have to be one. */
function faultsCase(faults: string[]): string[] {
  const name = 'The shards add up to one run';
  const failure = textElement('failure', faults.join('\n'), { type: 'shards', message: faults[0] });
  return element('testcase', { id: name, name, classname: name, status: STATUSES.failed }, [failure]);
}

/** Most CI servers show a test's output, and few its properties. */
function output(flow: FlowReport): string[] {
  const notChecked = notCheckedIn(flow);
  const lines = [
    ...(flow.flaky ? [`Flaky: it passed only at attempt ${flow.attempts}.`] : []),
    ...(notChecked === undefined ? [] : [`Not checked: ${notChecked}`]),
  ];
  return lines.length === 0 ? [] : [textElement('system-out', lines.join('\n'))];
}

function errors({ incidents = [] }: FlowReport): string[] {
  const lines = incidents.flatMap((each) => [`Step ${each.step}: ${describeIncident(each)}`, each.stack ?? []].flat());
  return lines.length === 0 ? [] : [textElement('system-err', lines.join('\n'))];
}

function testCase(flow: FlowReport): string[] {
  const { junitId = flow.name, junitClassname = caseIdOf(flow) ?? flow.name, ...own } = flow.properties;
  const pairs = [...Object.entries(own), ...(flow.tags.length > 0 ? [['tags', flow.tags.join(', ')]] : [])];
  const properties = pairs.flatMap(([name, value]) => element('property', { name, value }));
  return element(
    'testcase',
    {
      id: junitId,
      name: flow.name,
      classname: junitClassname,
      file: flow.file,
      ...timing(flow),
      status: STATUSES[flow.status],
    },
    [
      ...(properties.length > 0 ? element('properties', {}, properties) : []),
      ...verdict(flow),
      ...output(flow),
      ...errors(flow),
    ],
  );
}

/** The XML of `maestro test --format junit`, which also lists the flows that were skipped. */
export function junitReport(report: RunReport, suiteName: string = 'Test Suite'): string {
  const { flows, device, faults } = report;
  const counts = {
    tests: flows.length + (faults ? 1 : 0),
    failures: flows.filter(isFailure).length + (faults ? 1 : 0),
    flakes: flows.filter(({ flaky }) => flaky).length || undefined,
    skipped: flows.filter(isSkipped).length || undefined,
  };
  const suite = element('testsuite', { name: suiteName, device, ...counts, ...timing(report) }, [
    ...flows.flatMap(testCase),
    ...(faults ? faultsCase(faults) : []),
  ]);
  return ['<?xml version="1.0" encoding="UTF-8"?>', ...element('testsuites', {}, suite), ''].join('\n');
}
