// The cases of a workspace, as the tools list and choose them.
import path from 'node:path';
import { shortfallsOf, type TestCase } from '@maestrosmith/contracts';
import { asksTheSame, caseNameOf, fileStem } from '@maestrosmith/generate';
import { matchCases, newFlowKey, notCheckedBy } from '@maestrosmith/suite';
import { type Answer, wrongCall } from './call.ts';
import type { CaseToOpen, Machine } from './machine.ts';
import type { Arguments } from './table.ts';

const USUAL_WORKSPACE = '.maestro';
const MAX_NAMED = 20;

/** By default the one folder of flows that has cases. */
function workspaceOf(machine: Machine, given: string | undefined): string {
  const { project } = machine;
  if (given !== undefined) return project.resolve(given);
  const folders = new Set(project.flows().map(({ file }) => path.dirname(file)));
  const [only, ...others] = [...folders].filter((folder) => machine.cases(folder).length > 0);
  if (others.length === 0) return only ?? project.resolve(USUAL_WORKSPACE);
  throw wrongCall(
    `Name the "workspace": one of ${[only ?? '', ...others].map((each) => project.relativeNameOf(each)).join(', ')}.`,
  );
}

export function listCases(machine: Machine, { workspace }: Arguments<'list_cases'>): Answer {
  const folder = workspaceOf(machine, workspace);
  const cases = machine.cases(folder).map(({ testCase, flow }) => {
    const [first] = shortfallsOf(flow);
    const stopsAt = first && { step: first.order, text: first.text, reason: first.reason };
    return {
      case: caseNameOf(testCase),
      title: testCase.id ? testCase.title : undefined,
      verdict: flow.verdict,
      notChecked: notCheckedBy(flow.yaml),
      stopsAt,
    };
  });
  return { result: { workspace: machine.project.relativeNameOf(folder), cases } };
}

/** A case that the agent brings. It takes the place of no other case, and of nobody's file. */
export function newCase(machine: Machine, testCase: TestCase, given: string | undefined): CaseToOpen {
  const workspace = workspaceOf(machine, given);
  const suite = machine.cases(workspace);
  const namesake =
    suite.find((each) => caseNameOf(each.testCase) === caseNameOf(testCase)) ??
    matchCases([{ testCase }], suite)[0]?.flow;
  if (namesake && !asksTheSame(namesake.testCase, testCase))
    throw wrongCall(
      `The workspace has another case "${caseNameOf(testCase)}". Verify that one by "case", or give this one another name.`,
    );
  const file = path.join(workspace, `${fileStem(testCase.title)}.yaml`);
  if (!namesake && machine.project.tree.kindOf(file))
    throw wrongCall(`${machine.project.relativeNameOf(file)} exists already. Choose another title.`);
  if (namesake) return { ...namesake, workspace };
  return { workspace, key: newFlowKey({ testCase }, new Set(suite.map(({ key }) => key))), testCase };
}

function namedAmong<Each extends { testCase: TestCase }>(cases: Each[], name: string, where: string): Each {
  const listed = cases.filter(({ testCase }) => caseNameOf(testCase) === name);
  const [found, other] =
    listed.length > 0 ? listed : cases.filter(({ testCase }) => [testCase.id, testCase.title].includes(name));
  if (found && !other) return found;
  if (found) throw wrongCall(`${where} has several cases "${name}". Give the id of one.`);
  const names = cases.slice(0, MAX_NAMED).map(({ testCase }) => caseNameOf(testCase));
  throw wrongCall(
    `${where} has no case "${name}". ${names.length > 0 ? `Give one such as ${names.join(', ')}` : 'Give the "file" that has it, or the "testCase" itself'}.`,
  );
}

export function findCase(machine: Machine, args: Arguments<'verify_case'>): CaseToOpen {
  const { case: name, file, testCase, engine } = args;
  if (testCase && name === undefined && file === undefined)
    return { ...newCase(machine, testCase, args.workspace), engine };
  if (testCase || name === undefined) throw wrongCall('Give either "case" or "testCase".');
  if (file !== undefined) {
    const inFile = machine.readCases(machine.project.resolve(file)).map((each) => ({ testCase: each }));
    return { ...newCase(machine, namedAmong(inFile, name, file).testCase, args.workspace), engine };
  }
  const workspace = workspaceOf(machine, args.workspace);
  return { ...namedAmong(machine.cases(workspace), name, 'The workspace'), workspace, engine };
}
