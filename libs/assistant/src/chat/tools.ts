import { type Diagnosis, type Job, MaestroSmithError, type Target, type TestResult } from '@maestrosmith/contracts';
import { resultsOf } from '@maestrosmith/runtime';
import type { App, Call, Desk, ToolOutcome } from './desk.ts';
import { askForPlace, describePlace } from './places.ts';
import { describeFailure, describeResults, describeTests, plural } from './reports.ts';
import type { ShelvedTest } from './shelf.ts';

const MAX_DIAGNOSES = 10;
const NO_TESTS =
  'No tests were found. Set FLUTTER_PROJECT to the app\'s folder, or generate a flow. For the scripts of another project, say "use project NAME".';

export async function listTests(desk: Desk, tests: ShelvedTest[]): Promise<ToolOutcome> {
  const { notes } = await desk.shelf();
  const listed = tests.map(({ id, name, kind, tags }) => ({ id, name, kind, tags }));
  const text = tests.length > 0 ? `${plural(tests.length, 'test')}:\n${describeTests(tests)}` : NO_TESTS;
  return { result: { tests: listed, notes, devices: await desk.devices() }, text: [text, ...notes].join('\n') };
}

function unrun({ id, name }: ShelvedTest, status: TestResult['status'], error: string | undefined): TestResult {
  return { test: id, name, status, durationMs: 0, error };
}

/** A job that failed is never reported as a pass, whatever its flows had done by then. */
function resultsOfJob(test: ShelvedTest, { status, result, error }: Job<'run'>): TestResult[] {
  const results = result ? resultsOf(test.id, result) : [];
  const explained = status === 'succeeded' || results.some((each) => each.status === status);
  return explained ? results : [...results, unrun(test, status === 'failed' ? status : 'cancelled', error?.message)];
}

function runOne(desk: Desk, call: Call, test: ShelvedTest, app: App): Promise<Job<'run'>> {
  return desk.seeThrough<'run'>(call, test, '/maestro/runs', { ...test.toRun(), ...app });
}

export interface RunWish {
  tests: ShelvedTest[];
  target?: Target;
  /** The job whose target and variables are used again, by test. */
  earlier?: Map<string, string>;
}

/** One after another, as tests may share an account. One that cannot start stops no other. */
export async function runTests(desk: Desk, call: Call, { tests, target, earlier }: RunWish): Promise<ToolOutcome> {
  const [results, places, placeless] = [[] as TestResult[], new Set<string>(), [] as ShelvedTest[]];
  for (const test of tests) {
    const app = await desk.appFor(test, target, earlier?.get(test.id));
    if (!app) {
      placeless.push(test);
      continue;
    }
    try {
      results.push(...resultsOfJob(test, await runOne(desk, call, test, app)));
      places.add(describePlace(app.target));
      if (target && app.target === target) desk.keep('target', target);
    } catch (error) {
      if (!(error instanceof MaestroSmithError) || desk.parts.signal.aborted) throw error;
      results.push(unrun(test, 'failed', `It was not run. ${error.message}`));
    }
  }
  const question = placeless.length > 0 ? askForPlace(await desk.phones()) : undefined;
  if (question) desk.ask('run', 'target', placeless);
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
  desk: Desk,
  call: Call,
  test: ShelvedTest,
  runId: string,
  stored: Diagnosis,
): Promise<Diagnosis> {
  const app = await desk.appFor(test, undefined, runId);
  const { result, error } = await desk.seeThrough<'diagnose'>(call, test, '/maestro/diagnoses', {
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
async function diagnosesOf(desk: Desk, call: Call, test: ShelvedTest, runId: string): Promise<Diagnosis[]> {
  const { data } = await desk.parts.api.call<{ data: Diagnosis[] }>(`GET /jobs/${runId}/diagnosis`);
  for (const { screenshot } of data) if (screenshot) call.screenshots.push({ jobId: runId, name: screenshot });
  const [first, ...others] = data;
  if (!first || test.kind !== 'patrol' || ['environment', 'invalid_test'].includes(first.cause)) return data;
  return [await postMortem(desk, call, test, runId, first), ...others];
}

/** A test that this conversation has not seen fail is run first. */
export async function diagnoseTests(desk: Desk, call: Call, { tests, target }: RunWish): Promise<ToolOutcome> {
  const runs = await desk.lastRuns();
  const [found, texts] = [[] as object[], [] as string[]];
  for (const test of tests.slice(0, MAX_DIAGNOSES)) {
    const last = runs.find((run) => run.test.id === test.id);
    let runId = last?.failing && !target ? last.runId : undefined;
    if (runId === undefined) {
      const app = await desk.appFor(test, target, last?.runId);
      if (!app) return needPlace(desk, 'diagnose', tests);
      const job = await runOne(desk, call, test, app);
      if (job.status !== 'failed') {
        found.push({ test: test.id, cause: job.status === 'succeeded' ? 'none' : 'environment' });
        texts.push(describeResults(resultsOfJob(test, job), describePlace(app.target)));
        continue;
      }
      runId = job.id;
    }
    for (const diagnosis of await diagnosesOf(desk, call, test, runId)) {
      const { cause, step, summary, evidence, elements } = diagnosis;
      found.push({ test: test.id, runId, cause, step, summary, evidence, elements });
      texts.push(describeFailure(test.id, diagnosis));
    }
  }
  const rest = tests.slice(MAX_DIAGNOSES).map(({ id }) => id);
  if (rest.length > 0) texts.push(`Name any of the others to look into it: ${rest.join(', ')}.`);
  return { result: { diagnoses: found, notDiagnosed: rest }, text: texts.join('\n\n') };
}

export async function needPlace(desk: Desk, verb: 'diagnose' | 'fix', tests: ShelvedTest[]): Promise<ToolOutcome> {
  const question = askForPlace(await desk.phones());
  desk.ask(verb, 'target', tests);
  return { result: { question }, text: question };
}
