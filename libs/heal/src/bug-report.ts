import type { Diagnosis, FlowReport } from '@maestrosmith/contracts';
import { describeComparison } from '@maestrosmith/runtime';
import { describe } from './compare/elements.ts';

const MAX_STEPS = 40;

/** A code block whose fence the app's text cannot close. */
function fenced(lines: string[]): string {
  const text = lines.join('\n');
  const fence = '`'.repeat(Math.max(3, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
  return `${fence}text\n${text}\n${fence}`;
}

/** What a developer needs to see the bug for themselves. */
export function bugReport(
  { name, file, steps, failure }: FlowReport,
  { summary, step, evidence, logs, screenshot, tree, comparison, messages = [] }: Diagnosis,
): string {
  const done = steps.filter(
    (each) =>
      each.status === 'passed' &&
      each.step < (step?.step ?? Infinity) &&
      !/^(?:runFlow|repeat|retry)$/.test(each.command),
  );
  const listed = done.map(({ description }, at) => `${at + 1}. ${description}`).slice(-MAX_STEPS);
  const sections: [string, string[]][] = [
    ['What is wrong', [summary]],
    ['To reproduce', [`Test: ${name} (${file})`, ...listed]],
    [
      'The step that fails',
      step
        ? [
            `${step.description} (${step.file}:${step.line})`,
            ...(failure?.screen?.url ? [`At ${failure.screen.url}`] : []),
          ]
        : [],
    ],
    ['Evidence', [...evidence, ...(screenshot ? [`Screenshot: ${screenshot}`] : [])]],
    ['Shown for a moment', messages],
    ['What differs from the last passing run', comparison ? describeComparison(comparison) : []],
    [
      'Log',
      logs
        .filter(({ level }) => level !== 'info')
        .slice(-10)
        .map(({ atMs, text }) => `${atMs} ms  ${text}`),
    ],
    ['The screen in the last passing run', comparison?.green.elements.map(describe) ?? []],
    ['The screen', tree ? [tree] : (comparison?.red.elements.map(describe) ?? [])],
  ];
  return `${sections.flatMap(([title, lines]) => (lines.length > 0 ? `## ${title}\n\n${fenced(lines)}` : [])).join('\n\n')}\n`;
}
