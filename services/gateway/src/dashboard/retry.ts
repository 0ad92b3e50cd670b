import {
  type BatchRetry,
  deviceOf,
  isFinal,
  type Job,
  MaestroSmithError,
  type RunInput,
} from '@maestrosmith/contracts';
import { scriptsAmong } from '@maestrosmith/heal';
import { envAfter, envOf, envRefusal, readStoredFlows, type Submission } from '@maestrosmith/jobs';
import { patrolDevice } from '@maestrosmith/patrol/routing';
import type { ClaimedJob } from '@maestrosmith/store';
import { batchRetryOf } from '../batch-retry.ts';
import type { GatewayContext } from '../context.ts';

type Sender = Pick<Submission, 'requestId' | 'userId' | 'idempotencyKey'>;

async function orderAgain(
  { store, vault }: GatewayContext,
  job: ClaimedJob,
  { userId }: Sender,
): Promise<Omit<Submission, 'requestId'>> {
  const { kind, projectId, sealedEnv, device, progress } = job;
  const input =
    'paths' in job.input
      ? await readStoredFlows(store, 'withNewestVersions', {
          projectId,
          input: job.input,
          scripts: await scriptsAmong(store, projectId, job.input),
        })
      : job.input;
  const env = envOf(job, vault);
  if ('paths' in input) await envAfter(store, vault, job, input);
  // Verifying runs what the project's step book says by then, which any writer can change.
  else if (Object.keys(env).length > 0 && userId !== job.userId)
    throw envRefusal(job.id, env, 'are used again only for the caller who gave them');
  const same = { kind, projectId, input, sealedEnv };
  // It is as old as the request, and so replaces nothing that was saved since.
  if ('inputMethod' in input) return { ...same, input: { ...input, askedAt: input.askedAt ?? job.createdAt } };
  if (kind !== 'run') return same;
  const { patrolTest, target } = input as RunInput;
  // The runner that had the Flutter project may be gone.
  const now = patrolTest === undefined ? device : await patrolDevice(store, patrolTest, target);
  const left = (job.input as RunInput).paths.length - (input as RunInput).paths.length;
  return { ...same, device: now, parts: progress.total - left };
}

/**
 * Does a job again as a new one, from its record: the queue holds only an id, and a job that has ended is never taken
 * again. Gives the first retry for as long as that is open, so a double click starts one.
 */
export async function retryJob(
  context: GatewayContext,
  id: string,
  sender: Sender,
  change: BatchRetry = {},
): Promise<Pick<Job, 'id'>> {
  const { store, board } = context;
  const job = await store.jobs.getWithInput(id);
  if (!job) throw new MaestroSmithError('NOT_FOUND', `There is no job ${id}. /api/jobs lists them.`);
  if (job.parentId !== undefined)
    throw new MaestroSmithError('CONFLICT', `Job ${id} is a part of job ${job.parentId}. Try that one again.`);
  if (job.kind === 'workbench')
    throw new MaestroSmithError(
      'CONFLICT',
      `Job ${id} was a workbench, which needs a person. Open its case there again.`,
    );
  if (!isFinal(job.status))
    throw new MaestroSmithError('CONFLICT', `Job ${id} is still ${job.status}. Wait for its end, or cancel it.`);
  if (job.kind === 'batch') {
    const retry = await batchRetryOf(store, job as ClaimedJob<'batch'>, change, sender.idempotencyKey);
    if ('earlier' in retry) return retry.earlier;
    return board.submit({ ...sender, ...retry.order }).catch(async (error: unknown) => {
      // Somebody was first, with another key or other options.
      const second = await batchRetryOf(store, job as ClaimedJob<'batch'>, change, sender.idempotencyKey);
      if ('earlier' in second) return second.earlier;
      throw error;
    });
  }
  const earlier = await store.overview.jobs.retryOf(job);
  if (earlier && !isFinal(earlier.status)) return earlier;

  const order = await orderAgain(context, job, sender);
  const target = order.device === undefined && 'target' in job.input ? job.input.target : undefined;
  const unserved =
    (await board.whyUnserved(order)) ??
    (target && (await board.whyUnserved({ kind: 'run', device: deviceOf(target) })));
  if (unserved) throw unserved;
  const idempotencyKey = earlier ? sender.idempotencyKey : store.overview.jobs.retryKey(id);
  return board.submit({ ...order, ...sender, idempotencyKey });
}
