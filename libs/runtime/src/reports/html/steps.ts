import { type FlowReport, type RunEvent, standingOf, type StepReport, type StepStatus } from '@maestrosmith/contracts';
import { type Content, type Markup, markup } from '../markup.ts';
import { fileAndLine } from '../place.ts';
import { formatDuration, largestUses } from '../time.ts';
import { timeBar } from './time-bar.ts';

const MARKS: Record<StepStatus | 'unproven', string> = {
  passed: '✓',
  failed: '✕',
  unproven: '?',
  warned: '!',
  skipped: '–',
};

function note(label: string, tone: string, text: string, figures?: string): Markup {
  return markup`<p class="note"><span class="chip ${tone}">${label}</span>${text} <span class="muted">${figures}</span></p>`;
}

/** A screen that settled is the usual case, and shows only in the bars. */
function noteOf(event: RunEvent): Markup | undefined {
  if (event.type === 'log') return note('log', '', event.message);
  if (!('attempts' in event)) return undefined;
  const [{ message, attempts }, took] = [event, formatDuration(event.durationMs)];
  if (event.type === 'interaction_retry_withheld')
    return note('not repeated', 'warned', message, `${event.reason}, ${took}`);
  if (event.type === 'interaction_no_change_retry')
    return note('repeated', 'warned', message, `${attempts} touches, ${took}`);
  if (event.type === 'interaction_settle_timeout')
    return note('did not settle', 'warned', message, `${attempts} captures, ${took}`);
  return undefined;
}

function row(step: StepReport, notes: Content, flow: FlowReport, longestMs: number): Markup {
  // The flow's failure stands above the table.
  const error = step.error !== flow.error && step.error;
  const place = step.file === flow.file && step.line !== undefined ? `line ${step.line}` : fileAndLine(step);
  const status = step.status === 'failed' && standingOf(flow) === 'unproven' && !error ? 'unproven' : step.status;
  return markup`
<tr class="is-${status}">
<td class="mark ${status}" title="${status}">${MARKS[status]}</td>
<td><div style="margin-left:${Math.min(step.depth, 10) * 20}px"><code>${step.description}</code>
${error && markup`<p class="note ${step.status}">${error}</p>`}${notes}</div></td>
<td class="place muted">${place}</td>
<td class="share">${timeBar(step.time, longestMs)}</td>
<td class="duration">${step.status === 'skipped' ? 'skipped' : formatDuration(step.durationMs)}</td>
</tr>`;
}

export function stepsTable(flow: FlowReport, events: RunEvent[]): Content {
  if (flow.steps.length === 0) return undefined;
  const notes = new Map<number | undefined, Markup[]>();
  for (const event of events) {
    const found = noteOf(event);
    if (found && 'step' in event) notes.set(event.step, [...(notes.get(event.step) ?? []), found]);
  }
  const ownMs = (step: StepReport): number => largestUses(step.time).reduce((sum, { ms }) => sum + ms, 0);
  const longestMs = Math.max(...flow.steps.map(ownMs));
  const rows = flow.steps.map((step) => row(step, notes.get(step.step), flow, longestMs));
  return markup`<h3>Commands</h3><table class="steps">${rows}</table>`;
}
