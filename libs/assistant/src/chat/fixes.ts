import path from 'node:path';
import {
  type HealGroup,
  type HealRecord,
  type Job,
  MaestroSmithError,
  type PatrolHealRecord,
  type Target,
} from '@maestrosmith/contracts';
import type { App, ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import type { Decision } from './ports.ts';
import { describeGroups, describeHeal, describeProposal, describeResults } from './reports.ts';
import { type CatalogTest, scriptTestId } from './test-catalog.ts';
import { needTarget, runTests } from './tools.ts';

/** A proposed fix expires, as the app may have changed since it was tried. */
export const FIX_LIFETIME_MS = 60 * 60 * 1000;

function expiryOf({ finishedAt, createdAt }: Job): Date {
  return new Date(Date.parse(finishedAt ?? createdAt) + FIX_LIFETIME_MS);
}

function callIdOf(healId: string): string {
  return `apply-${healId}`;
}

/** The causes of a heal, with the ids of the tests that each breaks. `first` is the test that its job is marked with. */
function groupsOf(first: CatalogTest, heal: HealRecord): HealGroup[] {
  const idOf = (file: string): string => (first.place === 'script' ? scriptTestId(path.posix.basename(file)) : file);
  return heal.groups?.map((group) => ({ ...group, flows: group.flows.map(idOf) })) ?? [{ ...heal, flows: [first.id] }];
}

/** The result leaves out the diffs and the files, which the model is not to see. */
function outcomeOf(first: CatalogTest, job: Job<'heal'>): ToolOutcome {
  const heal: PatrolHealRecord | undefined = job.result;
  if (!heal)
    throw MaestroSmithError.from(job.error ?? { code: 'INTERNAL_ERROR', message: `Heal ${job.id} has no result.` });
  const { verdict, explanation, applied, diff, review, results, diagnosis } = heal;
  const groups = groupsOf(first, heal);
  const causes = groups.map((group) => ({ tests: group.flows, verdict: group.verdict, cause: group.diagnosis?.cause }));
  const about = heal.groups ? { groups: causes } : { test: first.id, cause: diagnosis?.cause };
  const result = { ...about, healId: job.id, verdict, explanation, applied };
  const ofMany = heal.groups && describeGroups(explanation, groups);
  if (review !== 'pending') {
    const proof = applied && results ? `\n${describeResults(results)}` : '';
    return {
      result: { ...result, ...(proof && { status: 'passed', results }) },
      text: ofMany ?? describeHeal(first.id, heal) + proof,
    };
  }
  const fixes = groups
    .filter((group) => group.review === 'pending')
    .map(({ approval = '', flows }) => ({ approval, tests: flows }));
  return {
    result: { ...result, verdict: 'proposed' },
    text: ofMany ?? describeProposal(first.id, heal),
    confirmation: {
      healId: job.id,
      toolCallId: callIdOf(job.id),
      test: [...new Set(fixes.flatMap(({ tests }) => tests))].join(', '),
      diff,
      fixes,
      expiresAt: expiryOf(job).toISOString(),
    },
  };
}

/** Tests that one heal can take: flows that are kept in one place and run on one app, or one Patrol test. */
interface Batch {
  tests: [CatalogTest, ...CatalogTest[]];
  app: App;
}

async function batchesOf(chat: ChatContext, tests: CatalogTest[], target?: Target): Promise<Batch[] | undefined> {
  const runs = await chat.lastRuns();
  const batches = new Map<string, Batch>();
  for (const test of tests) {
    const app = await chat.appFor(test, target, runs.find((run) => run.test.id === test.id)?.runId);
    if (!app) return undefined;
    const key = JSON.stringify([test.place === 'runner' ? test.id : test.place, app]);
    batches.set(key, { tests: [...(batches.get(key)?.tests ?? []), test] as Batch['tests'], app });
  }
  return [...batches.values()];
}

function idsOf(tests: CatalogTest[]): string {
  return tests.map(({ id }) => id).join(', ');
}

/** Heals by cause, as far as the first diff. It writes nothing, and the diffs stay in the heal's record. */
export async function proposeFix(
  chat: ChatContext,
  call: RunningCall,
  tests: CatalogTest[],
  target?: Target,
): Promise<ToolOutcome> {
  const fixable = tests.filter((test) => chat.mayFix(test));
  const closed = tests.filter((test) => !fixable.includes(test));
  const refusal = `This key is limited to one project, so it can fix stored flows and no files. To fix ${idsOf(closed)}, sign in with a key for all projects.`;
  if (fixable.length === 0) throw new MaestroSmithError('FORBIDDEN', refusal);
  const batches = await batchesOf(chat, fixable, target);
  if (!batches) return needTarget(chat, 'fix', fixable);
  const outcomes: ToolOutcome[] = [];
  for (const { tests: together, app } of batches) {
    const [first] = together;
    const route = first.kind === 'patrol' ? '/maestro/heals/patrol' : '/maestro/heals';
    const outcome = outcomeOf(
      first,
      await chat.runJob<'heal'>(call, first, route, { ...first.toHeal(together), ...app }, together),
    );
    outcomes.push(outcome);
    if (outcome.confirmation) break;
  }
  // Each failed trial left a screenshot. The first shows the original failure.
  call.screenshots.splice(1);
  const later = batches.slice(outcomes.length).flatMap((batch) => batch.tests);
  const texts = [
    ...outcomes.map(({ text }) => text),
    ...(later.length > 0 ? [`After your answer, say "fix it" again for ${idsOf(later)}.`] : []),
    ...(closed.length > 0 ? [refusal] : []),
  ];
  const last = outcomes.pop();
  const others = { before: outcomes.map(({ result }) => result), notHealed: [...later, ...closed].map(({ id }) => id) };
  return { ...last, result: { ...last?.result, ...(texts.length > 1 && others) }, text: texts.join('\n\n') };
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
      'This conversation has no such fix, so nothing was written. Ask for the fix again.',
    );
  if (resolved && job.result.review === 'pending' && now() >= expiryOf(job))
    throw new MaestroSmithError('CONFLICT', 'This fix has expired, so nothing was written. Ask for it again.');
  return { ...job, result: job.result };
}

function orUnknown(error: unknown): undefined {
  if (error instanceof MaestroSmithError && error.code === 'NOT_FOUND') return undefined;
  throw error;
}

/** Carries out a decision, and says what came of it. The approved fixes are written, and their tests run again. */
export async function decide(
  chat: ChatContext,
  job: Job<'heal'> & { result: HealRecord },
  { approved, only }: Decision,
): Promise<ToolOutcome> {
  const { api, thread } = chat.setup;
  const { review, approval } = job.result;
  const route = `/maestro/heals/${job.id}`;
  let toRun: CatalogTest[] = [];
  const outcome = await chat.reportToolResult(callIdOf(job.id), async (call) => {
    if (review !== 'pending')
      return {
        result: { applied: false, review },
        text: `This fix was already ${review}, so nothing was written now.`,
      };
    const first = thread.testOf(job, (await chat.testCatalog()).tests);
    try {
      if (approved && !first)
        throw new MaestroSmithError('NOT_FOUND', 'Its test is no longer listed, so nothing was written.');
      const waiting =
        first && approved ? groupsOf(first, job.result).filter((group) => group.review === 'pending') : [];
      const chosen = waiting.filter((group) => only?.includes(group.approval ?? '') ?? true);
      if (!first || chosen.length === 0)
        return { result: { applied: false, review: 'rejected' }, text: 'The fix was dropped. Nothing was written.' };
      if (first.place === 'runner')
        return outcomeOf(first, await chat.runJob(call, first, `${route}/apply`, { approval }));
      let merged: string[] | undefined;
      // The heal's own approval writes them all at once.
      for (const each of chosen.length === waiting.length ? [job.result] : chosen) {
        const deed = first.place === 'script' ? 'approve' : 'apply';
        const { data } = await api.call<{ data: HealRecord }>(`POST ${route}/${deed}`, { approval: each.approval });
        merged = data.merged;
      }
      chat.forgetTestCatalog();
      const healed = chosen.flatMap(({ flows }) => flows);
      toRun = (await chat.testCatalog()).tests.filter(({ id }) => healed.includes(id));
      const files = [...new Set(chosen.flatMap(({ changes }) => changes.map(({ file }) => file)))];
      const where = first.place === 'script' ? 'stored as a new version of' : 'written to';
      const both = merged ? ` What was saved meanwhile in ${merged.join(', ')} is kept too.` : '';
      return {
        result: { applied: true, review: 'approved', files, merged },
        text: `The fix is ${where} ${files.join(', ')}.${both}`,
      };
    } finally {
      // Whatever was not chosen or could not be applied is rejected, as a pending fix blocks the conversation.
      await api.call(`POST ${route}/reject`).catch(orDecided);
    }
  });
  if (toRun.length === 0) return outcome;
  chat.say(outcome.text);
  const selection = { tests: toRun, earlier: new Map(toRun.map(({ id }) => [id, job.id])) };
  return chat.callTool('run', { tests: toRun.map(({ id }) => id) }, (call) => runTests(chat, call, selection));
}

function orDecided(error: unknown): void {
  if (!(error instanceof MaestroSmithError && error.code === 'CONFLICT')) throw error;
}
