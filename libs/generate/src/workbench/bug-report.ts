import type { TestCase, WorkbenchStep, WorkbenchView } from '@maestrosmith/contracts';

const line = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** `steps` are those up to the one that the app contradicts. */
export function bugReportOf(
  { id, title, preconditions }: TestCase,
  appId: string,
  steps: WorkbenchStep[],
  contradicted: WorkbenchView['questions'],
): string {
  const actions = steps
    .filter(({ number }) => number > 0)
    .map(({ action, expected }) => line(action) || line(expected));
  const parts = [
    `# ${line([id, title].filter(Boolean).join(': '))}`,
    `App: ${appId}`,
    ...(preconditions?.trim() ? [`Preconditions: ${line(preconditions)}`] : []),
    '## Steps to reproduce',
    actions.map((action, at) => `${at + 1}. ${action}`).join('\n'),
    '## Expected',
    contradicted.map(({ text }) => line(text)).join('\n\n'),
    '## Actual',
    contradicted.map(({ reason }) => line(reason)).join('\n\n'),
  ];
  return `${parts.join('\n\n')}\n`;
}
