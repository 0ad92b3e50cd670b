import { MaestroSmithError } from '@maestrosmith/contracts';
import { repeat, type Service } from '@maestrosmith/queue';
import type { Logger } from 'pino';
import type { Infrastructure } from '../infrastructure.ts';

const DAY_MS = 86_400_000;
const EXPIRY_EVERY_MS = 15_000;
/** As long as Redis keeps a stream. */
const KEEP_CHAT_DAYS = 7;
const AT_A_TIME = { jobs: 2000, files: 500 };

async function endOverdueJobs({ store, board, settings, now }: Infrastructure, logger: Logger): Promise<void> {
  const seconds = settings.MAESTROSMITH_JOB_DEADLINE_SECONDS;
  const due = now().getTime() - seconds * 1000;
  // A Message Batch may take a day by itself.
  for (const id of await store.backlog.overdue({ job: new Date(due), batch: new Date(due - DAY_MS) })) {
    const message = `The job had not ended by its deadline, ${seconds} s after it was accepted. Start more workers or raise MAESTROSMITH_JOB_DEADLINE_SECONDS, and send it again.`;
    const ended = await board.end(id, 'failed', new MaestroSmithError('JOB_TIMEOUT', message));
    if (ended) logger.warn({ jobId: id, requestId: ended.requestId }, 'job passed its deadline');
  }
}

export async function expireOldJobs({ store, transport, settings, now }: Infrastructure): Promise<void> {
  const daysAgo = (days: number): Date => new Date(now().getTime() - days * DAY_MS);
  await store.expiry.dropArtifacts(daysAgo(settings.MAESTROSMITH_KEEP_FILES_DAYS), AT_A_TIME.files);
  await store.expiry.dropChats(daysAgo(KEEP_CHAT_DAYS));
  const gone = await store.expiry.dropJobs(daysAgo(settings.MAESTROSMITH_KEEP_JOBS_DAYS), AT_A_TIME.jobs);
  if (gone.length > 0) await transport.dropEvents(...gone);
}

/** Ends the jobs that have passed their deadline, and deletes those that have been kept long enough. */
export function enforceDeadlinesAndExpiry(infrastructure: Infrastructure, logger: Logger): Service {
  const complain = (error: unknown): void => logger.warn({ err: error }, 'housekeeping failed');
  const chores = [
    repeat(infrastructure.timings.deadlinesMs, () => endOverdueJobs(infrastructure, logger), complain),
    repeat(EXPIRY_EVERY_MS, () => expireOldJobs(infrastructure), complain),
  ];
  return { close: async () => void (await Promise.all(chores.map((chore) => chore.close()))) };
}
