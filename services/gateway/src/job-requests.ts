import { type JobKind, type JobResults, keySchema, MaestroSmithError } from '@maestrosmith/contracts';
import type { Submission } from '@maestrosmith/jobs';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { GatewayContext } from './context.ts';

export const jobHeadersSchema = z.looseObject({
  prefer: z.string().optional().describe('"respond-async" answers 202 with the job, without waiting for it'),
  'idempotency-key': keySchema.optional().describe("A repeated request gives the first one's job"),
});

export const acceptedSchema = z
  .object({ data: z.object({ jobId: z.string(), warnings: z.array(z.string()) }) })
  .describe('The job was queued');
type Accepted = z.infer<typeof acceptedSchema>;

export interface JobOrder<Kind extends JobKind> extends Omit<
  Submission<Kind>,
  'requestId' | 'userId' | 'idempotencyKey'
> {
  /** The device that the job's parts will need. */
  needs?: string;
}

/** A signal that fires when the caller goes away, the gateway closes, or `timeoutMs` has passed. */
export function whileConnected({ closing }: GatewayContext, reply: FastifyReply, timeoutMs?: number): AbortSignal {
  const controller = new AbortController();
  const timer = timeoutMs === undefined ? undefined : setTimeout(abort, timeoutMs);
  function abort(): void {
    clearTimeout(timer);
    closing.removeEventListener('abort', abort);
    controller.abort();
  }
  closing.addEventListener('abort', abort);
  reply.raw.once('close', abort);
  if (closing.aborted || reply.raw.destroyed) abort();
  return controller.signal;
}

async function resultOf<Kind extends JobKind>(
  context: GatewayContext,
  id: string,
  reply: FastifyReply,
): Promise<JobResults[Kind]> {
  const job = await context.board.waitFor(
    id,
    whileConnected(context, reply, context.settings.MAESTROSMITH_WAIT_SECONDS * 1000),
  );
  if (!job)
    throw new MaestroSmithError(
      'JOB_TIMEOUT',
      `The job has not ended yet, and goes on. Follow it at /api/jobs/${id}.`,
      { jobId: id },
    );
  if (job.error) throw MaestroSmithError.from(job.error);
  return job.result as JobResults[Kind];
}

export function prefersAsync({ headers }: FastifyRequest): boolean {
  return /\brespond-async\b/i.test(String(headers.prefer));
}

/** Queues a job, or finds that of a repeated request. With no worker for it, only `respond-async` lets it wait. */
export async function queueJob(
  context: GatewayContext,
  request: FastifyRequest,
  reply: FastifyReply,
  { needs, ...order }: JobOrder<JobKind>,
): Promise<Accepted> {
  const headers = request.headers as z.infer<typeof jobHeadersSchema>;
  const wanted = {
    ...order,
    requestId: request.id,
    userId: request.userId,
    idempotencyKey: headers['idempotency-key'],
  };
  if (wanted.idempotencyKey !== undefined && context.vault.hasOldKeys)
    await context.store.secrets.rehashRepeated(order.projectId, wanted.idempotencyKey, context.vault);
  const earlier = await context.store.jobs.repeatOf(wanted);
  const device = order.device ?? needs;
  const noWorker = earlier || order.device !== undefined ? undefined : await context.board.whyUnserved(order);
  const noDevice =
    earlier || device === undefined ? undefined : await context.board.whyUnserved({ kind: 'run', device });
  const unserved = noWorker ?? noDevice;
  if (unserved && !prefersAsync(request)) throw unserved;

  const job = earlier ?? (await context.board.submit(wanted));
  request.log.info({ jobId: job.id, kind: job.kind }, earlier ? 'repeated request' : 'job queued');
  reply.header('x-job-id', job.id);
  const warning = noWorker
    ? 'No worker is running for this job. It waits until one starts.'
    : `${unserved?.message} The job waits for up to ${context.settings.MAESTROSMITH_WAIT_SECONDS} s.`;
  return { data: { jobId: job.id, warnings: unserved ? [warning] : [] } };
}

export function accept(reply: FastifyReply, accepted: Accepted): Accepted {
  reply.code(202).header('location', `/api/jobs/${accepted.data.jobId}`);
  if (prefersAsync(reply.request)) reply.header('preference-applied', 'respond-async');
  return accepted;
}

/** Queues a job, and answers with its result, or with its id if the caller prefers not to wait. */
export async function answerWithJob<Kind extends JobKind, Body>(
  context: GatewayContext,
  request: FastifyRequest,
  reply: FastifyReply,
  order: JobOrder<Kind>,
  toBody: (result: JobResults[Kind]) => Body,
): Promise<Body | Accepted> {
  const accepted = await queueJob(context, request, reply, order);
  if (prefersAsync(request)) return accept(reply, accepted);
  return toBody(await resultOf<Kind>(context, accepted.data.jobId, reply));
}
