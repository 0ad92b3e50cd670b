import { createHmac, timingSafeEqual } from 'node:crypto';
import { type FinalStatus, type Job, MaestroSmithError } from '@maestrosmith/contracts';

const TOLERANCE_MS = 5 * 60 * 1000;

export interface JobEndedWebhook {
  type: `job.${FinalStatus}`;
  timestamp: string;
  /** The result can be large, so it is left to be fetched. */
  data: Omit<Job, 'result'>;
}

/** As Standard Webhooks has it. A secret of the form `whsec_...` is base64, and any other is taken as it is. */
export function webhookSignature(secret: string, id: string, timestamp: string, body: string | Uint8Array): string {
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
  return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64')}`;
}

/** Gives the content of a webhook, or throws if it is forged or stale. `body` must be exactly what was received. */
export function verifyWebhook(
  secret: string,
  headers: Record<string, string | string[] | undefined>,
  body: string | Uint8Array,
  now: Date = new Date(),
): JobEndedWebhook {
  const header = (name: string): string => String(headers[`webhook-${name}`] ?? '');
  const wanted = Buffer.from(webhookSignature(secret, header('id'), header('timestamp'), body));
  const signed = header('signature')
    .split(' ')
    .map((signature) => Buffer.from(signature))
    .some((given) => given.length === wanted.length && timingSafeEqual(given, wanted));
  if (!secret || !signed) throw new MaestroSmithError('UNAUTHORIZED', 'The webhook is not signed with this secret.');
  if (!(Math.abs(now.getTime() - Number(header('timestamp')) * 1000) <= TOLERANCE_MS))
    throw new MaestroSmithError('UNAUTHORIZED', 'The webhook is over five minutes old, or a clock is wrong.');
  return JSON.parse(Buffer.from(body).toString()) as JobEndedWebhook;
}
