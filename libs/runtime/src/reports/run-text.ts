import type {
  Comparison,
  Diagnosis,
  RecordedScreen,
  RunEvent,
  RunReport,
  StepStatus,
  TestResult,
} from '@maestrosmith/contracts';
import { formatDuration } from './time.ts';

const MARKS: Record<StepStatus, string> = { passed: '✓', failed: '✗', warned: '!', skipped: '-' };
const HOLDS_STEPS = new Set(['runFlow', 'repeat', 'retry']);
const MAX_DIFFERENCES = 12;

/** An event as a line of a run's output, if it is worth one. */
export function describeRunEvent(event: RunEvent): string | undefined {
  switch (event.type) {
    case 'flow_started':
      return event.again ? `${event.name}  (again)` : event.name;
    case 'step_started':
      return HOLDS_STEPS.has(event.command) ? `${'  '.repeat(event.depth + 1)}> ${event.description}` : undefined;
    case 'step_finished':
      if (HOLDS_STEPS.has(event.command))
        return event.status === 'skipped' ? `${'  '.repeat(event.depth + 2)}- skipped` : undefined;
      return `${'  '.repeat(event.depth + 1)}${MARKS[event.status]} ${event.description}  (${formatDuration(event.durationMs)})`;
    case 'interaction_no_change_retry':
    case 'interaction_retry_withheld':
    case 'interaction_settle_timeout':
    case 'warning':
      return `    ! ${event.message}`;
    case 'log':
      return `    | ${event.message}`;
    default:
      return undefined;
  }
}

/** What differs between the last passing run and this one. */
export function describeComparison({ step, green, red, differences }: Comparison): string[] {
  const titleOf = ({ title }: RecordedScreen): string => (title ? `"${title}"` : 'a screen with no title');
  const marks = { gone: '-', new: '+', changed: '~' };
  const unlisted = differences.length - MAX_DIFFERENCES;
  return [
    `At step ${step.step}, the last passing run showed ${titleOf(green)}, and this one ${titleOf(red)}.`,
    ...differences.slice(0, MAX_DIFFERENCES).map(({ kind, text }) => `  ${marks[kind]} ${text}`),
    ...(unlisted > 0 ? [`  And ${unlisted} more.`] : []),
    ...(differences.length === 0 ? ['  Nothing on them differs.'] : []),
  ];
}

export function describeDiagnosis(diagnosis: Diagnosis): string[] {
  const { cause, step, summary, evidence, screenshot, logs, comparison, messages = [] } = diagnosis;
  const problems = logs.filter(({ level }) => level === 'error').slice(-5);
  return [
    cause === 'none' ? summary : `${cause}: ${summary}`,
    ...(step ? [`Step ${step.step}: ${step.description}  (${step.file}${step.line ? `:${step.line}` : ''})`] : []),
    ...evidence.map((line) => `  - ${line}`),
    ...messages.map((text) => `  - Shown for a moment: "${text}"`),
    ...(comparison ? describeComparison(comparison) : []),
    ...problems.map(({ source, text }) => `  ${source} log: ${text.split('\n')[0]}`),
    ...(screenshot ? [`Screenshot: ${screenshot}`] : []),
  ];
}

export function testResultsOf(test: string, { flows }: RunReport): TestResult[] {
  return flows.map(({ name, status, durationMs, error }) => ({ test, name, status, durationMs, error }));
}
