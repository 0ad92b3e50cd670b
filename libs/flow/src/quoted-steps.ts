// The dashboard bundles this file, so it imports only types.
import type { TestStep } from '@maestrosmith/contracts';

export interface QuotedStep extends TestStep {
  yaml: string;
  /** Of its comment, from 1. */
  line: number;
}

/** The steps of a generated flow, from the comments that it quotes them in. So they follow its edits. */
export function quotedSteps(yaml: string): QuotedStep[] {
  const steps: QuotedStep[] = [];
  let part: 'action' | 'expected' | 'yaml' = 'yaml';
  for (const [at, line] of yaml.split(/\r\n?|\n/).entries()) {
    const [, order, action = ''] = /^# Step (-?\d+(?:\.\d+)?):(.*)$/s.exec(line) ?? [];
    const step = steps.at(-1);
    if (order !== undefined) {
      steps.push({ order: Number(order), action, expected: '', yaml: '', line: at + 1 });
      part = 'action';
    } else if (step) {
      const expected = part === 'action' && line.startsWith('# Expected:');
      if (expected) part = 'expected';
      else if (!line.startsWith('#')) part = 'yaml';
      step[part] += `\n${part === 'yaml' ? line : line.replace(expected ? '# Expected:' : /^# ?/, '')}`;
    }
  }
  return steps.map((step) => ({
    ...step,
    action: step.action.trim(),
    expected: step.expected.trim(),
    yaml: step.yaml.trim(),
  }));
}
