import type { RunEvent, StepStatus } from '@maestrosmith/contracts';
import { formatDuration } from '@maestrosmith/runtime';
import { asLines, type Terminal } from '../terminal.ts';

const MARKS: Record<StepStatus, string> = { passed: '✓', failed: '✗', warned: '!', skipped: '-' };
const HOLDS_STEPS = new Set(['runFlow', 'repeat', 'retry']);
const CLEAR_LINE = '\r\x1b[K';

function lineOf(event: RunEvent): string | undefined {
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

/** Shows a run on standard error as it goes. On a terminal, the last line is the step in hand. */
export function showProgress({ err, columns }: Terminal, sideBySide = false): (event: RunEvent) => void {
  return (event) => {
    const line = lineOf(event);
    const inHand = columns && event.type === 'step_started' && line === undefined;
    if (line === undefined && !inHand && event.type !== 'flow_finished') return;
    if (columns) err(CLEAR_LINE);
    if (line !== undefined) err(asLines([sideBySide ? `[${event.flow}] ${line}` : line]));
    if (inHand)
      err(
        asLines([
          `${'  '.repeat(event.depth + 1)}… ${event.description.replace(/\s+/g, ' ')}`.slice(0, columns - 2),
        ]).trimEnd(),
      );
  };
}
