import { hasExpression } from '../expressions.ts';
import { parseFlow } from '../grammar/parse.ts';
import { expressionUses } from './expressions.ts';
import { GLOBALS } from './variables.ts';

/** What a run may have to give: the names that a flow or its sub-flows read, and that none of them sets. */
export function openVariables(sources: string[]): string[] {
  if (!sources.some(hasExpression)) return [];
  const flows = sources.map(parseFlow);
  const uses = flows.flatMap(expressionUses).map(({ use, reads, guards }) => ({ use, names: [...reads, ...guards] }));
  // `A: ${A}` only hands a value on.
  const handedOn = new Set(uses.filter(({ use, names }) => names.includes(use.key)).map(({ use }) => use));
  const set = flows
    .flatMap(({ strings }) => strings)
    .filter((use) => use.spec.means === 'variable' && !handedOn.has(use))
    .map(({ key }) => key);
  const read = new Set(uses.flatMap(({ names }) => names));
  return [...read].filter((name) => !GLOBALS.has(name) && !name.startsWith('MAESTRO_') && !set.includes(name));
}
