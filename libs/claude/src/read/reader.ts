import type Anthropic from '@anthropic-ai/sdk';
import { addUsage, noUsage, type Usage } from '@maestrosmith/contracts';
import {
  type CaseReader,
  type EngineContext,
  type PlanRequest,
  readByRules,
  type Sight,
  type Task,
  tasksOf,
} from '@maestrosmith/generate';
import type { Catalog } from '@maestrosmith/registry';
import type { Move, Passage, StepPlan } from '@maestrosmith/steps';
import { tagged, textBlock, WIDGETS_IN_PROMPT, widgetsFor } from '../prompt.ts';
import type { Advisor, Question } from '../question.ts';
import { askAndRepair, type Review } from '../repair.ts';
import { wordsLeftOut } from './coverage.ts';
import { DRAFT_INSTRUCTIONS, LIVE_INSTRUCTIONS } from './instructions.ts';
import { Flaw, type MoveContext, toMoves, withListsJoined } from './moves.ts';
import {
  caseAnswerSchema,
  CLAIMS,
  type LiveAnswer,
  stepAnswerSchema,
  type WrittenMove,
  type WrittenStep,
} from './schema.ts';
import { sightBlocks } from './sight.ts';

const MAX_TURNS = 10;

function textsOf({ testCase: { title, preconditions = '', steps }, tasks = [] }: PlanRequest): string[] {
  const meant = tasks
    .flatMap(({ names = {} }) => Object.values(names))
    .map((to) => (typeof to === 'string' ? to : to.id));
  const texts = [...steps, ...tasks.filter(({ number }) => number > 0)].flatMap(({ action, expected }) => [
    action,
    expected,
  ]);
  return [title, preconditions, ...new Set(texts), ...meant];
}

const shown = ({ number, done, action, expected, names }: Task): object => ({ number, done, action, expected, names });

function caseTag(request: PlanRequest): string {
  const { title, preconditions = '' } = request.testCase;
  return tagged('case', [{ title, preconditions }, ...tasksOf(request).map(shown)]);
}

export function caseBlocks(request: PlanRequest, catalog?: Catalog): Anthropic.TextBlockParam[] {
  const steps = request.testCase.steps.toSorted((a, b) => a.order - b.order);
  const widgets = widgetsFor(catalog, textsOf({ ...request, testCase: { ...request.testCase, steps } }));
  // A larger registry is ranked against each case, so no other request has the same part of it.
  const isShared = catalog !== undefined && catalog.registry.widgets.length <= WIDGETS_IN_PROMPT;
  return [textBlock(widgets, isShared), textBlock(caseTag(request), false)];
}

/** The one request that drafts a whole case. */
export function caseQuestion(request: PlanRequest, catalog?: Catalog): Question & { schema: typeof caseAnswerSchema } {
  const content = caseBlocks(request, catalog);
  return {
    operation: 'generate',
    instructions: DRAFT_INSTRUCTIONS,
    schema: caseAnswerSchema,
    messages: [{ role: 'user', content }],
  };
}

/** Whether the rules read a step as nothing but checks, or cannot read it. Only then may its plan have no action. */
function mayOnlyLook(task: Task): boolean {
  const readings = readByRules(task).action.flatMap((passage) => passage.readings);
  return (
    readings.length === 0 ||
    readings.some(({ moves }) =>
      moves.every(({ kind }) => ['check', 'lookAt', 'leaveEmpty', 'doNotTap', 'goTo'].includes(kind)),
    )
  );
}

/** Each move is a passage with one reading. A flaw ends the list with a passage that has none. */
function toPassages(written: WrittenMove[], text: string, gap: string, context: MoveContext): Review<Passage[]> {
  const moves: Move[] = [];
  const passages = (): Passage[] =>
    withListsJoined(moves).map((move) => ({ text, readings: [{ text, moves: [move] }] }));
  try {
    for (const move of written) moves.push(...toMoves(move, context));
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    return {
      result: [...passages(), { text, readings: [], reason: `Claude gave no valid plan for it. ${error.message}` }],
      problems: [error.message],
    };
  }
  return {
    result: gap.trim() === '' ? passages() : [...passages(), { text, readings: [], reason: gap.trim() }],
    problems: [],
  };
}

function reviewStep(
  task: Task,
  answer: WrittenStep & Partial<LiveAnswer>,
  context: MoveContext,
  { hasActed = false, mayAct = true }: Partial<Sight> = {},
): Review<StepPlan> {
  const { unresolved, unchecked, unfinished, peek } = answer;
  const actions = mayAct ? answer.actions : [];
  const isPrecondition = task.number < 0;
  const expected = isPrecondition ? task.action : task.expected;
  // Nothing has to change for a precondition to hold.
  const claims =
    expected.trim() === ''
      ? []
      : answer.claims.map((claim) => (isPrecondition ? { ...claim, change: 'any' as const } : claim));
  const isClaim = (move: WrittenMove): boolean => CLAIMS.some((kind) => kind === move.do);
  const isWhole = unresolved.trim() === '' && !unfinished;

  const isSkipped =
    isWhole &&
    !hasActed &&
    mayAct &&
    task.action.trim() !== '' &&
    actions.every(isClaim) &&
    (actions.length + claims.length === 0 || !mayOnlyLook(task));
  const skipped = isSkipped ? 'It has no actions. Give some, or say why it is unresolved.' : '';
  const leftOut = isPrecondition ? [] : wordsLeftOut(expected, claims, context.caseText);
  // It cannot have seen what its own actions are yet to bring.
  const contradiction = actions.every(isClaim) ? answer.contradiction?.trim() : undefined;
  let incomplete = '';
  if (!claims.every(isClaim)) incomplete = '"claims" holds an action.';
  else if (
    isWhole &&
    !(contradiction && claims.length > 0) &&
    expected.trim() !== '' &&
    unchecked.trim() === '' &&
    (claims.length === 0 || leftOut.length > 0)
  )
    incomplete =
      claims.length === 0 ? 'No claim stands for the expected result.' : `The claims leave out: ${leftOut.join(', ')}.`;

  const action = toPassages(actions, task.action, unresolved || skipped, { ...context, disputed: !!contradiction });
  const checks = toPassages(claims.filter(isClaim), expected, expected.trim() === '' ? '' : incomplete || unchecked, {
    ...context,
    disputed: !!contradiction,
  });
  return {
    result: {
      action: action.result,
      expected: checks.result,
      unfinished,
      contradiction,
      peek: peek === 'none' ? undefined : peek,
    },
    problems: [...action.problems, ...checks.problems, skipped, incomplete].filter(Boolean),
  };
}

/** With no app, one request reads the whole case. With one, each step is read with the screen in view. */
export function claudeReader(model: Advisor, request: PlanRequest, context: EngineContext): CaseReader {
  const { catalog } = context;
  const caseText = [request.testCase.preconditions, ...tasksOf(request).map(({ action }) => action)].join('\n');
  const contextOf = ({ action, expected }: Task, isLive: boolean): MoveContext => ({
    caseText,
    stepText: `${action}\n${expected}`,
    catalog,
    isLive,
  });
  let usage: Usage = noUsage('claude');
  let drafted: { plans: Map<number, StepPlan>; warnings: string[] } | undefined;

  async function draftCase(): Promise<NonNullable<typeof drafted>> {
    const result = await askAndRepair(
      model,
      caseQuestion(request, catalog),
      ({ steps, warnings }) => {
        const reviews = tasksOf(request).map((task) => {
          // A step that the model answered in several entries loses none of them.
          const own = steps.filter(({ number }) => number === task.number);
          const joined = (key: 'unresolved' | 'unchecked'): string =>
            own
              .map((entry) => entry[key])
              .join(' ')
              .trim();
          const unread = task.number < 0 && own.length === 0 ? 'Claude gave no plan for it.' : '';
          const answer = {
            actions: own.flatMap(({ actions }) => actions),
            claims: own.flatMap(({ claims }) => claims),
            unresolved: joined('unresolved') || unread,
            unchecked: joined('unchecked'),
          };
          return { task, ...reviewStep(task, answer, contextOf(task, false)) };
        });
        return {
          result: { plans: new Map(reviews.map(({ task, result: plan }) => [task.number, plan])), warnings },
          problems: reviews.flatMap(({ task, problems }) =>
            problems.map((problem) => `step ${task.number}: ${problem}`),
          ),
        };
      },
      context,
    );
    usage = addUsage(usage, result.usage);
    return result;
  }

  async function readLive(task: Task, sight: Sight): Promise<StepPlan> {
    const content = [
      textBlock(caseTag(request), true),
      textBlock(tagged('step', [shown(task)]), false),
      ...(await sightBlocks(sight)),
    ];
    const question = {
      operation: 'verify',
      instructions: LIVE_INSTRUCTIONS,
      schema: stepAnswerSchema,
      messages: [{ role: 'user' as const, content }],
    };
    const result = await askAndRepair(
      model,
      question,
      (answer) => reviewStep(task, answer, contextOf(task, true), sight),
      context,
    );
    usage = addUsage(usage, result.usage);
    return result;
  }

  return {
    turns: MAX_TURNS,
    readByRules,
    async read(task, sight) {
      if (sight) return readLive(task, sight);
      drafted ??= await draftCase();
      return drafted.plans.get(task.number) ?? { action: [], expected: [] };
    },
    finish: () => ({ usage, warnings: drafted?.warnings ?? [] }),
  };
}
