import type { GeneratedFlow } from '@maestrosmith/contracts';

export type MappedStep = GeneratedFlow['steps'][number];

/** The steps of a generated flow, from the comments that it quotes them in. So they follow its edits. */
export function stepsIn(yaml: string): MappedStep[] {
  const steps: MappedStep[] = [];
  let part: 'action' | 'expected' | 'yaml' = 'yaml';
  for (const line of yaml.split(/\r?\n/)) {
    const [, order, action = ''] = /^# Step (-?[\d.]+):(.*)$/s.exec(line) ?? [];
    const step = steps.at(-1);
    if (order !== undefined) {
      steps.push({ order: Number(order), action, expected: '', yaml: '' });
      part = 'action';
    } else if (step) {
      const expected = part === 'action' && line.startsWith('# Expected:');
      if (expected) part = 'expected';
      else if (!line.startsWith('#')) part = 'yaml';
      step[part] += `\n${part === 'yaml' ? line : line.replace(expected ? '# Expected:' : /^# ?/, '')}`;
    }
  }
  return steps.map(({ order, action, expected, yaml: commands }) => ({
    order,
    action: action.trim(),
    expected: expected.trim(),
    yaml: commands.trim(),
  }));
}

/** A warning about one step starts with its number. Those about none of these steps are under `undefined`. */
export function warningsByStep(warnings: string[], steps: MappedStep[]): Map<number | undefined, string[]> {
  const placed = new Map<number | undefined, string[]>();
  for (const warning of warnings) {
    const [, number, rest = ''] = /^Step (-?[\d.]+)(?:: (.*))?/s.exec(warning) ?? [];
    const order = steps.find((step) => step.order === Number(number))?.order;
    placed.set(order, [...(placed.get(order) ?? []), (order !== undefined && rest) || warning]);
  }
  return placed;
}
