import { isFinal, type Job, MaestroSmithError } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import { refuseUnpricedBudget } from '@maestrosmith/suite';
import type { Logger } from 'pino';
import { collectAnswers, submitHeld } from './half-price.ts';
import type { BatchesInHand, BatchInHand } from './in-hand.ts';
import { queueCases } from './queues.ts';
import { endBatch, openIn, recordResult, reportProgress, stopIfHopeless, tallyOf } from './tally.ts';

const TURN_MS = 500;
/** So that the end is noticed soon. */
const LAST_TURNS = { cases: 100, ms: 150 };
const SLOWEST_POLL_MS = 15_000;
/** Anthropic ends a Message Batch within a day. Until well after that, a failure to reach it is waited out. */
const PATIENCE_MS = 3 * 24 * 3600 * 1000;

function ageOf({ now }: Infrastructure, job: Job): number {
  return now().getTime() - Date.parse(job.createdAt);
}

function pollPause(infrastructure: Infrastructure, job: Job): number {
  return Math.min(TURN_MS + ageOf(infrastructure, job) / 20, SLOWEST_POLL_MS);
}

async function collect(infrastructure: Infrastructure, job: Job, inHand: BatchInHand, logger: Logger): Promise<void> {
  await collectAnswers(infrastructure, inHand, isFinal(job.status)).catch((error: unknown) => {
    if (ageOf(infrastructure, job) > PATIENCE_MS) throw error;
    logger.warn({ err: error }, 'a Message Batch cannot be reached');
  });
}

async function begin({ store, events, now, settings }: Infrastructure, job: Job, { plan }: BatchInHand): Promise<void> {
  refuseUnpricedBudget(plan.engine, plan.options.budgetUsd, settings.MAESTROSMITH_MODEL);
  const running = await store.jobs.claim(job.id, now());
  if (running) await events.announce(running);
}

async function advance(
  infrastructure: Infrastructure,
  job: Job,
  inHand: BatchInHand,
  logger: Logger,
): Promise<number | undefined> {
  if (job.status === 'queued') await begin(infrastructure, job, inHand);
  const tally = await tallyOf(infrastructure, job.id);
  await reportProgress(infrastructure, job, tally);
  if (openIn(tally) === 0) {
    await endBatch(infrastructure, inHand.batch, tally);
    logger.info(tally, 'batch ended');
    return undefined;
  }
  await stopIfHopeless(infrastructure, job.id, tally);
  // Under a budget one Message Batch is out at a time, as only its answers say what it cost.
  const maySubmit = tally.held > 0 && (tally.submitted === 0 || inHand.plan.options.budgetUsd === undefined);
  if (maySubmit) await submitHeld(infrastructure, inHand);
  else if (tally.submitted > 0) await collect(infrastructure, job, inHand, logger);
  await queueCases(infrastructure, job, openIn(tally));
  if (!maySubmit && tally.pending === 0) return pollPause(infrastructure, job);
  return openIn(tally) <= LAST_TURNS.cases ? LAST_TURNS.ms : TURN_MS;
}

/** After a batch was cancelled or broke off: cancels its Message Batches, and records what they had cost by then. */
async function windUp(
  infrastructure: Infrastructure,
  job: Job,
  batches: BatchesInHand,
  logger: Logger,
): Promise<number | undefined> {
  const tally = await tallyOf(infrastructure, job.id);
  await recordResult(infrastructure, job.id, tally);
  if (tally.submitted === 0 || ageOf(infrastructure, job) > PATIENCE_MS) return undefined;
  await collect(infrastructure, job, await batches.get(job.id), logger);
  return pollPause(infrastructure, job);
}

/** One turn of a batch's parent job. It keeps nothing between turns, so any worker can take the next. */
export async function takeParentTurn(
  infrastructure: Infrastructure,
  batches: BatchesInHand,
  id: string,
  logger: Logger,
): Promise<number | undefined> {
  const job = await infrastructure.store.jobs.get(id);
  if (!job) return undefined;
  if (isFinal(job.status)) return windUp(infrastructure, job, batches, logger);
  try {
    return await advance(infrastructure, job, await batches.get(id), logger);
  } catch (error) {
    if (!(error instanceof MaestroSmithError)) throw error;
    logger.warn({ err: error }, 'batch failed');
    await recordResult(infrastructure, id, await tallyOf(infrastructure, id));
    await infrastructure.board.end(id, 'failed', error);
    return 0;
  }
}
