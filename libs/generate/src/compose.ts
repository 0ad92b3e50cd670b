import type { TestCase, TestStep } from '@maestrosmith/contracts';
import {
  commandName,
  escapeExpressions,
  type PlainCommand,
  printCommands,
  printComment,
  printMap,
} from '@maestrosmith/flow';
import type { FlowPlan, StepPlan } from './engine.ts';

export function stepText({ action, expected }: TestStep): string {
  return action.trim() === '' ? expected : action;
}

/** Stands for a step that could not be mapped, so that the flow fails there and not silently elsewhere. */
export function failingCommand(text: string): PlainCommand {
  return { assertTrue: { condition: '${false}', label: escapeExpressions(text) } };
}

/** Maestro types "undefined" for a variable that nobody passed. This makes it stop and say so. */
export function requireVariable(name: string): PlainCommand {
  return { assertTrue: { condition: `\${typeof ${name} !== 'undefined'}`, label: `Pass -e ${name}=...` } };
}

function commandsOf(step: TestStep, { actions, checks, unresolved }: StepPlan): PlainCommand[] {
  const gap = unresolved ? actions.toSpliced(unresolved.at, 0, failingCommand(stepText(step))) : actions;
  return [...gap, ...checks];
}

export interface Composition {
  yaml: string;
  /** The lines that each step became. */
  stepYaml: string[];
}

/** Prints a plan: the header, the launch, the preconditions, then each step under a comment that quotes it. */
export function composeFlow(testCase: TestCase, appId: string, plan: FlowPlan, variables: string[]): Composition {
  const steps = testCase.steps.map((step, at) => {
    const stepPlan = plan.steps[at];
    return { step, commands: stepPlan ? commandsOf(step, stepPlan) : [] };
  });
  const launch: PlainCommand[] = plan.launch ? [{ launchApp: plan.launch }] : [];
  const opening = [...launch, ...plan.setup];

  // The checks go straight after the first launch, wherever that is.
  const holder = [opening, ...steps.map(({ commands }) => commands)].find((commands) => commands.length > 0) ?? opening;
  holder.splice(holder[0] && commandName(holder[0]) === 'launchApp' ? 1 : 0, 0, ...variables.map(requireVariable));

  const target = /^https?:\/\//.test(appId) ? 'url' : 'appId';
  const header = printMap({
    // Not escaped: an app id may be a variable.
    [target]: appId,
    name: escapeExpressions(testCase.title),
    properties: testCase.id ? { testCaseId: escapeExpressions(testCase.id) } : undefined,
  });
  const preconditions = testCase.preconditions?.trim()
    ? [printComment(`Preconditions: ${testCase.preconditions}`)]
    : [];
  const printed = steps.map(({ commands }) => printCommands(commands));
  const blocks = steps.map(({ step }, at) => [
    printComment(`Step ${step.order}: ${step.action}`),
    ...(step.expected.trim() ? [printComment(`Expected: ${step.expected}`)] : []),
    ...(printed[at] ?? []),
  ]);
  const body = [[...preconditions, ...printCommands(opening)], ...blocks].filter((block) => block.length > 0);
  return {
    yaml: `${header.join('\n')}\n---\n${body.map((block) => block.join('\n')).join('\n\n')}\n`,
    stepYaml: printed.map((lines) => lines.join('\n')),
  };
}
