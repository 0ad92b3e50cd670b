import {
  type Diagnosis,
  guardedVariables,
  type Job,
  MaestroSmithError,
  type Target,
  type TestResult,
} from '@maestrosmith/contracts';
import { testResultsOf } from '@maestrosmith/runtime';
import type { App, ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import { describeFailure, describeResults, describeTests, plural } from './reports.ts';
import { askForTarget, describeTarget } from './targets.ts';
import type { CatalogTest } from './test-catalog.ts';

const MAX_DIAGNOSES = 10;
const STATUS_WORDS = { succeeded: 'passed', failed: 'failed', cancelled: 'cancelled' } as Record<
  string,
  string | undefined
>;

function describeNoTests({ setup }: ChatContext): string {
  const elsewhere = setup.projectIsFixed ? '' : ' For the flows of another project, say "use project NAME".';
  return `No tests were found. Generate a flow, or start the gateway with FLUTTER_PROJECT set to the app's folder.${elsewhere}`;
}

export async function listTests(chat: ChatContext, tests: CatalogTest[]): Promise<ToolOutcome> {
  const { notes } = await chat.testCatalog();
  const last = new Map((await chat.lastRuns()).map(({ test, status }) => [test.id, STATUS_WORDS[status] ?? status]));
  const listed = tests.map(({ id, name, kind, tags }) => ({ id, name, kind, tags, lastRun: last.get(id) }));
  const text = tests.length > 0 ? `${plural(tests.length, 'test')}:\n${describeTests(tests)}` : describeNoTests(chat);
  return { result: { tests: listed, notes, devices: await chat.devices() }, text: [text, ...notes].join('\n') };
}

function notRunResult({ id, name }: CatalogTest, status: TestResult['status'], error: string | undefined): TestResult {
  return { test: id, name, status, durationMs: 0, error };
}

/** A job that failed is never reported as a pass, whatever its flows had done by then. */
function resultsOfJob(test: CatalogTest, { status, result, error }: Job<'run'>): TestResult[] {
  const results = result ? testResultsOf(test.id, result) : [];
  const explained = status === 'succeeded' || results.some((each) => each.status === status);
  return explained
    ? results
    : [
        ...results,
        notRunResult(
          test,
          status === 'failed' ? status : 'cancelled',
          status === 'failed' ? error?.message : undefined,
        ),
      ];
}

function runOne(chat: ChatContext, call: RunningCall, test: CatalogTest, app: App): Promise<Job<'run'>> {
  return chat.runJob<'run'>(call, test, '/maestro/runs', { ...test.toRun(), ...app });
}

export interface TestsToRun {
  tests: CatalogTest[];
  target?: Target;
  /** The job whose target and variables are used again, by test. */
  earlier?: Map<string, string>;
}

/** How some tests last ended in this conversation, from the record. Nothing is run. */
export async function describeLastRuns(chat: ChatContext, tests: CatalogTest[]): Promise<string> {
  const runs = await chat.lastRuns();
  const results: TestResult[] = [];
  for (const test of tests) {
    const last = runs.find((run) => run.test.id === test.id);
    if (last) results.push(...(last.proof ?? resultsOfJob(test, await chat.setup.thread.job<'run'>(last.runId))));
  }
  const others = tests.filter((test) => !runs.some((run) => run.test.id === test.id)).map(({ id }) => id);
  return [
    ...(results.length > 0 ? [describeResults(results)] : []),
    ...(others.length > 0 ? [`Not run in this conversation: ${others.join(', ')}.`] : []),
  ].join('\n');
}

/** A flow stops at its first guard, so those of its other variables are asked for with it. */
function variablesLacked(test: CatalogTest, results: TestResult[], { env = {} }: App): string[] {
  const guarded = results.flatMap(({ error = '' }) => guardedVariables(error));
  return guarded.length === 0 ? [] : [...guarded, ...test.variables.filter((name) => !Object.hasOwn(env, name))];
}

function askForVariables(names: string[]): string {
  const example = names.map((name) => `${name}=value`).join(' ');
  return `Give me ${names.join(' and ')}, as in "${example}", and I will run it again. What you give is hidden here.`;
}

/** One after another, as tests may share an account. One that cannot start stops no other. */
export async function runTests(
  chat: ChatContext,
  call: RunningCall,
  { tests, target, earlier }: TestsToRun,
): Promise<ToolOutcome> {
  const { signal, isStopped } = chat.setup;
  const results: TestResult[] = [];
  const places = new Set<string>();
  const placeless: CatalogTest[] = [];
  const lacking = new Map<CatalogTest, string[]>();
  for (const test of tests) {
    try {
      signal.throwIfAborted();
      const app = await chat.appFor(test, target, earlier?.get(test.id));
      if (!app) {
        placeless.push(test);
        continue;
      }
      const own = resultsOfJob(test, await runOne(chat, call, test, app));
      results.push(...own);
      places.add(describeTarget(app.target));
      if (target && app.target === target) chat.rememberTarget(target, false);
      const names = variablesLacked(test, own, app);
      if (names.length > 0) lacking.set(test, names);
    } catch (error) {
      if (isStopped()) results.push(notRunResult(test, 'skipped', undefined));
      else if (!(error instanceof MaestroSmithError) || signal.aborted) throw error;
      else results.push(notRunResult(test, 'failed', `It was not run. ${error.message}`));
    }
  }
  const notRun = placeless.map(({ id }) => id);
  const variables = [...new Set([...lacking.values()].flat())];
  let question: string | undefined;
  if (placeless.length > 0) {
    question = `Not run yet: ${notRun.join(', ')}. ${askForTarget(await chat.phones())}`;
    chat.ask('run', 'target', placeless);
  } else if (lacking.size > 0) {
    question = askForVariables(variables);
    chat.ask('run', 'variable', [...lacking.keys()]);
  }
  const failed = tests.filter(({ id }) => results.some(({ test, status }) => test === id && status === 'failed'));
  const cutShort = results.some(({ status }) => status === 'cancelled' || (status === 'skipped' && isStopped()));
  const tally = results.length > 0 ? describeResults(results, [...places].join(' and ')) : undefined;
  return {
    result: {
      status: failed.length > 0 ? 'failed' : question || cutShort ? 'incomplete' : 'passed',
      results,
      ...(failed.length > 0 && { mayFix: failed.some((test) => chat.mayFix(test) && !lacking.has(test)) }),
      ...(question && { notRun, variables, question }),
    },
    text: [cutShort && isStopped() && 'Stopped.', tally, question].filter(Boolean).join('\n'),
  };
}

/** A Patrol run has no picture of the app. A post-mortem takes one, at the price of another build. */
async function postMortem(
  chat: ChatContext,
  call: RunningCall,
  test: CatalogTest,
  runId: string,
  stored: Diagnosis,
): Promise<Diagnosis> {
  const app = await chat.appFor(test, undefined, runId);
  const { result, error } = await chat.runJob<'diagnose'>(call, test, '/maestro/diagnoses', {
    ...test.toRun(),
    ...app,
  });
  chat.setup.signal.throwIfAborted();
  if (result && result.cause !== 'none' && result.step?.description === stored.step?.description) return result;
  const second = result
    ? `A second run ended otherwise, so the test may be flaky: ${result.summary}`
    : `A second look failed: ${error?.message}`;
  return { ...stored, evidence: [...stored.evidence, second] };
}

/** From the report of the run that failed, so a flow's steps are not done to the app again. */
async function diagnosesOf(
  chat: ChatContext,
  call: RunningCall,
  test: CatalogTest,
  runId: string,
): Promise<Diagnosis[]> {
  const { data } = await chat.setup.api.call<{ data: Diagnosis[] }>(`GET /jobs/${runId}/diagnosis`);
  for (const { screenshot } of data) if (screenshot) call.screenshots.push({ jobId: runId, name: screenshot });
  const [first, ...others] = data;
  if (!first || test.kind !== 'patrol' || ['environment', 'invalid_test'].includes(first.cause)) return data;
  return [await postMortem(chat, call, test, runId, first), ...others];
}

/** A test that this conversation has not seen fail is run first. */
export async function diagnoseTests(
  chat: ChatContext,
  call: RunningCall,
  { tests, target }: TestsToRun,
): Promise<ToolOutcome> {
  const runs = await chat.lastRuns();
  const found: object[] = [];
  const texts: string[] = [];
  for (const test of tests.slice(0, MAX_DIAGNOSES)) {
    const last = runs.find((run) => run.test.id === test.id);
    let runId = last?.failing && !target ? last.runId : undefined;
    if (runId === undefined) {
      const app = await chat.appFor(test, target, last?.runId);
      if (!app) return needTarget(chat, 'diagnose', tests);
      const job = await runOne(chat, call, test, app);
      chat.setup.signal.throwIfAborted();
      if (job.status !== 'failed') {
        found.push({ test: test.id, cause: job.status === 'succeeded' ? 'none' : 'environment' });
        texts.push(describeResults(resultsOfJob(test, job), describeTarget(app.target)));
        continue;
      }
      runId = job.id;
    }
    for (const diagnosis of await diagnosesOf(chat, call, test, runId)) {
      const { cause, step, summary, evidence, elements } = diagnosis;
      found.push({ test: test.id, runId, cause, step, summary, evidence, elements });
      texts.push(describeFailure(test.id, diagnosis));
    }
  }
  const rest = tests.slice(MAX_DIAGNOSES).map(({ id }) => id);
  if (rest.length > 0) texts.push(`Name any of the others to look into it: ${rest.join(', ')}.`);
  const mayFix = tests.some((test) => chat.mayFix(test));
  return { result: { diagnoses: found, notDiagnosed: rest, mayFix }, text: texts.join('\n\n') };
}

export async function needTarget(
  chat: ChatContext,
  verb: 'diagnose' | 'fix',
  tests: CatalogTest[],
): Promise<ToolOutcome> {
  const question = askForTarget(await chat.phones());
  chat.ask(verb, 'target', tests);
  return { result: { question }, text: question };
}
