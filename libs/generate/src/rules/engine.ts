import { noUsage, VERSION } from '@maestrosmith/contracts';
import { commandName } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import type { FlowPlan, Planner, PlanRequest } from '../engine.ts';
import { toAssertion } from './checks.ts';
import { readPreconditions } from './preconditions.ts';
import { StepPlanner } from './step-planner.ts';

function planByRules(
  { testCase, includeAssertions }: PlanRequest,
  catalog: Catalog | undefined,
): Omit<FlowPlan, 'usage'> {
  const preconditions = readPreconditions(testCase.preconditions ?? '');
  const [opening] = new StepPlanner(catalog, '').parse(testCase.steps[0]?.action ?? '').intents;
  const launchesItself = opening?.kind === 'launch' && preconditions.actions.length === 0;
  const planner = new StepPlanner(catalog, testCase.title, launchesItself ? preconditions.launch : undefined);

  planner.filler.data.ofCase = preconditions.data;
  planner.journey.where.wiped = preconditions.launch.clearState === true;

  const doubts: string[] = [];
  const setup = [...preconditions.commands];
  const assumed = [...preconditions.assumed];
  for (const action of preconditions.actions) {
    const { actions, unresolved, warnings } = planner.planStep(action);
    if (unresolved) assumed.push(action);
    else {
      setup.push(...actions);
      doubts.push(...warnings.map((warning) => `Preconditions: ${warning}`));
    }
  }
  const starting = preconditions.expectations.flatMap((expectation) => {
    const evidence = planner.journey.evidenceFor(expectation);
    if (!evidence) assumed.push(expectation.said);
    return evidence && includeAssertions ? [toAssertion(evidence)] : [];
  });
  const screen = planner.journey.where.screen;

  const steps = testCase.steps.map(({ action, expected }, at) => {
    const step = planner.planStep(action, expected, includeAssertions);
    if (at === 0) planner.journey.where.screen ??= screen;
    return step;
  });
  const [first] = steps;
  if (launchesItself && first) {
    const afterLaunch = first.actions.findIndex((command) => commandName(command) === 'launchApp') + 1;
    first.actions.splice(afterLaunch, 0, ...starting);
    if (first.unresolved) first.unresolved.at += starting.length;
  } else setup.push(...starting);

  const kept = preconditions.launch.clearState ? '' : " The app's data is kept, so it must hold before the run.";
  const warnings = assumed.map((text) => `The flow does not set up the precondition "${text}".${kept}`);
  return {
    launch: launchesItself ? undefined : preconditions.launch,
    setup,
    steps,
    warnings: [...warnings, ...doubts],
  };
}

/** The engine that needs no key and no network: it reads each step's grammar and ranks the registry. */
export function rulesPlanner(now: () => number = () => performance.now()): Planner {
  async function timed<Result>(work: () => Result): Promise<Result & Pick<FlowPlan, 'usage'>> {
    const start = now();
    const result = work();
    return { ...result, usage: noUsage('rules', now() - start) };
  }
  return {
    name: 'rules',
    signature: `rules ${VERSION}`,
    plan: (request, { catalog }) => timed(() => planByRules(request, catalog)),
  };
}
