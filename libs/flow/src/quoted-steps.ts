// The dashboard bundles this file, so it imports only types.
import type { TestStep } from '@maestrosmith/contracts';

export interface QuotedStep extends TestStep {
  yaml: string;
  /** Of its comment, from 1. */
  line: number;
  /** The last line of its commands. */
  endLine: number;
  /** The checks that a person has waived in it, each from a `# Not checked:` comment. */
  notChecked: string[];
}

const STEP = /^# ?Step (-?\d+(?:\.\d+)?)(?:[:.)]| -|\s*$)(.*)$/is;
const WAIVER = '# Not checked:';
/** Opens the markers at a generated flow's end, which belong to no one step. */
const MARKERS = '# Not checked.';

/** The steps of a flow, from the comments that it quotes them in. So they follow its edits. */
export function quotedSteps(yaml: string): QuotedStep[] {
  const steps: QuotedStep[] = [];
  let step: QuotedStep | undefined;
  let part: 'action' | 'expected' | 'yaml' = 'yaml';
  for (const [at, line] of yaml.split(/\r\n?|\n/).entries()) {
    const [, order, action = ''] = STEP.exec(line) ?? [];
    if (order !== undefined) {
      step = { order: Number(order), action, expected: '', yaml: '', line: at + 1, endLine: at + 1, notChecked: [] };
      steps.push(step);
      part = 'action';
    } else if (line.startsWith(MARKERS)) step = undefined;
    else if (line.startsWith(WAIVER)) step?.notChecked.push(line.slice(WAIVER.length).trim());
    else if (step) {
      const expected = part === 'action' && line.startsWith('# Expected:');
      if (expected) part = 'expected';
      else if (!line.startsWith('#')) part = 'yaml';
      step[part] += `\n${part === 'yaml' ? line : line.replace(expected ? '# Expected:' : /^# ?/, '')}`;
      step.endLine = at + 1;
    }
  }
  return steps.map((each) => ({
    ...each,
    action: each.action.trim(),
    expected: each.expected.trim(),
    yaml: each.yaml.trim(),
  }));
}

/** The marker of an expected result stands at the flow's end, so there its words say whose it is. */
export function stepOfMarker(text: string, line: number, steps: QuotedStep[]): QuotedStep | undefined {
  const above = steps.filter((step) => step.line < line);
  return above.findLast(({ action, expected }) => action === text || expected.includes(text)) ?? above.at(-1);
}

/** The numbers in the header's `notChecked`, such as "steps 2, 3". */
export function waivedSteps(notChecked = ''): number[] {
  return notChecked.match(/-?\d+(?:\.\d+)?/g)?.map(Number) ?? [];
}
