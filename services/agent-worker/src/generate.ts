import { chooseEngine } from '@maestrosmith/claude';
import {
  type FlowReport,
  type GeneratedFlow,
  type JobResults,
  noUsage,
  type TestCase,
  type Usage,
} from '@maestrosmith/contracts';
import { memoryPath, memoryTree } from '@maestrosmith/flow';
import { caseNameOf, generateFlow, toAppMap } from '@maestrosmith/generate';
import {
  type Commit,
  type Handler,
  type Infrastructure,
  type ParentHandler,
  readStoredFlows,
  recordsOfJob,
} from '@maestrosmith/jobs';
import { type AppAccess, neverTouching, tellingOfRuns } from '@maestrosmith/runtime';
import { caseFromDescription } from '@maestrosmith/steps';
import type { ClaimedJob, FlowState, Repositories, Store } from '@maestrosmith/store';
import type { Made } from '@maestrosmith/suite';
import {
  claimFlows,
  findFlows,
  firstFlowOf,
  keepCalledFiles,
  madeFrom,
  offerFlow,
  planForState,
  recordCases,
  reportOf,
  type Settling,
  settlingOfSkip,
} from '@maestrosmith/suite/record';
import { knowledgeOf, recipeOf } from './batch/plan.ts';
import { contextOf } from './context.ts';
import { runTask } from './tasks.ts';

type GenerateJob = ClaimedJob<'generate'>;

/** The case that a job is about, with its flow if it has one. `identity` is what that flow is known by. */
async function subjectOf(
  store: Store,
  { projectId, input }: GenerateJob,
): Promise<{ identity: TestCase; testCase: TestCase; state?: FlowState }> {
  const { inputMethod, description = '', follows, source } = input;
  const given = inputMethod === 'test_case' ? input.testCase : undefined;
  const sent = given ?? { title: description, steps: [] };
  const followed = follows === undefined ? undefined : await store.flows.ofScript(follows);
  const [found] = followed ? [] : await findFlows(store, projectId, [{ testCase: sent, source }]);
  const state = followed ?? (found?.key === undefined ? undefined : await store.flows.get(projectId, found.key));
  const knownAs = given && followed?.testCase ? caseNameOf(followed.testCase) : undefined;
  const identity =
    found?.testCase ?? (knownAs === undefined || knownAs === caseNameOf(sent) ? sent : { ...sent, knownAs });
  return { identity, testCase: given ? identity : caseFromDescription(description), state };
}

function resultOf(
  { name, newest }: FlowState,
  settling: Omit<Settling, 'change'>,
  usage: Usage,
  made?: Made,
): JobResults['generate'] {
  if (!newest) throw new Error(`${name} was settled with no script`);
  const offer = settling.kept && made && { ...made.flow, name };
  return { ...reportOf({ ...newest, name }, settling), ...(offer && { offer }), scriptId: newest.id, usage };
}

async function stillPasses(
  store: Store,
  { projectId, name, newest }: FlowState,
  app: AppAccess,
  subflows = {},
): Promise<boolean> {
  if (!newest) return false;
  const files = await readStoredFlows(store, 'filesOf', {
    projectId,
    flow: { id: newest.id, code: newest.code, name },
  });
  const tree = memoryTree({ ...Object.fromEntries(files), ...subflows });
  return (await app.run({ tree, paths: [memoryPath(name)], root: memoryPath('') })).status === 'passed';
}

async function makeFlow(
  infrastructure: Infrastructure,
  job: GenerateJob,
  signal: AbortSignal,
  target?: AppAccess,
  progress?: (line: string) => void,
): ReturnType<Handler<'generate'>> {
  const { store } = infrastructure;
  const { projectId, input } = job;
  const { options, source } = input;
  const engine = await chooseEngine(infrastructure.settings, options.engine);
  const context = await contextOf(infrastructure, job, signal, target !== undefined && !options.force);
  const { stepBook, appMap, otherCases = [] } = input;
  const stored = await store.projects.stepBook(projectId);
  const knowledge = knowledgeOf(stored, input, otherCases);
  const map = input.appMap && toAppMap(input.appMap, 'appMap');
  const { identity, testCase, state } = await subjectOf(store, job);
  const recipe = { ...recipeOf({ options, engine, knowledge }, testCase), map };
  const asking = { jobId: job.id, askedAt: new Date(input.askedAt ?? job.createdAt), overwrite: options.overwrite };
  let passed: FlowReport | undefined;
  const app = target && tellingOfRuns(target, (report) => (passed = report));

  async function keepRecord(tx: Repositories, { name, newest }: FlowState, yaml: string | undefined): Promise<void> {
    if (passed?.status !== 'passed' || !newest || newest.code !== yaml) return;
    const files = { tree: memoryTree({ [name]: yaml }), root: memoryPath('') };
    await recordsOfJob(tx, projectId, files).keep(memoryPath(name), passed);
  }

  // Whoever sends one case with no app asks for a new draft, though nothing has changed.
  const force = options.force || !app;
  const plan = planForState(state, {
    recipe,
    catalog: context.catalog,
    verifying: !!app,
    force,
    overwrite: options.overwrite,
  });
  const guarded = app && neverTouching(app, knowledge.book?.controls.neverTouch);
  if (plan.action === 'replay') progress?.('replaying the stored flow');
  const stands =
    plan.action === 'replay' && state && guarded && (await stillPasses(store, state, guarded, input.subflows));
  if (state && (stands || plan.action === 'keep'))
    return async (tx) => {
      await tx.projects.lock(projectId);
      const now = (await tx.flows.get(projectId, state.key)) ?? state;
      const settling = settlingOfSkip(now, recipe, asking, plan.action === 'keep' ? plan.kept : undefined);
      const settled = await tx.flows.change(now, settling.change);
      await keepRecord(tx, settled, state.newest?.code);
      return resultOf(settled, settling, noUsage(engine.name));
    };

  async function make(): Promise<{ flow: GeneratedFlow; usage: Usage; made: Made }> {
    if (plan.action === 'offer')
      return { flow: { ...plan.offer.flow, name: state?.name ?? '' }, usage: noUsage(engine.name), made: plan.offer };
    if (engine.name === 'rules' && !app) {
      const order = { testCase, options, registry: context.registry, appMap, stored, stepBook, otherCases };
      return runTask(infrastructure, 'draft', order, { doing: 'Drafting this case', signal });
    }
    const subflows = new Map(Object.entries(input.subflows ?? {}));
    const known = { ...context, ...knowledge, map, ...(app && { app, progress, subflows }) };
    const { flow, usage } = await generateFlow({ ...options, source: testCase }, engine, known);
    return { flow, usage, made: madeFrom(recipe, flow, context.catalog) };
  }
  const { flow, usage, made } = await make();
  const wanted = { testCase: identity, source, name: flow.name };
  const commit: Commit<'generate'> = async (tx) => {
    const key = state?.key ?? (await claimFlows(tx, projectId, [wanted], asking))[0]?.key ?? '';
    const settled = await offerFlow(tx, { projectId, key, made, ...asking });
    if (state && settled.kept?.why !== 'newer')
      await recordCases(tx, projectId, [{ key, testCase: identity, source: source ?? state.source }]);
    if (app && input.subflows && !settled.kept) await keepCalledFiles(tx, projectId, flow, input.subflows);
    if (flow.verified) await keepRecord(tx, settled.state, flow.yaml);
    return resultOf(settled.state, settled, usage, made);
  };
  if (state || app) return commit;
  const first = firstFlowOf(wanted, made, asking);
  return { result: { ...flow, name: first.name, scriptId: first.scriptId, usage }, flow: first, otherwise: commit };
}

export function generate(infrastructure: Infrastructure): Handler<'generate'> {
  return (job, { signal }) => makeFlow(infrastructure, job, signal);
}

export function verify(infrastructure: Infrastructure): ParentHandler<'generate'> {
  return (job, { signal, reach, say }) => {
    const { target, secrets = [], viewport, envHash = '' } = job.input;
    const app = target && reach({ target, secrets, viewport, envHash, executor: 'builtin' });
    return makeFlow(infrastructure, job, signal, app, say);
  };
}
