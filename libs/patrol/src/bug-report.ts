import type { Investigation } from './diagnose.ts';

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', `## ${title}`, '', ...lines];
}

export function bugReportOf(test: string, { diagnosis, flow }: Investigation): string {
  const { summary, step, evidence, elements, logs, screenshot } = diagnosis;
  const passed = (flow?.steps ?? []).filter(({ status, depth }) => status === 'passed' && depth === 0);
  const place = step?.line === undefined ? test : `${test}:${step.line}`;
  return [
    `# "${flow?.name ?? test}" fails, and the app is at fault`,
    '',
    summary,
    ...section('To reproduce', [
      `Run \`patrol test --target ${test}\`, or:`,
      '',
      ...[
        ...passed.map(({ description }) => description),
        `**Fails** at ${place}: ${step?.description ?? 'see below'}`,
      ].map((text, at) => `${at + 1}. ${text}`),
    ]),
    ...section('Evidence', [
      ...evidence.map((text) => `- ${text.replaceAll('\n', '\n  ')}`),
      ...elements.map(({ id, text, reason }) => `- ${JSON.stringify(id ?? text)} ${reason}.`),
      ...(screenshot ? [`- Screenshot: ${screenshot}`] : []),
    ]),
    ...section(
      'Log',
      logs.slice(-20).map(({ text }) => `    ${text}`),
    ),
    '',
  ].join('\n');
}
