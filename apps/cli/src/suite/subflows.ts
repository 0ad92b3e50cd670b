import type { Lessons, TestCase } from '@maestrosmith/contracts';
import { calledFiles, parseFlow } from '@maestrosmith/flow';
import { agendaOf, type Knowledge, setupFileOf, SUBFLOW_FOLDER, type Subflows } from '@maestrosmith/generate';
import { diskTree, readFlowsIn } from '@maestrosmith/project';
import { signInSetup, type SuiteEntry, textDigest } from '@maestrosmith/suite';
import type { Ledger } from './ledger.ts';

export function subflowsCalledBy(yaml: string): string[] {
  const folder = `${SUBFLOW_FOLDER}/`;
  return yaml.includes(folder) ? calledFiles(parseFlow(yaml)).filter((file) => file.startsWith(folder)) : [];
}

/** The sub-flows that verified flows were proved with, and so are a part of them. `except` are keys of flows. */
export function provedSubflows(ledger: Ledger, except: ReadonlySet<string> = new Set()): Set<string> {
  const verified = [...ledger.cases.values()].filter(
    ({ case: key, name, removed, flow }) =>
      flow.verified && removed === undefined && !except.has(key) && ledger.has(name),
  );
  return new Set(verified.flatMap(({ flow }) => subflowsCalledBy(flow.yaml)).filter((file) => ledger.has(file)));
}

/**
 * The sub-flows of a workspace that a person wrote or changed, or that other flows than those of `keys` were proved
 * with. The rest are made again with these flows.
 */
export function readOwnSubflows(out: string, ledger: Ledger, keys: string[] = []): Subflows {
  const proved = provedSubflows(ledger, new Set(keys));
  const isGenerated = (name: string, text: string): boolean =>
    name.startsWith(`${SUBFLOW_FOLDER}/`) && !proved.has(name) && textDigest(text) === ledger.files.get(name);
  return new Map(
    [...readFlowsIn(diskTree(), out, SUBFLOW_FOLDER).texts].filter(([name, text]) => !isGenerated(name, text)),
  );
}

/** Less the unchanged copies of a gateway's step files, which would hide its newer ones. */
export function withoutCopies({ files = {}, ...controls }: Lessons, ledger: Ledger): Lessons {
  const own = Object.entries(files).filter(([name, text]) => textDigest(text) !== ledger.files.get(name));
  return { ...controls, files: Object.fromEntries(own) };
}

export function preconditionsOf(testCase: TestCase, knowledge: Knowledge): string[] {
  const { stages } = agendaOf({ testCase, includeAssertions: false }, knowledge);
  return stages.flatMap(({ task }) => (task.number < 0 ? task.action : []));
}

/** What a case can be set up with: the team's own sub-flows, and a sign-in that another case has shown. */
export function subflowsFor(preconditions: string[], own: Subflows, suite: SuiteEntry[]): Subflows | undefined {
  if (preconditions.length === 0) return undefined;
  const subflows = new Map(own);
  for (const precondition of preconditions) {
    const file = setupFileOf(precondition);
    const signIn = own.has(file) ? undefined : signInSetup(precondition, suite);
    if (!signIn) continue;
    for (const [name, text] of Object.entries({ ...signIn.files, [file]: signIn.yaml })) subflows.set(name, text);
  }
  return subflows;
}
