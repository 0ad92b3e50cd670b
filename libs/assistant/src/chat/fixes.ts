import {
  type HealRecord,
  type Job,
  MaestroSmithError,
  type PatrolHealRecord,
  type Target,
} from '@maestrosmith/contracts';
import type { ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import type { Decision } from './ports.ts';
import { describeHeal, describeProposal, describeResults } from './reports.ts';
import type { CatalogTest } from './test-catalog.ts';
import { needTarget, runTests } from './tools.ts';

/** A proposed fix expires, as the app may have changed since it was tried. */
export const FIX_LIFETIME_MS = 60 * 60 * 1000;

function expiryOf({ finishedAt, createdAt }: Job): Date {
  return new Date(Date.parse(finishedAt ?? createdAt) + FIX_LIFETIME_MS);
}

function callIdOf(healId: string): string {
  return `apply-${healId}`;
}

/** The result leaves out the diff and the files, which the model is not to see. */
function outcomeOf(test: CatalogTest, job: Job<'heal'>): ToolOutcome {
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
export async function proposeFix(
  chat: ChatContext,
  call: RunningCall,
  test: CatalogTest,
  target?: Target,
): Promise<ToolOutcome> {
  const last = (await chat.lastRuns()).find((run) => run.test.id === test.id);
  const app = await chat.appFor(test, target, last?.runId);
  if (!app) return needTarget(chat, 'fix', [test]);
  const route = test.kind === 'patrol' ? '/maestro/heals/patrol' : '/maestro/heals';
  const job = await chat.runJob<'heal'>(call, test, route, { ...test.toHeal(), ...app });
  // Each failed trial left a screenshot. The first shows the original failure.
  call.screenshots.splice(1);
  return outcomeOf(test, job);
}

/** The heal that this conversation still has to answer. There is at most one, and it is the newest. */
export async function openFix(chat: ChatContext): Promise<Job<'heal'> | undefined> {
  const { thread, now } = chat.setup;
  const [newest] = await thread.jobs(chat.state.projectId, 'heal');
  const job = newest && (await thread.job<'heal'>(newest.id));
  return job?.result?.review === 'pending' && now() < expiryOf(job) ? job : undefined;
}

/** The heal that a decision is about. Another conversation's is as unknown as one that does not exist. */
export async function healOf(
  chat: ChatContext,
  { healId, resolved }: Decision,
): Promise<Job<'heal'> & { result: HealRecord }> {
  const { thread, now } = chat.setup;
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
  chat: ChatContext,
  job: Job<'heal'> & { result: HealRecord },
  approved: boolean,
): Promise<ToolOutcome> {
  const { api, thread, output } = chat.setup;
  const { review, approval } = job.result;
  const route = `/maestro/heals/${job.id}`;
  let toRun: CatalogTest | undefined;
  const outcome = await chat.reportToolResult(callIdOf(job.id), async (call) => {
    if (review !== 'pending')
      return {
        result: { applied: false, review },
        text: `This fix was already ${review}, so nothing was written now.`,
      };
    const test = thread.testOf(job, (await chat.testCatalog()).tests);
    try {
      if (!approved)
        return { result: { applied: false, review: 'rejected' }, text: 'The fix was dropped. Nothing was written.' };
      if (!test) throw new MaestroSmithError('NOT_FOUND', 'Its test is no longer listed, so nothing was written.');
      if (test.place === 'runner')
        return outcomeOf(test, await chat.runJob(call, test, `${route}/apply`, { approval }));
      await api.call(`POST ${route}/${test.place === 'script' ? 'approve' : 'apply'}`, { approval });
      chat.forgetTestCatalog();
      toRun = (await chat.testCatalog()).tests.find(({ id }) => id === test.id);
      const files = job.result.changes.map(({ file }) => file);
      const text =
        test.place === 'script'
          ? `The fix is stored as a new version of ${files[0]}.`
          : `The fix is written to ${files.join(', ')}.`;
      return { result: { applied: true, review: 'approved', files }, text };
    } finally {
      // A fix that could not be applied is rejected too, as a pending one blocks the conversation.
      if (!toRun) await api.call(`POST ${route}/reject`).catch(orDecided);
    }
  });
  if (!toRun) return outcome;
  output.say(outcome.text);
  const selection = { tests: [toRun], earlier: new Map([[toRun.id, job.id]]) };
  return chat.callTool('run_tests', { tests: [toRun.id] }, (call) => runTests(chat, call, selection));
}

function orDecided(error: unknown): void {
  if (!(error instanceof MaestroSmithError && error.code === 'CONFLICT')) throw error;
}
