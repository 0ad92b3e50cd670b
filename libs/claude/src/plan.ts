import type { TestCase, TestStep } from '@maestrosmith/contracts';
import { commandName, type PlainCommand, type PlainMap } from '@maestrosmith/flow';
import type { EngineContext, PlanRequest } from '@maestrosmith/generate';
import type { FlowPlan, StepPlan } from '@maestrosmith/generate/engine';
import type { Catalog } from '@maestrosmith/registry';
import { z } from 'zod';
import type { Model } from './model.ts';
import { GENERATE_INSTRUCTIONS, tagged, widgetsFor } from './prompt.ts';
import type { Question } from './question.ts';
import { askAndRepair, type Review } from './repair.ts';
import { readSnippet, type SnippetRules } from './snippet.ts';

const stepSchema = z.object({
  number: z.number(),
  actions: z.string(),
  checks: z.string(),
  unchecked: z.string(),
  unresolved: z.string(),
});
export const answerSchema = z.object({
  clearState: z.boolean(),
  setup: z.string(),
  steps: z.array(stepSchema),
  warnings: z.array(z.string()),
});

/** A step that the model answered in several entries loses none of them. */
function joinEntries(entries: z.infer<typeof stepSchema>[]): z.infer<typeof stepSchema> | undefined {
  const [first] = entries;
  const join = (key: 'actions' | 'checks' | 'unchecked' | 'unresolved', by: string): string =>
    entries.map((entry) => entry[key]).join(by);
  return (
    first && {
      ...first,
      actions: join('actions', '\n'),
      checks: join('checks', '\n'),
      unchecked: join('unchecked', ' '),
      unresolved: join('unresolved', ' '),
    }
  );
}

function reviewStep(
  step: TestStep,
  answer: z.infer<typeof stepSchema> | undefined,
  includeAssertions: boolean,
  rules: SnippetRules,
): Review<StepPlan> {
  const actions = readSnippet(answer?.actions ?? '', rules);
  const checks = readSnippet(includeAssertions ? (answer?.checks ?? '') : '', rules);
  const asserts = checks.commands.some((command) =>
    /^assert|^extendedWaitUntil$|^scrollUntilVisible$/.test(commandName(command)),
  );
  const unresolved = answer?.unresolved.trim() ?? '';
  const dropped =
    step.action.trim() !== '' && actions.commands.length + checks.commands.length === 0 && unresolved === '';
  const actionProblems =
    dropped && actions.problems.length === 0
      ? ['It has no commands. Give some, or say why it is unresolved.']
      : actions.problems;
  const reason =
    actionProblems.length > 0 ? `Claude gave no valid commands for it. ${actionProblems.join(' ')}` : unresolved;

  const unchecked =
    checks.problems.join(' ') || answer?.unchecked.trim() || (asserts ? '' : 'No assertion stands for it.');
  const warnings =
    includeAssertions && step.expected.trim() !== '' && unchecked !== ''
      ? [`"${step.expected}" cannot be checked in full. ${unchecked}`]
      : [];
  return {
    result: {
      actions: actions.commands,
      checks: checks.commands,
      warnings,
      ...(reason !== '' && { unresolved: { reason, at: actions.commands.length } }),
    },
    problems: [...actionProblems, ...checks.problems],
  };
}

function withClearState(launch: PlainCommand, clearState: boolean): PlainCommand {
  const options = typeof launch === 'string' ? {} : launch.launchApp;
  return { launchApp: { clearState, ...(typeof options === 'object' ? (options as PlainMap) : { appId: options }) } };
}

function textsOf({ title, preconditions = '', steps }: TestCase): string[] {
  return [title, preconditions, ...steps.flatMap(({ action, expected }) => [action, expected])];
}

export function planQuestion(
  { testCase, includeAssertions }: PlanRequest,
  catalog?: Catalog,
): Question & { schema: typeof answerSchema } {
  const { title, preconditions = '', steps } = testCase;
  const numbered = steps.map(({ action, expected }, at) => ({ number: at + 1, action, expected }));
  const content = [
    widgetsFor(catalog, textsOf(testCase)),
    tagged('case', [{ title, preconditions }, ...numbered]),
    includeAssertions
      ? 'Assert the expected results.'
      : 'Leave "checks" empty: no assertions of expected results are wanted.',
  ].join('\n\n');
  return {
    operation: 'generate',
    instructions: GENERATE_INSTRUCTIONS,
    schema: answerSchema,
    messages: [{ role: 'user', content }],
  };
}

export async function planWithClaude(model: Model, request: PlanRequest, context: EngineContext): Promise<FlowPlan> {
  const { testCase, includeAssertions } = request;
  const { steps } = testCase;
  const rules = { catalog: context.catalog, userText: textsOf(testCase).join('\n') };

  function review(answer: z.infer<typeof answerSchema>): Review<Omit<FlowPlan, 'usage'>> {
    const setup = readSnippet(answer.setup, rules);
    const reviews = steps.map((step, at) =>
      reviewStep(step, joinEntries(answer.steps.filter(({ number }) => number === at + 1)), includeAssertions, rules),
    );
    const planned = reviews.map(({ result }) => result);
    const opening = setup.commands.length > 0 ? setup.commands : (planned[0]?.actions ?? []);
    const launchesItself = opening[0] !== undefined && commandName(opening[0]) === 'launchApp';
    if (launchesItself) opening[0] = withClearState(opening[0] ?? '', answer.clearState);
    return {
      result: {
        launch: launchesItself ? undefined : { clearState: answer.clearState },
        setup: setup.commands,
        steps: planned,
        warnings: [
          ...answer.warnings,
          ...setup.problems.map((problem) => `The preconditions are not set up. ${problem}`),
        ],
      },
      problems: [
        ...setup.problems.map((problem) => `setup: ${problem}`),
        ...reviews.flatMap(({ problems }, at) => problems.map((problem) => `step ${at + 1}: ${problem}`)),
      ],
    };
  }

  return askAndRepair(model, planQuestion(request, context.catalog), review, context);
}
