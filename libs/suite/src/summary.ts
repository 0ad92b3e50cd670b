import {
  countVerdicts,
  type GeneratedFlow,
  otherWarnings,
  placeOfStep,
  type UnresolvedStep,
} from '@maestrosmith/contracts';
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

function itemsOf(flow: GeneratedFlow | undefined, list: 'mismatches' | 'unresolved'): string[] {
  const item = ({ order, text, reason }: UnresolvedStep): string =>
    `**${placeOfStep(order, flow?.steps)}:** "${plain(text)}". ${plain(reason)}`;
  return flow?.[list].map(item) ?? [];
}

/** Empty if no case has an item for it. */
function section(opening: string[], rows: SummaryRow[], items: (row: SummaryRow) => string[]): string[] {
  const cases = rows.flatMap((row) => {
    const heading = `### ${plain(row.label)}${row.flow ? ` (${plain(row.flow.name)})` : ''}`;
    const lines = items(row).map((item) => `- ${item}`);
    return lines.length === 0 ? [] : [heading, lines.join('\n')];
  });
  return cases.length === 0 ? [] : [...opening, ...cases];
}

function counts(rows: SummaryRow[]): string {
  const flows = rows.flatMap(({ flow }) => flow ?? []);
  const { verified, mismatch, unproven, draft } = countVerdicts(flows.map(({ verdict }) => verdict));
  const waived = flows.flatMap(({ steps }) => steps).filter((step) => step.waived).length;
  return [
    `Cases: ${rows.length}. Verified: ${verified}. Mismatch: ${mismatch}. Unproven: ${unproven}. Draft: ${draft}.`,
    `Failed: ${rows.length - flows.length}.`,
    ...(waived > 0 ? [`Expected results that are not checked: ${waived}.`] : []),
  ].join(' ');
}

/** What needs a person, the most pressing first. It holds no date or cost, so it changes only with the suite. */
export function suiteSummary(rows: SummaryRow[], setups: SharedSetup[]): string {
  const shared = setups.map(({ file, precondition }) => `- ${plain(file)}: ${plain(precondition)}`);
  const parts = [
    '# Suite summary',
    counts(rows),
    ...section(
      ['## Mismatches', 'The app contradicts these cases. Each is a bug, or a stale case.'],
      rows,
      ({ flow }) => itemsOf(flow, 'mismatches'),
    ),
    ...section(
      ['## Unproven', 'These could not be done or checked, which says nothing about the app.'],
      rows,
      ({ flow }) => itemsOf(flow, 'unresolved'),
    ),
    ...section(['## Cases with no flow'], rows, ({ flow, error = 'No flow was made.' }) =>
      flow ? [] : [plain(error)],
    ),
    ...section(['## Other warnings'], rows, ({ flow }) => (flow ? otherWarnings(flow).map(plain) : [])),
    ...(shared.length > 0 ? ['## Shared preconditions', shared.join('\n')] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
