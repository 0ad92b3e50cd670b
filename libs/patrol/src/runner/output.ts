/** One line of `patrol test`, as it is understood. */
export type OutputLine =
  | { kind: 'start'; name: string }
  | { kind: 'end'; passed: boolean; name: string; seconds?: number }
  | { kind: 'skip'; name: string }
  | { kind: 'step'; state: 'started' | 'passed' | 'failed'; text: string }
  | { kind: 'phase'; failed: boolean; text: string }
  | { kind: 'summary'; text: string; count?: { of: 'Total' | 'Successful' | 'Failed' | 'Skipped'; is: number } }
  | { kind: 'log' | 'text'; text: string };

const STEP_STATES = { '⏳': 'started', '✅': 'passed', '❌': 'failed' } as const;

export function withoutColour(line: string): string {
  return line.replace(/\x1b\[[\d;?]*[A-Za-z]/g, '');
}

/** A name may hold parentheses, so the time and then the path are taken off from the right. */
function readEnd(text: string): { name: string; seconds?: number; hasPath: boolean } {
  const time = / \((\d+)s\)$/.exec(text);
  const rest = text.slice(0, time?.index).trimEnd();
  const place = / \([^()]*\.dart\)$/.exec(rest);
  return { name: rest.slice(0, place?.index), seconds: time ? Number(time[1]) : undefined, hasPath: place !== null };
}

/** Reads lines in order, as what one means depends on those before it. */
export class OutputReader {
  private inSummary = false;
  private inTest = false;

  read(line: string): OutputLine {
    const text = line.trimEnd();
    const started = /^🧪 (\S+)(?: (.*))?$/s.exec(line);
    if (started) {
      this.inSummary = false;
      this.inTest = true;
      return { kind: 'start', name: (started[2] ?? started[1] ?? '').trim() };
    }
    if (/^[•✓✗] /.test(line)) {
      this.inSummary = false;
      return { kind: 'phase', failed: line.startsWith('✗'), text };
    }
    // The summary's counts look like the lines that end tests, so it has to be recognised.
    if (text === 'Test summary:') this.inSummary = true;
    // What Patrol leaves of logcat's prefix, and of iOS's.
    const printed = /^(?:flutter)?:(?: (.*))?$/s.exec(text);
    if (printed) return { kind: 'log', text: printed[1] ?? '' };
    if (this.inSummary) {
      const [, of, is] = /^\S+ (Total|Successful|Failed|Skipped): (\d+)$/.exec(text) ?? [];
      return { kind: 'summary', text, ...(of && { count: { of: of as 'Total', is: Number(is) } }) };
    }
    const [, mark, step] = /^ {8}(⏳|✅|❌) +\d+\. (.*)$/s.exec(text) ?? [];
    if (step !== undefined) return { kind: 'step', state: STEP_STATES[mark as '⏳'], text: step };
    if (line.startsWith('        📝')) return { kind: 'log', text: text.replace(/^ +📝 {0,3}/, '') };
    if (line.startsWith('⏩ ')) return { kind: 'skip', name: text.slice(2) };
    if (/^[✅❌] /.test(line)) {
      const { hasPath, ...end } = readEnd(text.slice(2));
      // A failure's own text may begin with such a mark too.
      if (hasPath || (this.inTest && end.seconds !== undefined)) {
        this.inTest = false;
        return { kind: 'end', passed: line.startsWith('✅'), ...end };
      }
    }
    return { kind: 'text', text };
  }
}
