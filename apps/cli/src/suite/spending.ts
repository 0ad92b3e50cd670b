import { setTimeout as sleep } from 'node:timers/promises';
import { addUsage, MaestroSmithError, type ModelCall, type ModelCallLog, noUsage } from '@maestrosmith/contracts';
import { type Bulk, type EngineContext, MAX_BATCH_REQUESTS, type PlanRequest } from '@maestrosmith/generate';
import { affordable, budgetLeftOf } from '@maestrosmith/suite';
import type { Ledger } from './ledger.ts';

const FIRST_POLL_MS = 1000;
const MAX_POLL_MS = 60_000;

/** What a suite has cost so far, against its budget. */
export class Spending implements ModelCallLog {
  usage = noUsage('');
  private readonly answers = new Map<string, ModelCall>();
  private readonly budgetUsd: number;

  constructor(budgetUsd = Infinity) {
    this.budgetUsd = budgetUsd;
  }

  get leftUsd(): number {
    return budgetLeftOf(this.budgetUsd, this.usage.costUsd);
  }

  /** Requests that are under way still end, so the budget can be passed by that many. */
  readonly beforeCall = async (): Promise<void> => {
    if (this.leftUsd > 0) return;
    throw new MaestroSmithError(
      'BUDGET_EXCEEDED',
      `The budget of USD ${this.budgetUsd} is used up. Run it again to go on from here.`,
    );
  };

  async findReply(digest: string): ReturnType<ModelCallLog['findReply']> {
    const { reply, usage } = this.answers.get(digest) ?? {};
    return reply === undefined || !usage ? undefined : { reply, usage };
  }

  async record({ usage }: ModelCall): Promise<void> {
    this.usage = addUsage(this.usage, usage);
  }

  async take(answer: ModelCall): Promise<void> {
    if (answer.success) this.answers.set(answer.digest, answer);
    await this.record(answer);
  }
}

export interface HalfPrice {
  bulk: Bulk;
  ledger: Ledger;
  spending: Spending;
  context: EngineContext;
  say(line: string): void;
}

/** Gets the answers through Message Batches. Those that an interrupted run had sent are waited for, and not sent again. */
export async function askAtHalfPrice(requests: PlanRequest[], work: HalfPrice): Promise<void> {
  const { bulk, ledger, spending, context, say } = work;
  const costOf = (request: PlanRequest): number => bulk.estimate([request], context.catalog).halfPriceUsd;
  const wanted = ledger.batches.size > 0 ? [] : affordable(requests, spending.leftUsd, costOf);
  for (let at = 0; at < wanted.length; at += MAX_BATCH_REQUESTS)
    ledger.addBatch((await bulk.submit(wanted.slice(at, at + MAX_BATCH_REQUESTS), context)).id);
  for (const id of ledger.batches) {
    say(`Waiting for the Message Batch ${id}. Most end within an hour. After Ctrl-C, the same command picks it up.`);
    for (let pause = FIRST_POLL_MS; !(await bulk.hasEnded(id)); pause = Math.min(2 * pause, MAX_POLL_MS))
      await sleep(pause);
    for await (const answer of bulk.answers(id)) await spending.take(answer);
  }
}
