import {
  CAUSE_TITLES,
  type ChatTest,
  type Diagnosis,
  type HealGroup,
  type HealResult,
  type TestResult,
  withPlainGuards,
} from '@maestrosmith/contracts';
import { describeDiagnosis, formatDuration } from '@maestrosmith/runtime';

const MAX_LISTED = 100;
const MARKS = { passed: '✓', failed: '✗', cancelled: '-', skipped: '-' };

export function describeHelp({ projectIsFixed }: { projectIsFixed: boolean }): string {
  const examples = [
    'What tests are available?',
    'Run the settings test',
    'Run all no-auth tests',
    'Run it again on http://127.0.0.1:8080',
    'Run login with PIN=1234',
    'Did it pass?',
    'Why did it fail?',
    'Fix it',
    ...(projectIsFixed ? [] : ['Use project bank']),
  ];
  return ["I run this project's Maestro flows and Patrol tests. Try:", ...examples].join('\n- ');
}

export function plural(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function describeTests(tests: ChatTest[], numbered = false): string {
  const lines = tests.slice(0, MAX_LISTED).map(({ id, name, kind, tags }, at) => {
    const facts = [kind === 'patrol' ? 'Patrol' : 'Maestro', ...(id === name ? [] : [id])].join(', ');
    return `${numbered ? `${at + 1}.` : '-'} ${name} (${facts})${tags.length > 0 ? ` [${tags.join(', ')}]` : ''}`;
  });
  const more = tests.length - lines.length;
  return [...lines, ...(more > 0 ? [`And ${more} more. Name a tag or a word to see those.`] : [])].join('\n');
}

export function describeResults(results: TestResult[], where = ''): string {
  const lines = results.map(({ test, name, status, durationMs, error }) => {
    const time = durationMs === 0 ? '' : ` in ${formatDuration(durationMs)}`;
    const reason = error === undefined ? '' : `\n  ${error.split('\n')[0]}`;
    return `${MARKS[status]} ${name}${test === name ? '' : ` (${test})`} ${status}${time}${reason}`;
  });
  const tally = [...new Set(results.map(({ status }) => status))].map(
    (status) => `${results.filter((result) => result.status === status).length} ${status}`,
  );
  return [...lines, `${tally.join(', ')}${where && ` on ${where}`}.`].join('\n');
}

export function describeFailure(test: string, diagnosis: Diagnosis): string {
  // The first line names the cause by its code.
  const [, ...details] = describeDiagnosis({ ...diagnosis, screenshot: undefined });
  return [`${test} failed. ${CAUSE_TITLES[diagnosis.cause]}.`, diagnosis.summary, ...details].join('\n');
}

const VERDICTS = {
  passed: 'needs no fix',
  healed: 'is fixed',
  app_bug: 'was left as it is, because the app looks wrong',
  unresolved: 'could not be fixed, and was left as it is',
};

export function describeHeal(test: string, { verdict, explanation }: HealResult): string {
  return `${test} ${VERDICTS[verdict]}. ${explanation}`;
}

const WAITS = 'Nothing is written until you approve it.';

function fenced(diff: string): string {
  return `\`\`\`diff\n${diff.trimEnd()}\n\`\`\``;
}

/** A heal of several tests, cause by cause. */
export function describeGroups(summary: string, groups: HealGroup[]): string {
  const parts = groups.map(({ flows, verdict, explanation, diff }) =>
    verdict === 'healed'
      ? `One fix for ${flows.join(', ')}. ${explanation}\n\n${fenced(diff)}`
      : `No fix for ${flows.join(', ')}${verdict === 'app_bug' ? ', because the app looks wrong' : ''}. ${explanation}`,
  );
  return [summary, ...parts, ...(groups.some(({ review }) => review === 'pending') ? [WAITS] : [])].join('\n\n');
}

export function describeProposal(test: string, { verdict, explanation, diff, rechecked }: HealResult): string {
  const proof =
    verdict === 'healed'
      ? `It passed with this change${rechecked.length > 0 ? `, which broke none of ${rechecked.join(', ')}` : ''}.`
      : 'Patrol can only try it on disk, so it is untried. It is taken back if the test still fails.';
  return `I have a fix for ${test}. ${explanation} ${proof}\n\n${fenced(diff)}\n\n${WAITS}`;
}

const DIFF = /(^```diff\n[^]*?\n```$)/m;

/** A message in the chat's words. Its diffs stay as they will be written. */
export function inPlainWords(text: string): string {
  return text
    .split(DIFF)
    .map((part, at) => (at % 2 === 0 ? withPlainGuards(part) : part))
    .join('');
}

/** A diff quotes source, where a password may be written. */
export function withoutDiffs(text: string): string {
  return text.replace(new RegExp(DIFF, 'gm'), '(The diff was shown.)');
}
