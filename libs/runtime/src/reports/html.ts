import {
  caseIdOf,
  type FlowReport,
  type FlowStanding,
  notCheckedIn,
  type RunEvent,
  type RunReport,
  standingOf,
} from '@maestrosmith/contracts';
import { describeFailingStep } from './case-text.ts';
import { caseSection } from './html/case-steps.ts';
import { failureSection } from './html/failure.ts';
import { picturesSection, type ReadArtifact } from './html/pictures.ts';
import { stepsTable } from './html/steps.ts';
import { STYLE } from './html/style.ts';
import { timeBar, timeLegend } from './html/time-bar.ts';
import { type Content, Markup, markup } from './markup.ts';
import { formatDuration } from './time.ts';

const ORDER: FlowStanding[] = ['failed', 'unproven', 'cancelled', 'flaky', 'stale', 'passed', 'skipped'];
/** A second line of defence behind the escaping. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** Each flow's events. A file may run more than once, and then its runs come in the order of the report. */
function eventsByFlow({ flows, events }: RunReport): Map<FlowReport, RunEvent[]> {
  const runs = new Map<string, RunEvent[][]>();
  for (const event of events) {
    const ofFile = runs.get(event.flow) ?? [];
    runs.set(event.flow, ofFile);
    if (event.type === 'flow_started' && event.again) ofFile.pop();
    if (event.type === 'flow_started' || ofFile.length === 0) ofFile.push([]);
    ofFile.at(-1)?.push(event);
  }
  return new Map(flows.map((flow) => [flow, runs.get(flow.file)?.shift() ?? []]));
}

function failedAttemptsSection({ failedAttempts = [], flaky }: FlowReport, read: ReadArtifact): Content {
  return failedAttempts.map(
    (attempt, at) => markup`
<details${flaky && at === 0 && markup` open`}><summary>Failed attempt ${at + 1}, after ${formatDuration(attempt.durationMs)}</summary>
${attempt.failure && failureSection(attempt.failure, describeFailingStep(attempt), read)}${stepsTable(attempt, [])}
</details>`,
  );
}

function flowSection(flow: FlowReport, events: RunEvent[], open: boolean, read: ReadArtifact): Markup {
  const { failure, warnings, attempts = 1 } = flow;
  const status = standingOf(flow);
  const caseId = caseIdOf(flow);
  const notChecked = notCheckedIn(flow);
  const repeats = events.filter(({ type }) => type === 'interaction_no_change_retry').length;
  const counted = (count: number, noun: string): Content =>
    count > 0 && markup`<span class="chip warned">${count} ${noun}${count > 1 && 's'}</span>`;
  const reason = flow.error ?? (status === 'skipped' && 'This flow was not run.');
  return markup`
<details class="flow"${open && markup` open`}>
<summary>
  <span class="badge ${status}">${status}</span>
  <span class="title">${caseId && markup`<span class="chip">${caseId}</span>`}<strong>${flow.name}</strong> <code class="muted">${flow.file}</code>
    ${flow.tags.map((tag) => markup`<span class="chip">${tag}</span>`)}
    ${notChecked && markup`<span class="chip warned">Not checked: ${notChecked}</span>`}
    ${attempts > 1 && counted(attempts, 'attempt')}${counted(repeats, 'repeated tap')}${counted(warnings.length, 'warning')}</span>
  <span class="duration">${status !== 'skipped' && formatDuration(flow.durationMs)}</span>
</summary>
<div class="body">
${failure ? failureSection(failure, describeFailingStep(flow), read) : reason && markup`<p class="message ${status}">${reason}</p>`}
${failedAttemptsSection(flow, read)}
${caseSection(flow, read)}
${warnings.length > 0 && markup`<h3>Warnings</h3>${warnings.map((text) => markup`<p class="message warned">${text}</p>`)}`}
${flow.steps.length > 0 && markup`<h3>Where the time went</h3>${timeBar(flow.time, flow.durationMs)}${timeLegend(flow.time, flow.durationMs)}`}
${stepsTable(flow, events)}
${picturesSection(flow, read)}
</div>
</details>`;
}

function headline({ flows, status, faults }: RunReport): string {
  const count = (wanted: FlowStanding): number => flows.filter((flow) => standingOf(flow) === wanted).length;
  const all = `${flows.length} ${flows.length === 1 ? 'flow' : 'flows'}`;
  if (faults) return 'The shards do not add up to one run';
  if (flows.length === 0) return 'No flows ran';
  const unproven = count('unproven');
  if (count('failed') > 0) return `${count('failed')} of ${all} failed${unproven > 0 ? `, ${unproven} unproven` : ''}`;
  if (unproven > 0) return `${unproven} of ${all} unproven`;
  if (count('cancelled') > 0) return 'The run was cancelled';
  if (count('flaky') > 0) return `${count('passed')} of ${all} passed, ${count('flaky')} flaky`;
  return status === 'passed' && count('passed') === flows.length
    ? `${all} passed`
    : `${count('passed')} of ${all} passed`;
}

function summary(report: RunReport): Markup {
  const figure = (label: string, value: Content, tone = ''): Markup =>
    markup`<div><dt>${label}</dt><dd class="${tone}">${value}</dd></div>`;
  const counts = ORDER.map((status) => {
    const { length } = report.flows.filter((flow) => standingOf(flow) === status);
    return length > 0 && figure(status, length, status);
  });
  return markup`
<header>
<p class="muted">MaestroSmith run · ${report.device} · ${report.startedAt.replace(/T(.{8}).*Z$/, ' $1 UTC')}</p>
<h1>${headline(report)}</h1>${report.faults?.map((fault) => markup`<p class="message failed">${fault}</p>`)}
<dl>${counts}${figure('duration', formatDuration(report.durationMs))}</dl>
</header>`;
}

/** One page that needs no other file, runs no script and makes no request. */
export function htmlReport(report: RunReport, readArtifact: ReadArtifact): string {
  const events = eventsByFlow(report);
  const flows = report.flows.toSorted((a, b) => ORDER.indexOf(standingOf(a)) - ORDER.indexOf(standingOf(b)));
  const sections = flows.map((flow) =>
    flowSection(
      flow,
      events.get(flow) ?? [],
      flow.status === 'failed' || flow.flaky || flows.length === 1,
      readArtifact,
    ),
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${headline(report)} · MaestroSmith</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>${summary(report)}
<main>${sections}</main>
</body>
</html>
`.source;
}
