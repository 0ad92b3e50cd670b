import { guardLabel } from '@maestrosmith/contracts';
import { expressionsIn, type PlainCommand, type PlainValue } from '@maestrosmith/flow';
import type { CaseState } from './case-state.ts';
import type { Session } from './live/session.ts';
import { Stuck } from './scene.ts';

function namesIn(value: PlainValue | undefined): string[] {
  if (typeof value === 'string') return expressionsIn(value).filter((source) => /^[A-Z][A-Z0-9_]*$/.test(source));
  return typeof value === 'object' ? Object.values(value).flatMap(namesIn) : [];
}

export function variablesIn(commands: PlainCommand[]): string[] {
  return [...new Set(namesIn(commands))];
}

/** Maestro types "undefined" for a variable that nobody passed. Its guard makes the flow stop and say so. */
export function guardOf(name: string): PlainCommand {
  return {
    assertTrue: { condition: `\${typeof ${name} !== 'undefined'}`, label: guardLabel(name) },
  };
}

export async function requireVariables(names: string[], session: Session, state: CaseState): Promise<void> {
  for (const name of names) {
    if (!(await session.attempt([guardOf(name)]))) continue;
    state.cause = { kind: 'variable', name };
    throw new Stuck(`The case gives no value for ${name}. Give it as a variable, or as test data.`);
  }
}
