import type { GeneratedFlow } from '@maestrosmith/contracts';
import type { SharedSetup } from './shared-setup.ts';

export interface SummaryRow {
  label: string;
  flow?: GeneratedFlow;
  error?: string;
}

/** Users' text stays text in Markdown. */
function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&#]/g, '\\$&');
}

function describe({ label, flow, error }: SummaryRow): string[] {
  if (!flow) return [`## ${plain(label)}`, `- **No flow was made.** ${plain(error ?? '')}`];
  const lines = [
    ...flow.unresolved.map(
      ({ order, text, reason }) => `- **Step ${order} is unresolved:** "${plain(text)}". ${plain(reason)}`,
    ),
    ...flow.warnings
      .filter((warning) => !/^Step -?[\d.]+ is unresolved/.test(warning))
      .map((warning) => `- ${plain(warning)}`),
  ];
  return lines.length === 0 ? [] : [`## ${plain(label)} (${plain(flow.name)})`, lines.join('\n')];
}

/** Every warning and unresolved step, by case. It holds no date or cost, so it changes only with the suite. */
export function suiteSummary(rows: SummaryRow[], setups: SharedSetup[]): string {
  const flows = rows.flatMap(({ flow }) => flow ?? []);
  const open = flows.filter(({ unresolved }) => unresolved.length > 0).length;
  const counts = `Cases: ${rows.length}. Fully mapped: ${flows.length - open}. With unresolved steps: ${open}. Failed: ${rows.length - flows.length}.`;
  const shared = setups.map(
    ({ file, precondition, unwritten }) =>
      `- ${plain(file)}: ${plain(precondition)}${unwritten ? '. **No case says how, so write it by hand.**' : ''}`,
  );
  const parts = [
    '# Suite summary',
    counts,
    ...(shared.length > 0 ? ['## Shared preconditions', shared.join('\n')] : []),
    ...rows.flatMap(describe),
  ];
  return `${parts.join('\n\n')}\n`;
}
