import type { TestCase } from '@maestrosmith/contracts';
import {
  escapeExpressions,
  markerCommand,
  type PlainCommand,
  printCommands,
  printComment,
  printMap,
} from '@maestrosmith/flow';
import { destinationOf } from './live/portable-commands.ts';
import { guardOf, variablesIn } from './variables.ts';
import type { Walked, Written } from './walk.ts';

export interface Printed {
  yaml: string;
  /** The lines that each step became. */
  stepYaml: string[];
  /** For each step, the line of its comment. */
  stepLines: number[];
  variables: string[];
}

function waiversOf(tasks: Written[]): string[] {
  return tasks
    .flatMap(({ waivers }) => waivers)
    .map(({ text, waiver }) => printComment(`Not checked: ${text}${waiver ? ` -- ${waiver}` : ''}`));
}

/** The header, the launch, the preconditions, each step under a comment that quotes it, then what is not checked. */
export function printFlow(
  testCase: TestCase,
  appId: string,
  { launch, launchInStep, tasks }: Walked,
  waived: number[],
): Printed {
  const needs = tasks.flatMap(({ steps }) => steps.flatMap((step) => step.needs));
  const variables = [...new Set([...variablesIn([{ appId }, ...tasks.flatMap(({ commands }) => commands)]), ...needs])];
  const start: PlainCommand[] = [{ launchApp: launch }, ...variables.map(guardOf)];
  const setup = tasks.flatMap(({ task, commands }) => (task.number < 0 ? commands : []));
  const steps = tasks.filter(({ task }) => task.number > 0);
  const stepYaml = steps.map(({ commands }, at) =>
    printCommands(launchInStep && at === 0 ? [...start, ...commands] : commands),
  );
  // They stand last, so that the rest of the flow runs.
  const unchecked = tasks.flatMap(({ findings }) =>
    findings.flatMap(({ verdict, text }) => (verdict === 'unproven' ? [markerCommand(text)] : [])),
  );

  const setupWaivers = waiversOf(tasks.filter(({ task }) => task.number < 0));
  const notChecked = [
    ...(setupWaivers.length > 0 ? ['preconditions'] : []),
    ...(waived.length > 0 ? [`${waived.length > 1 ? 'steps' : 'step'} ${waived.join(', ')}`] : []),
  ];
  const properties = {
    testCaseId: testCase.id ? escapeExpressions(testCase.id) : undefined,
    notChecked: notChecked.join(', ') || undefined,
  };
  const header = printMap({
    // Not escaped: an app id may be a variable.
    [destinationOf(appId) === 'web' ? 'url' : 'appId']: appId,
    name: escapeExpressions(testCase.title),
    properties: (properties.testCaseId ?? properties.notChecked) ? properties : undefined,
  });
  const lines = [...header, '---'];
  const addBlock = (block: string[]): number => {
    if (block.length > 0 && lines.length > header.length + 1) lines.push('');
    return lines.push(...block) - block.length + 1;
  };
  addBlock([
    ...(testCase.preconditions?.trim() ? [printComment(`Preconditions: ${testCase.preconditions}`)] : []),
    ...setupWaivers,
    ...printCommands(launchInStep ? setup : [...start, ...setup]),
  ]);
  const stepLines = testCase.steps.map(({ order, action, expected }, at) =>
    addBlock([
      printComment(`Step ${order}: ${action}`),
      ...(expected.trim() ? [printComment(`Expected: ${expected}`)] : []),
      ...waiversOf(steps.slice(at, at + 1)),
      ...(stepYaml[at] ?? []),
    ]),
  );
  if (unchecked.length > 0)
    addBlock([
      printComment('Not checked. Put an assertion into its step, and remove the marker.'),
      ...printCommands(unchecked),
    ]);
  return {
    yaml: `${lines.join('\n')}\n`,
    stepYaml: stepYaml.map((own) => own.join('\n')),
    stepLines,
    variables,
  };
}
