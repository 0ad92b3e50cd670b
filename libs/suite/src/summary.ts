import {
  countVerdicts,
  type GeneratedFlow,
  otherWarnings,
  placeOfStep,
  type UnresolvedStep,
} from '@maestrosmith/contracts';
import { STEP_FOLDER } from '@maestrosmith/steps';
import { type CauseGroup, causesOf } from './causes.ts';
import { nameGiver } from './file-names.ts';
import type { SharedSetup } from './shared-setup.ts';

const MAX_CASES_NAMED = 10;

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

/** What can be copied from the file as it stands. */
function code(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  return line.includes('`') ? plain(line) : `\`${line}\``;
}

function lessonOf({ kind, subject, file = '' }: CauseGroup): { title: string; remedy: string } {
  const title = code(subject);
  switch (kind) {
    case 'step-file':
      return { title, remedy: 'Fix this file.' };
    case 'variable':
      return { title: `no value for ${title}`, remedy: `Pass ${code(`-e ${subject}=...`)}.` };
    case 'never-touch':
      return { title: `${title} is never touched`, remedy: 'Test these by hand, or change `neverTouch`.' };
    case 'replay':
      return { title: 'failed when replayed', remedy: 'Make the app start in the same state each time.' };
    default: {
      const holding = kind === 'expected' ? 'its assertions' : 'its steps';
      const named = file.startsWith(`${STEP_FOLDER}/`) ? 'this wording as its `name`, and ' : '';
      return { title, remedy: `Write ${code(file)}, with ${named}${holding}.` };
    }
  }
}

function causeSection(rows: SummaryRow[]): string[] {
  const giveFile = nameGiver();
  const causes = causesOf(rows.map(({ flow }) => flow)).flatMap((cause) => {
    const { size } = cause.cases;
    const { title, remedy } = lessonOf({ ...cause, file: cause.file && giveFile(cause.file) });
    const labels = [...cause.cases].slice(0, MAX_CASES_NAMED).map((at) => plain(rows[at]?.label ?? ''));
    const more = size > labels.length ? `; and ${size - labels.length} more` : '';
    const lines = [remedy, `Why: ${plain(cause.reason)}`, `In: ${labels.join('; ')}${more}`];
    return [`### ${size} ${size === 1 ? 'case' : 'cases'}: ${title}`, lines.map((line) => `- ${line}`).join('\n')];
  });
  return causes.length === 0 ? [] : ['## Causes', 'What holds up the unproven cases, most cases first.', ...causes];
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
      ['## Mismatches', 'The app contradicts these cases. Each is a bug, or a case that is out of date.'],
      rows,
      ({ flow }) => itemsOf(flow, 'mismatches'),
    ),
    ...causeSection(rows),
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
