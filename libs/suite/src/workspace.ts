import type { GeneratedFlow, TestCase } from '@maestrosmith/contracts';
import { printMap } from '@maestrosmith/flow';
import { findSharedSetups, type Made, type SharedSetup, usingSetup } from './shared-setup.ts';
import { suiteSummary } from './summary.ts';

export const SUMMARY_FILE = 'SUMMARY.md';
const UNRESOLVED_TAG = 'unresolved';
const CONFIG = `# The flows at this level are the tests. To leave out those that still need a person, add: excludeTags: [${UNRESOLVED_TAG}]\nflows:\n  - "*"\n`;

export interface SuiteEntry {
  testCase: TestCase;
  /** As the engine made it. Absent for a case that failed. */
  flow?: GeneratedFlow;
  error?: string;
  /** The file that it had last time, which it keeps. */
  name?: string;
}

export interface Workspace {
  /** By path: the flows, their sub-flows, `config.yaml` and the summary. */
  files: Map<string, string>;
  /** For each entry, its flow as the workspace has it. */
  flows: (GeneratedFlow | undefined)[];
}

/** `--include-tags` splits on commas, and a shell on spaces. */
function tagsOf({ testCase, flow }: Made): string[] {
  const own = (testCase.tags ?? []).map((tag) =>
    tag
      .trim()
      .replace(/^@/, '')
      .replace(/[\s,]+/g, '-'),
  );
  return [...new Set([...own, ...(flow.unresolved.length > 0 ? [UNRESOLVED_TAG] : [])])].filter(Boolean);
}

function withTags(yaml: string, tags: string[]): string {
  return tags.length === 0 || /^tags:/m.test(yaml)
    ? yaml
    : yaml.replace('\n---\n', () => `\n${printMap({ tags }).join('\n')}\n---\n`);
}

function inWorkspace(made: Made, name: string, setup: SharedSetup | undefined): GeneratedFlow {
  const { flow } = made;
  if (!setup) return { ...flow, name, yaml: withTags(flow.yaml, tagsOf(made)) };
  const isMet = (warning: string): boolean =>
    warning.startsWith('The flow does not set up') && /(?:logged|signed)[- ]?(?:in|on)|authenticated/i.test(warning);
  const warnings = flow.warnings.filter((warning) => !(setup.signsIn && isMet(warning)));
  if (setup.unwritten)
    warnings.push(
      `The precondition "${setup.precondition}" is ${setup.file}, which fails until its steps are written.`,
    );
  return {
    ...flow,
    name,
    warnings,
    yaml: withTags(usingSetup(flow.yaml, setup), tagsOf(made)),
    commands: [...new Set([...flow.commands, 'runFlow'])],
  };
}

/** Gives each wanted file name, or the first of `name_2`, `name_3`, ... that it has not given yet. */
export function nameGiver(reserved: Iterable<string> = []): (wanted: string) => string {
  const taken = new Set(reserved);
  // So that a thousand cases of one title do not each count up from 2.
  const counts = new Map<string, number>();
  return (wanted) => {
    let [chosen, count] = [wanted, counts.get(wanted) ?? 1];
    while (taken.has(chosen)) chosen = wanted.replace(/(\.yaml)?$/, `_${++count}$1`);
    counts.set(wanted, count);
    taken.add(chosen);
    return chosen;
  };
}

function namesOf(entries: SuiteEntry[], reserved: Iterable<string>): (string | undefined)[] {
  const give = nameGiver([...reserved, ...entries.flatMap(({ name }) => name ?? [])]);
  return entries.map(({ name, flow }) => name ?? (flow && give(flow.name)));
}

/**
 * Lays flows out as a Maestro workspace. The same entries give the same bytes. `reserved` names belong to others, and
 * `isHandWritten` says which sub-flows a person has filled in.
 */
export function layOutSuite(
  entries: SuiteEntry[],
  reserved: Iterable<string> = [],
  isHandWritten?: (file: string) => boolean,
  withSubflows = true,
): Workspace {
  const made = entries.map(({ testCase, flow }) => flow && { testCase, flow });
  const [setups, names] = [
    findSharedSetups(withSubflows ? made.flatMap((each) => each ?? []) : []),
    namesOf(entries, reserved),
  ];
  const shared = [...new Set(setups.values())];
  for (const setup of shared) setup.unwritten &&= !isHandWritten?.(setup.file);
  const flows = made.map((each, at) => each && inWorkspace(each, names[at] ?? each.flow.name, setups.get(each)));
  const rows = entries.map(({ testCase: { id, title }, error }, at) => ({
    label: id ? `${id}: ${title}` : title,
    flow: flows[at],
    error,
  }));
  const files = new Map([
    ...flows.flatMap((flow) => (flow ? [[flow.name, flow.yaml] as const] : [])),
    ...shared.map(({ file, yaml }) => [file, yaml] as const),
    ['config.yaml', CONFIG],
    [SUMMARY_FILE, suiteSummary(rows, shared)],
  ]);
  return { files, flows };
}
