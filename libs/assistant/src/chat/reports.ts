import type { ChatTest, Diagnosis, HealResult, TestResult } from '@maestrosmith/contracts';
import { describeDiagnosis, formatDuration } from '@maestrosmith/runtime';

const MAX_LISTED = 100;
const MARKS = { passed: '✓', failed: '✗', cancelled: '-', skipped: '-' };

export const HELP = `I run this project's Maestro flows and Patrol tests. Try:
- What tests are available?
- Run the settings test
- Run all no-auth tests
- Run it on http://127.0.0.1:8080
- Why did it fail?
- Fix it
- Use project bank`;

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
    const time = status === 'skipped' ? '' : ` in ${formatDuration(durationMs)}`;
    const reason = error === undefined ? '' : `\n  ${error.split('\n')[0]}`;
    return `${MARKS[status]} ${name}${test === name ? '' : ` (${test})`} ${status}${time}${reason}`;
  });
  const tally = [...new Set(results.map(({ status }) => status))].map(
    (status) => `${results.filter((result) => result.status === status).length} ${status}`,
  );
  return [...lines, `${tally.join(', ')}${where && ` on ${where}`}.`].join('\n');
}

export function describeFailure(test: string, diagnosis: Diagnosis): string {
  return [`${test} failed.`, ...describeDiagnosis({ ...diagnosis, screenshot: undefined })].join('\n');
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

export function describeProposal(test: string, { verdict, explanation, diff, rechecked }: HealResult): string {
  const proof =
    verdict === 'healed'
      ? `It passed with this change${rechecked.length > 0 ? `, which broke none of ${rechecked.join(', ')}` : ''}.`
      : 'Patrol can only try it on disk, so it is untried. It is taken back if the test still fails.';
  const fenced = `\`\`\`diff\n${diff.trimEnd()}\n\`\`\``;
  return `I have a fix for ${test}. ${explanation} ${proof}\n\n${fenced}\n\nNothing is written until you approve it.`;
}

/** A diff quotes source, where a password may be written. */
export function withoutDiffs(text: string): string {
  return text.replace(/^```diff\n[^]*?\n```$/gm, '(The diff was shown.)');
}
