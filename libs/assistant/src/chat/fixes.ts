import {
  type HealRecord,
  type Job,
  MaestroSmithError,
  type PatrolHealRecord,
  type Target,
} from '@maestrosmith/contracts';
import type { Call, Desk, ToolOutcome } from './desk.ts';
import type { Decision } from './ports.ts';
import { describeHeal, describeProposal, describeResults } from './reports.ts';
import type { ShelvedTest } from './shelf.ts';
import { needPlace, runTests } from './tools.ts';

/** The app moves on, and a proof grows stale. */
export const FIX_LIFETIME_MS = 60 * 60 * 1000;

function expiryOf({ finishedAt, createdAt }: Job): Date {
  return new Date(Date.parse(finishedAt ?? createdAt) + FIX_LIFETIME_MS);
}

function callIdOf(healId: string): string {
  return `apply-${healId}`;
}

/** The result leaves out the diff and the files, which the model is not to see. */
function outcomeOf(test: ShelvedTest, job: Job<'heal'>): ToolOutcome {
  const heal: PatrolHealRecord | undefined = job.result;
  if (!heal)
    throw MaestroSmithError.from(job.error ?? { code: 'INTERNAL_ERROR', message: `Heal ${job.id} has no result.` });
  const { verdict, explanation, applied, diff, review, results, diagnosis } = heal;
  const result = { test: test.id, healId: job.id, verdict, explanation, applied, cause: diagnosis?.cause };
  if (review !== 'pending') {
    const proof = applied && results ? `\n${describeResults(results)}` : '';
    return {
      result: { ...result, ...(proof && { status: 'passed', results }) },
      text: describeHeal(test.id, heal) + proof,
    };
  }
  return {
    result: { ...result, verdict: 'proposed' },
    text: describeProposal(test.id, heal),
    confirmation: {
      healId: job.id,
      toolCallId: callIdOf(job.id),
      test: test.id,
      diff,
      expiresAt: expiryOf(job).toISOString(),
    },
  };
}

/** Writes nothing. The diff stays in the heal's record. */
export async function proposeFix(desk: Desk, call: Call, test: ShelvedTest, target?: Target): Promise<ToolOutcome> {
  const last = (await desk.lastRuns()).find((run) => run.test.id === test.id);
  const app = await desk.appFor(test, target, last?.runId);
  if (!app) return needPlace(desk, 'fix', [test]);
  const route = test.kind === 'patrol' ? '/maestro/heals/patrol' : '/maestro/heals';
  const job = await desk.seeThrough<'heal'>(call, test, route, { ...test.toHeal(), ...app });
  // Each trial that failed left one, and the first shows what is wrong.
  call.screenshots.splice(1);
  return outcomeOf(test, job);
}

/** The heal that this conversation still has to answer. There is at most one, and it is the newest. */
export async function openFix(desk: Desk): Promise<Job<'heal'> | undefined> {
  const { thread, now } = desk.parts;
  const [newest] = await thread.jobs(desk.state.projectId, 'heal');
  const job = newest && (await thread.job<'heal'>(newest.id));
  return job?.result?.review === 'pending' && now() < expiryOf(job) ? job : undefined;
}

/** The heal that a decision is about. Another conversation's is as unknown as one that does not exist. */
export async function healOf(
  desk: Desk,
  { healId, resolved }: Decision,
): Promise<Job<'heal'> & { result: HealRecord }> {
  const { thread, now } = desk.parts;
  const job = /^[\w-]{1,64}$/.test(healId) ? await thread.job<'heal'>(healId).catch(orUnknown) : undefined;
  if (job?.kind !== 'heal' || !thread.owns(job) || !job.result?.review)
    throw new MaestroSmithError(
      'NOT_FOUND',
      'This conversation has no such interrupt, so nothing was written. Ask for the fix again.',
    );
  if (resolved && job.result.review === 'pending' && now() >= expiryOf(job))
    throw new MaestroSmithError('CONFLICT', 'This fix has expired, so nothing was written. Ask for it again.');
  return { ...job, result: job.result };
}

function orUnknown(error: unknown): undefined {
  if (error instanceof MaestroSmithError && error.code === 'NOT_FOUND') return undefined;
  throw error;
}

/** Carries out a decision, and says what came of it. An approved fix is written, and its test runs again. */
export async function decide(
  desk: Desk,
  job: Job<'heal'> & { result: HealRecord },
  approved: boolean,
): Promise<ToolOutcome> {
  const { api, thread, stage } = desk.parts;
  const { review, approval } = job.result;
  const route = `/maestro/heals/${job.id}`;
  let toRun: ShelvedTest | undefined;
  const outcome = await desk.answer(callIdOf(job.id), async (call) => {
    if (review !== 'pending')
      return {
        result: { applied: false, review },
        text: `This fix was already ${review}, so nothing was written now.`,
      };
    const test = thread.testOf(job, (await desk.shelf()).tests);
    try {
      if (!approved)
        return { result: { applied: false, review: 'rejected' }, text: 'The fix was dropped. Nothing was written.' };
      if (!test) throw new MaestroSmithError('NOT_FOUND', 'Its test is no longer listed, so nothing was written.');
      if (test.place === 'runner')
        return outcomeOf(test, await desk.seeThrough(call, test, `${route}/apply`, { approval }));
      await api.call(`POST ${route}/${test.place === 'script' ? 'approve' : 'apply'}`, { approval });
      desk.forgetShelf();
      toRun = (await desk.shelf()).tests.find(({ id }) => id === test.id);
      const files = job.result.changes.map(({ file }) => file);
      const text =
        test.place === 'script'
          ? `The fix is stored as a new version of ${files[0]}.`
          : `The fix is written to ${files.join(', ')}.`;
      return { result: { applied: true, review: 'approved', files }, text };
    } finally {
      // Also one that could not be applied, which would else hold up the conversation.
      if (!toRun) await api.call(`POST ${route}/reject`).catch(orDecided);
    }
  });
  if (!toRun) return outcome;
  stage.say(outcome.text);
  const wish = { tests: [toRun], earlier: new Map([[toRun.id, job.id]]) };
  return desk.use('run_tests', { tests: [toRun.id] }, (call) => runTests(desk, call, wish));
}

function orDecided(error: unknown): void {
  if (!(error instanceof MaestroSmithError && error.code === 'CONFLICT')) throw error;
}
