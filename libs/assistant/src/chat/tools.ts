import { type Diagnosis, type Job, MaestroSmithError, type Target, type TestResult } from '@maestrosmith/contracts';
import { testResultsOf } from '@maestrosmith/runtime';
import type { App, ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import { describeFailure, describeResults, describeTests, plural } from './reports.ts';
import { askForTarget, describeTarget } from './targets.ts';
import type { CatalogTest } from './test-catalog.ts';

const MAX_DIAGNOSES = 10;
const NO_TESTS =
  'No tests were found. Set FLUTTER_PROJECT to the app\'s folder, or generate a flow. For the scripts of another project, say "use project NAME".';

export async function listTests(chat: ChatContext, tests: CatalogTest[]): Promise<ToolOutcome> {
  const { notes } = await chat.testCatalog();
  const listed = tests.map(({ id, name, kind, tags }) => ({ id, name, kind, tags }));
  const text = tests.length > 0 ? `${plural(tests.length, 'test')}:\n${describeTests(tests)}` : NO_TESTS;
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
    : [...results, notRunResult(test, status === 'failed' ? status : 'cancelled', error?.message)];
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

/** One after another, as tests may share an account. One that cannot start stops no other. */
export async function runTests(
  chat: ChatContext,
  call: RunningCall,
  { tests, target, earlier }: TestsToRun,
): Promise<ToolOutcome> {
  const results: TestResult[] = [];
  const places = new Set<string>();
  const placeless: CatalogTest[] = [];
  for (const test of tests) {
    const app = await chat.appFor(test, target, earlier?.get(test.id));
    if (!app) {
      placeless.push(test);
      continue;
    }
    try {
      results.push(...resultsOfJob(test, await runOne(chat, call, test, app)));
      places.add(describeTarget(app.target));
      if (target && app.target === target) chat.setState('target', target);
    } catch (error) {
      if (!(error instanceof MaestroSmithError) || chat.setup.signal.aborted) throw error;
      results.push(notRunResult(test, 'failed', `It was not run. ${error.message}`));
    }
  }
  const question = placeless.length > 0 ? askForTarget(await chat.phones()) : undefined;
  if (question) chat.ask('run', 'target', placeless);
  const has = (status: TestResult['status']): boolean => results.some((result) => result.status === status);
  const notRun = placeless.map(({ id }) => id);
  return {
    result: {
      status: has('failed') ? 'failed' : question || has('cancelled') ? 'incomplete' : 'passed',
      results,
      ...(question && { notRun, question }),
    },
    text: [
      ...(results.length > 0 ? [describeResults(results, [...places].join(' and '))] : []),
      ...(question ? [`Not run yet: ${notRun.join(', ')}. ${question}`] : []),
    ].join('\n'),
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
  return { result: { diagnoses: found, notDiagnosed: rest }, text: texts.join('\n\n') };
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
