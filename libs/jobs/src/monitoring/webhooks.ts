import { type JobEndedWebhook, webhookSignature } from '@maestrosmith/client';
import { isFinal, requireSetting, rootCause } from '@maestrosmith/contracts';
import { repeat, type Service } from '@maestrosmith/queue';
import type { Notice } from '@maestrosmith/store';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';

const LOOK_EVERY_MS = 500;
const AT_A_TIME = 50;
const ANSWER_MS = 10_000;
const HOLD_SECONDS = 30;
/** About a day in all. */
const RETRY_AFTER_SECONDS = [2, 10, 60, 300, 1800, 3600, 3 * 3600, 8 * 3600, 12 * 3600];

/** Tells `MAESTROSMITH_WEBHOOK_URL` of each job that ends, at least once. */
export function sendWebhooks({ store, settings, meter, now }: Infrastructure, logger: Logger): Service {
  const url = settings.MAESTROSMITH_WEBHOOK_URL;
  if (url === undefined) return { close: async () => {} };
  const secret = requireSetting(settings, 'MAESTROSMITH_WEBHOOK_SECRET', 'it signs what MAESTROSMITH_WEBHOOK_URL gets');
  const closing = new AbortController();

  /** Says why the receiver did not take it, if it did not. */
  async function post(to: string, webhook: JobEndedWebhook): Promise<string | undefined> {
    const id = webhook.data.id;
    const timestamp = String(Math.floor(now().getTime() / 1000));
    const body = JSON.stringify(webhook);
    const headers = {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': webhookSignature(secret, id, timestamp, body),
    };
    try {
      const signal = AbortSignal.timeout(ANSWER_MS);
      const response = await fetch(to, { method: 'POST', headers, body, redirect: 'manual', signal });
      await response.body?.cancel();
      return response.ok ? undefined : `it answered ${response.status}`;
    } catch (error) {
      return rootCause(error);
    }
  }

  async function deliver(to: string, { jobId, tries }: Notice): Promise<void> {
    const job = await store.jobs.get(jobId);
    if (!job?.finishedAt || !isFinal(job.status)) return;
    const { result: _result, ...data } = job;
    const cause = await post(to, { type: `job.${job.status}`, timestamp: job.finishedAt, data });
    meter.count('webhooks_total', { outcome: cause === undefined ? 'delivered' : 'failed' });
    const seconds = cause === undefined ? undefined : RETRY_AFTER_SECONDS[tries - 1];
    if (cause !== undefined)
      logger.warn({ jobId, requestId: job.requestId, cause, tries }, seconds ? 'webhook failed' : 'webhook given up');
    await (seconds === undefined ? store.notices.settle(jobId) : store.notices.postpone(jobId, seconds));
  }

  const sending = repeat(
    LOOK_EVERY_MS,
    async () => {
      for (let taken = AT_A_TIME; taken === AT_A_TIME && !closing.signal.aborted;) {
        const due = await store.notices.takeDue(AT_A_TIME, HOLD_SECONDS);
        await Promise.all(due.map((notice) => deliver(url, notice)));
        taken = due.length;
      }
    },
    (error) => logger.warn({ err: error }, 'the record cannot be reached'),
  );
  return {
    close() {
      closing.abort();
      return sending.close();
    },
  };
}
