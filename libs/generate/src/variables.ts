import { expressionsIn, type PlainCommand, type PlainValue } from '@maestrosmith/flow';

function namesIn(value: PlainValue | undefined): string[] {
  if (typeof value === 'string') return expressionsIn(value).filter((source) => /^[A-Z][A-Z0-9_]*$/.test(source));
  return typeof value === 'object' ? Object.values(value).flatMap(namesIn) : [];
}

/** Maestro types "undefined" for a variable that nobody passed. Its guard makes the flow stop and say so. */
export function variableGuards(commands: PlainCommand[]): { name: string; command: PlainCommand }[] {
  return [...new Set(namesIn(commands))].map((name) => ({
    name,
    command: { assertTrue: { condition: `\${typeof ${name} !== 'undefined'}`, label: `Pass -e ${name}=...` } },
  }));
}
