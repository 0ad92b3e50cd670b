import { type Rule, RULES } from '@maestrosmith/flow';
import { blocks, code, table } from './markdown.ts';

const TURNING_OFF = `\`\`\`yaml
- inputText: 0123 # maestrosmith-disable-line retyped-value -- a reason may follow
# maestrosmith-disable-next-line unknown-id, prefer-id
- tapOn: "Allow"
# maestrosmith-disable no-keyboard
\`\`\`

The last form covers the whole file. With no rule named, a comment turns off all warnings and no errors. For a project,
write \`maestrosmith.json\`:

\`\`\`json
{ "rules": { "prefer-id": "off", "unknown-id": "error" }, "variables": ["USER", "PASSWORD"], "platform": "android" }
\`\`\``;

function rulesOf(severity: Rule['severity']): string {
  const rows = Object.entries<Rule>(RULES)
    .filter(([, rule]) => rule.severity === severity)
    .map(([name, { summary, example, fix }]) => [code(name), summary, example ? code(example) : '', fix ?? '']);
  return table(['Rule', 'Meaning', 'Example', '`--fix`'], rows);
}

export function lintPage(): string {
  return blocks(
    '# Lint rules',
    'These are the findings of [`validate`](cli.md#validate).',
    '## Errors: Maestro refuses the file',
    rulesOf('error'),
    '## Warnings: Maestro accepts it, and it is almost certainly wrong',
    rulesOf('warning'),
    '## Turning a rule off',
    TURNING_OFF,
  );
}
