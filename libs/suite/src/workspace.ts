import { type GeneratedFlow, otherWarnings, type TestCase } from '@maestrosmith/contracts';
import { commandNames, MISMATCH_TAG, parseFlow, UNRESOLVED_TAG, withTags } from '@maestrosmith/flow';
import { accountOfText } from './account.ts';
import { nameGiver } from './file-names.ts';
import { findSharedSetups, type SharedSetup, usingSetups } from './shared-setup.ts';
import { suiteSummary } from './summary.ts';

export const SUMMARY_FILE = 'SUMMARY.md';
/** A verdict gives them, and no case. */
export const EARNED_TAGS = [UNRESOLVED_TAG, MISMATCH_TAG];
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
  /** The files of the step book that the flows call. They are the team's. */
  stepFiles: Map<string, string>;
  /** For each entry, its flow as the workspace has it. */
  flows: (GeneratedFlow | undefined)[];
  /** The summary with these in the place of `flows`, as when some files were edited. */
  summaryOf(flows: (GeneratedFlow | undefined)[]): string;
}

/** `--include-tags` splits on commas, and a shell on spaces. */
function tagsOf(testCase: TestCase, flow: GeneratedFlow): string[] {
  const own = (testCase.tags ?? []).map((tag) =>
    tag
      .trim()
      .replace(/^@/, '')
      .replace(/[\s,]+/g, '-'),
  );
  const earned = [
    ...(flow.mismatches.length > 0 ? [MISMATCH_TAG] : []),
    ...(flow.unresolved.length > 0 ? [UNRESOLVED_TAG] : []),
  ];
  return [...new Set([...own, ...earned])].filter(Boolean);
}

/** That is another text than the one that was generated, and so has its own verdict. */
function callingSetups(
  testCase: TestCase,
  flow: GeneratedFlow,
  setups: ReadonlyMap<string, SharedSetup>,
): GeneratedFlow {
  const { yaml, used } = usingSetups({ testCase, flow }, setups);
  // Commands that only moved into a file are still those that were replayed.
  if (used.every(({ borrowed }) => borrowed !== undefined)) return { ...flow, yaml };
  const unwritten = used
    .filter((setup) => setup.unwritten)
    .map(({ precondition, file }) => ({
      order: 0,
      text: precondition,
      reason: `No case says how, so write it by hand in ${file}.`,
      cause: { kind: 'precondition' as const, name: file },
    }));
  const account = accountOfText(yaml, flow.unresolved, unwritten);
  return {
    ...flow,
    ...account,
    yaml,
    warnings: [...account.warnings, ...otherWarnings(flow)],
    commands: commandNames(parseFlow(yaml)),
  };
}

function inWorkspace(
  testCase: TestCase,
  generated: GeneratedFlow,
  name: string,
  setups: ReadonlyMap<string, SharedSetup>,
): GeneratedFlow {
  const flow = callingSetups(testCase, generated, setups);
  return { ...flow, name, yaml: withTags(flow.yaml, tagsOf(testCase, flow)) };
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
  isHandWritten: (file: string) => boolean = () => false,
  withSubflows = true,
): Workspace {
  const setups = findSharedSetups(withSubflows ? entries : [], isHandWritten);
  const names = namesOf(entries, reserved);
  const shared = [...setups.values()];
  const flows = entries.map(
    ({ testCase, flow }, at) => flow && inWorkspace(testCase, flow, names[at] ?? flow.name, setups),
  );
  const summaryOf: Workspace['summaryOf'] = (written) => {
    const rows = entries.map(({ testCase: { id, title }, error }, at) => ({
      label: id ? `${id}: ${title}` : title,
      flow: written[at],
      error,
    }));
    return suiteSummary(rows, shared);
  };
  const files = new Map([
    ...flows.flatMap((flow) => (flow ? [[flow.name, flow.yaml] as const] : [])),
    ...shared.map(({ file, yaml }) => [file, yaml] as const),
    ['config.yaml', CONFIG],
    [SUMMARY_FILE, summaryOf(flows)],
  ]);
  const stepFiles = new Map(flows.flatMap((flow) => Object.entries(flow?.files ?? {})));
  return { files, stepFiles, flows, summaryOf };
}
