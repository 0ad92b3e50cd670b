import type { RunEvent } from '@maestrosmith/contracts';
import { describeRunEvent } from '@maestrosmith/runtime';
import { asLines, type Terminal } from '../terminal.ts';

const CLEAR_LINE = '\r\x1b[K';

/** Shows a run on standard error as it goes. On a terminal, the last line is the step in hand. */
export function showProgress({ err, columns }: Terminal, sideBySide = false): (event: RunEvent) => void {
  return (event) => {
    const line = describeRunEvent(event);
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
