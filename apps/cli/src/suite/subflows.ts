import type { Lessons, TestCase } from '@maestrosmith/contracts';
import { agendaOf, type Knowledge, setupFileOf, SUBFLOW_FOLDER, type Subflows } from '@maestrosmith/generate';
import { diskTree, readFlowsIn } from '@maestrosmith/project';
import { signInSetup, type SuiteEntry, textDigest } from '@maestrosmith/suite';
import type { Ledger } from './ledger.ts';

/** The sub-flows of a workspace that a person wrote or changed. The others are made again with its flows. */
export function readOwnSubflows(out: string, ledger: Ledger): Subflows {
  const isGenerated = (name: string, text: string): boolean =>
    name.startsWith(`${SUBFLOW_FOLDER}/`) && textDigest(text) === ledger.files.get(name);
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
