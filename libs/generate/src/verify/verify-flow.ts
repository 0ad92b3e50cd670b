import {
  addUsage,
  type GeneratedFlow,
  MaestroSmithError,
  noUsage,
  type TestCase,
  type Usage,
} from '@maestrosmith/contracts';
import { memoryPath, memoryTree } from '@maestrosmith/flow';
import type { AppAccess } from '@maestrosmith/runtime';
import { stepText } from '../compose.ts';
import type { EngineContext, FlowPlan, Planner, StepPlan } from '../engine.ts';
import { caseOf, finishFlow, type FlowParts, type GenerateInput } from '../generate.ts';
import { type Preconditions, readPreconditions } from '../rules/preconditions.ts';
import { rulesWalker } from './rules/walker.ts';
import { raiseIfUnreachable, Session, Stuck, type Walker } from './session.ts';

export interface VerifyContext extends EngineContext {
  /** Told, in a line each, what is being tried. */
  progress?: (line: string) => void;
}

const FLOW_FILE = 'flow.yaml';

async function whyStuck(work: Promise<void>): Promise<string | undefined> {
  try {
    await work;
    return undefined;
  } catch (error) {
    if (error instanceof Stuck) return error.message;
    throw error;
  }
}

/** Brings about the preconditions. Gives the reason, where one that is worded as a step cannot be done. */
async function setUp(session: Session, walk: Walker, preconditions: Preconditions): Promise<string | undefined> {
  const { commands, actions, expectations, assumed } = preconditions;
  const refused = commands.length > 0 ? await whyStuck(session.act(commands)) : undefined;
  if (refused !== undefined) return `The preconditions cannot be set up. ${refused}`;
  for (const action of actions) {
    const reason = await whyStuck(walk({ action, expected: '' }));
    if (reason !== undefined) return `The precondition "${action}" cannot be set up. ${reason}`;
  }
  for (const expected of new Set(expectations.map(({ said }) => said))) {
    const reason = await whyStuck(walk({ action: '', expected }));
    if (reason !== undefined) session.warnings.push(`"${expected}" is not checked. ${reason}`);
  }
  session.warnings.push(...assumed.map((text) => `"${text}" is neither set up nor checked.`));
  return undefined;
}

async function walkCase(
  session: Session,
  walk: Walker,
  { steps: caseSteps }: TestCase,
  preconditions: Preconditions,
  { progress, signal }: VerifyContext,
): Promise<Omit<FlowPlan, 'usage'>> {
  await session.act([{ launchApp: preconditions.launch }]);
  session.commands = [];
  let blocked = await setUp(session, walk, preconditions);
  const [setup, warnings] = [session.commands, session.warnings.map((warning) => `Preconditions: ${warning}`)];
  const steps: StepPlan[] = [];
  let launchesItself = false;
  for (const step of caseSteps) {
    signal?.throwIfAborted();
    session.beginStep();
    const reason = blocked ?? (await whyStuck(walk(step)));
    const { commands: actions } = session;
    if (steps.length === 0 && session.launchAsked && setup.length === 0) {
      launchesItself = true;
      actions.unshift({ launchApp: preconditions.launch });
    }
    const unresolved = reason === undefined ? undefined : { reason, at: actions.length };
    steps.push({ actions, checks: [], warnings: session.warnings, unresolved });
    progress?.(`${unresolved ? 'unresolved' : 'done'}: step ${step.order}, ${stepText(step)}`);

    if (unresolved && !session.acted) blocked ??= `It was not tried, as step ${step.order} could not be done.`;
  }
  return { launch: launchesItself ? undefined : preconditions.launch, setup, steps, warnings };
}

/** Runs the finished flow from a clean start. Where it fails, that step and the later ones are not proven. */
async function replay(app: AppAccess, plan: FlowPlan, parts: FlowParts): Promise<GeneratedFlow> {
  const flow = finishFlow(plan, parts);
  const tree = memoryTree({ [FLOW_FILE]: flow.yaml });
  const { flows } = await app.run({ tree, paths: [memoryPath(FLOW_FILE)], root: memoryPath('') });
  const [report] = flows;
  if (report?.status === 'passed') return { ...flow, verdict: 'verified', verified: true };
  if (report?.status === 'cancelled') throw new MaestroSmithError('JOB_CANCELLED', 'The verification was cancelled.');
  raiseIfUnreachable(report?.failure, report?.failure?.kind === 'refused');
  const above = flow.yaml.split('\n').slice(0, report?.failure?.at?.line ?? 0);
  const failed = Math.max(0, above.filter((line) => line.startsWith('# Step ')).length - 1);
  const cause = report?.failure?.message ?? report?.error ?? 'The flow did not run.';
  const reason = `It worked once, and failed when the flow was replayed from a clean start. ${cause}`;
  const steps = plan.steps.map((step, at) =>
    at === failed ? { ...step, unresolved: { reason, at: step.actions.length } } : step,
  );
  const marked = finishFlow({ ...plan, steps }, parts);
  return {
    ...marked,
    steps: marked.steps.map((step, at) => (at < failed ? step : { ...step, verdict: 'unproven', verified: false })),
  };
}

/** Turns a test case into a flow by doing it on the live app. `verified` says that the flow then passed on its own. */
export async function verifyFlow(
  { source, appId, includeAssertions = true }: GenerateInput,
  engine: Planner,
  app: AppAccess,
  context: VerifyContext = {},
): Promise<{ flow: GeneratedFlow; usage: Usage }> {
  const { catalog } = context;
  const testCase = caseOf(source, catalog);
  const preconditions = readPreconditions(testCase.preconditions ?? '');
  let usage = noUsage(engine.name);
  const spend = (spent: Usage): void => void (usage = addUsage(usage, spent));

  const live = await app.open(appId);
  const session = new Session(live, catalog);
  const walk = engine.walker
    ? engine.walker(session, { testCase, includeAssertions, context, spend })
    : rulesWalker(session, { appId, data: preconditions.data, includeAssertions });
  const walked = await walkCase(session, walk, testCase, preconditions, context).finally(() => live.close());

  const plan = { ...walked, usage };
  const parts = { testCase, appId, includeAssertions, engine: engine.name, catalog, liveIds: session.ids };
  if (plan.steps.some(({ unresolved }) => unresolved)) return { flow: finishFlow(plan, parts), usage };
  context.progress?.('replaying from a clean start');
  return { flow: await replay(app, plan, parts), usage };
}
