import { type Rule, RULES, type Severity } from './rules.ts';

function table(severity: Severity): string {
  const rows = Object.entries<Rule>(RULES)
    .filter(([, rule]) => rule.severity === severity)
    .map(([name, { summary, example, fix }]) => [`\`${name}\``, summary, example ? `\`${example}\`` : '', fix ?? '']);
  return [['Rule', 'Meaning', 'Example', '`--fix`'], ['---', '---', '---', '---'], ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

/** The page that lists the rules. */
export function rulesManual(): string {
  return `<!-- Written from libs/flow/src/lint/rules.ts by "npm run docs". -->

# Lint rules

[Validating flows](validating.md) says how to turn a rule off.

## Errors: Maestro refuses the file

${table('error')}

## Warnings: Maestro accepts it, and it is almost certainly wrong

${table('warning')}
`;
}
