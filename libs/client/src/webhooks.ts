import { type FinalStatus, type Job, MaestroSmithError } from '@maestrosmith/contracts';
import { Webhook, WebhookVerificationError } from 'standardwebhooks';

export interface JobEndedWebhook {
  type: `job.${FinalStatus}`;
  timestamp: string;
  /** The result can be large, so it is left to be fetched. */
  data: Omit<Job, 'result'>;
}

/** A secret of the form `whsec_...` is base64, and any other is taken as it is. */
function signerOf(secret: string): Webhook {
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : Buffer.from(secret);
  return new Webhook(key, { format: 'raw' });
}

/** As Standard Webhooks has it. `timestamp` is in seconds. */
export function webhookSignature(secret: string, id: string, timestamp: string, body: string | Uint8Array): string {
  return signerOf(secret).sign(id, new Date(Number(timestamp) * 1000), Buffer.from(body));
}

/** Gives the content of a webhook, or throws if it is forged or stale. `body` must be exactly what was received. */
export function verifyWebhook(
  secret: string,
  headers: Record<string, string | string[] | undefined>,
  body: string | Uint8Array,
): JobEndedWebhook {
  if (!secret) throw new MaestroSmithError('UNAUTHORIZED', 'A webhook cannot be verified with an empty secret.');
  const texts = Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, String(value ?? '')]));
  try {
    return signerOf(secret).verify(Buffer.from(body), texts) as JobEndedWebhook;
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error;
    const message = `The webhook is not signed with this secret, or is over five minutes old: ${error.message}.`;
    throw new MaestroSmithError('UNAUTHORIZED', message);
  }
}
