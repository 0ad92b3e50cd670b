import type { GeneratedFlow } from '@maestrosmith/contracts';
import type { Catalog } from '@maestrosmith/registry';
import { parseAllDocuments } from 'yaml';
import { generateFlow } from '../src/generate.ts';
import { rulesPlanner } from '../src/rules-planner.ts';

const SHORT_NAMES: Record<string, string> = {
  tapOn: 'tap',
  inputText: 'type',
  assertVisible: 'see',
  assertNotVisible: 'miss',
};

function sketchValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(sketchCommand).join('; ')}]`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, inner]) =>
      key === 'id' ? `#${inner}` : key === 'text' ? `'${inner}'` : `${key}=${sketchValue(inner)}`,
    )
    .join(' ');
}

function sketchCommand(command: unknown): string {
  if (typeof command !== 'object' || command === null) return String(command);
  const [name = '', value] = Object.entries(command)[0] ?? [];
  if (name === 'assertTrue' && value.condition === '${false}') return 'UNRESOLVED';
  return `${SHORT_NAMES[name] ?? name} ${sketchValue(value)}`;
}

/** The commands of some YAML, read as Maestro reads it. */
export function commandsIn(yaml: string): unknown[] {
  return parseAllDocuments(yaml, { version: '1.1' }).at(-1)?.toJS() ?? [];
}

/** The commands of a flow's steps on one line: `tap #Login; type 123; see 'Home'`. */
export function sketch({ steps }: GeneratedFlow): string {
  return steps.flatMap(({ yaml }) => commandsIn(yaml).map(sketchCommand)).join('; ');
}

/** Generates a case whose steps are written `action => expected | action => expected`. */
export async function flowOf(
  steps: string | string[],
  catalog?: Catalog,
  { title = 'Case', preconditions }: { title?: string; preconditions?: string } = {},
): Promise<GeneratedFlow> {
  const parts =
    typeof steps === 'string' ? steps.split(' | ').map((step) => step.split(/ ?=> /)) : steps.map((step) => [step]);
  const source = {
    title,
    preconditions,
    steps: parts.map(([action = '', expected = ''], at) => ({ order: at + 1, action, expected })),
  };
  return (await generateFlow({ source, appId: 'com.example.app' }, rulesPlanner(), { catalog })).flow;
}
