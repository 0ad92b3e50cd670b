import type { Diagnosis, RunEvent, RunReport, StepStatus, TestResult } from '@maestrosmith/contracts';
import { formatDuration } from './time.ts';

const MARKS: Record<StepStatus, string> = { passed: '✓', failed: '✗', warned: '!', skipped: '-' };
const HOLDS_STEPS = new Set(['runFlow', 'repeat', 'retry']);

/** An event as a line of a run's output, if it is worth one. */
export function describeRunEvent(event: RunEvent): string | undefined {
  switch (event.type) {
    case 'flow_started':
      return event.name;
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

export function describeDiagnosis({ cause, step, summary, evidence, screenshot, logs }: Diagnosis): string[] {
  const problems = logs.filter(({ level }) => level === 'error').slice(-5);
  return [
    cause === 'none' ? summary : `${cause}: ${summary}`,
    ...(step ? [`Step ${step.step}: ${step.description}  (${step.file}${step.line ? `:${step.line}` : ''})`] : []),
    ...evidence.map((line) => `  - ${line}`),
    ...problems.map(({ source, text }) => `  ${source} log: ${text.split('\n')[0]}`),
    ...(screenshot ? [`Screenshot: ${screenshot}`] : []),
  ];
}

export function testResultsOf(test: string, { flows }: RunReport): TestResult[] {
  return flows.map(({ name, status, durationMs, error }) => ({ test, name, status, durationMs, error }));
}
