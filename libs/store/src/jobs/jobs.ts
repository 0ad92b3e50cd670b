import {
  type ErrorBody,
  type FinalStatus,
  type Job,
  type JobFilter,
  type JobInputs,
  type JobKind,
  type JobStatus,
  MaestroSmithError,
  type Page,
  type Progress,
  upgradeFlow,
} from '@maestrosmith/contracts';
import { v7 as timeOrderedId } from 'uuid';
import type { Database } from '../database.ts';
import type { Job as JobRow, Prisma } from '../generated/client.ts';
import { columns, PREPARED } from '../prepared.ts';
import { NOT_SPREAD, SPREAD } from './spread.ts';
import { type NewFlow, openingSteps } from '../projects/flows.ts';

export interface NewJob<Kind extends JobKind = JobKind> {
  kind: Kind;
  projectId: string;
  input: JobInputs[Kind];
  requestId: string;
  userId?: string;
  idempotencyKey?: string;
  device?: string;
  /** From the vault. It differs each time, so it plays no part in telling a repeated request. */
  sealedEnv?: string;
  /** How many parts the job has. By default 1. */
  parts?: number;
  /** The job that this one is a part of, and its name there. */
  parentId?: string;
  part?: string;
  queue?: string;
  /** Whether a webhook is owed at its end. */
  notify?: boolean;
}

export interface ClaimedJob<Kind extends JobKind = JobKind> extends Job<Kind> {
  input: JobInputs[Kind];
  userId: string | undefined;
  sealedEnv: string | undefined;
  /** How often a worker has taken it. */
  attempts: number;
  /** How many of those workers were lost with it in hand. */
  losses: number;
  /** Its name among its parent's parts. */
  part?: string;
}

export interface OpenDeviceJob {
  id: string;
  device: string;
  status: JobStatus;
  touched: boolean;
}

const OPEN = { in: ['queued', 'running'] };

const SHOWN = [
  'id',
  'kind',
  'projectId',
  'requestId',
  'status',
  'device',
  'parentId',
  'progress',
  'result',
  'error',
  'createdAt',
  'startedAt',
  'finishedAt',
] as const;
type ShownRow = Pick<JobRow, (typeof SHOWN)[number]>;
const SHOWN_COLUMNS = columns(SHOWN);
const CLAIMED = [...SHOWN, 'input', 'userId', 'sealedEnv', 'attempts', 'losses', 'part'] as const;
type ClaimedRow = Pick<JobRow, (typeof CLAIMED)[number]>;
const CLAIMED_COLUMNS = columns(CLAIMED);

const PARTLY_FAILED = { status: 'succeeded', progress: { not: null }, NOT: { progress: { contains: '"failed":0' } } };

function withStanding(status: JobStatus | undefined): Prisma.JobWhereInput {
  if (status === 'failed') return { OR: [{ status }, PARTLY_FAILED] };
  return status === 'succeeded' ? { status, NOT: PARTLY_FAILED } : { status };
}

function progressOf(status: string, stored: string | null): Progress {
  if (stored === null)
    return { total: 1, succeeded: Number(status === 'succeeded'), failed: Number(status === 'failed') };
  const progress = JSON.parse(stored) as Progress;
  // A job that broke off did so in one of its parts.
  const brokeOff = status === 'failed' && progress.failed === 0 && progress.succeeded < progress.total;
  return brokeOff ? { ...progress, failed: 1 } : progress;
}

function resultOf(kind: string, stored: string): Job['result'] {
  const result: unknown = JSON.parse(stored);
  return (kind === 'generate' ? upgradeFlow(result) : result) as Job['result'];
}

export function toJob({
  id,
  kind,
  projectId,
  requestId,
  status,
  device,
  parentId,
  progress,
  result,
  error,
  createdAt,
  startedAt,
  finishedAt,
}: ShownRow): Job {
  return {
    id,
    kind: kind as JobKind,
    projectId,
    requestId,
    status: status as JobStatus,
    ...(device !== null && { device }),
    ...(parentId !== null && { parentId }),
    progress: progressOf(status, progress),
    ...(result !== null && { result: resultOf(kind, result) }),
    ...(error !== null && { error: JSON.parse(error) as ErrorBody }),
    createdAt: createdAt.toISOString(),
    startedAt: startedAt?.toISOString(),
    finishedAt: finishedAt?.toISOString(),
  };
}

function toClaimed(row: ClaimedRow): ClaimedJob {
  return {
    ...toJob(row),
    input: JSON.parse(row.input) as ClaimedJob['input'],
    userId: row.userId ?? undefined,
    sealedEnv: row.sealedEnv ?? undefined,
    attempts: row.attempts,
    losses: row.losses,
    part: row.part ?? undefined,
  };
}

/** The record of jobs. A queue only says which one to look at. */
export class Jobs {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Gives nothing when another request with the same key came first. */
  async create({ input, parts, notify, ...job }: NewJob): Promise<Job | undefined> {
    const progress = parts === undefined ? undefined : JSON.stringify({ total: parts, succeeded: 0, failed: 0 });
    const [row] = await this.db.$queryRaw<ShownRow[]>`${PREPARED}
      WITH project AS (INSERT INTO "Project" (id) VALUES (${job.projectId}) ON CONFLICT DO NOTHING)
      INSERT INTO "Job" (
        id, "projectId", kind, input, "requestId", "userId", "idempotencyKey", device,
        "sealedEnv", "parentId", part, queue, progress, "notifyAt", "createdAt"
      ) VALUES (
        ${timeOrderedId()}, ${job.projectId}, ${job.kind}, ${JSON.stringify(input)}, ${job.requestId}, ${job.userId},
        ${job.idempotencyKey}, ${job.device}, ${job.sealedEnv}, ${job.parentId}, ${job.part}, ${job.queue}, ${progress},
        ${notify ? new Date(0) : null}, ${new Date()}
      )
      ON CONFLICT DO NOTHING RETURNING ${SHOWN_COLUMNS}`;
    return row && toJob(row);
  }

  /** The earlier job of a repeated request. */
  async repeatOf({ projectId, idempotencyKey, kind, input }: NewJob): Promise<Job | undefined> {
    if (idempotencyKey === undefined) return undefined;
    const row = await this.db.job.findUnique({ where: { projectId_idempotencyKey: { projectId, idempotencyKey } } });
    if (row && (row.kind !== kind || row.input !== JSON.stringify(input))) {
      throw new MaestroSmithError(
        'CONFLICT',
        `This Idempotency-Key was used for another request (job ${row.id}). Use a new key.`,
      );
    }
    return row ? toJob(row) : undefined;
  }

  async get(id: string): Promise<Job | undefined> {
    const [row] = await this.db.$queryRaw<ShownRow[]>`${PREPARED} SELECT ${SHOWN_COLUMNS} FROM "Job" WHERE id = ${id}`;
    return row && toJob(row);
  }

  async getWithInput(id: string): Promise<ClaimedJob | undefined> {
    const row = await this.db.job.findUnique({ where: { id } });
    return row ? toClaimed(row) : undefined;
  }

  /** Gives the job, and makes others who lock the job wait for this transaction. */
  async lock(id: string): Promise<ClaimedJob | undefined> {
    await this.db.$queryRaw`SELECT 1 FROM "Job" WHERE id = ${id} FOR NO KEY UPDATE`;
    return this.getWithInput(id);
  }

  /**
   * The results of jobs on devices are whole reports, and are left out. With `byParts`, a job that succeeded though a
   * part of it failed is filtered as failed.
   */
  async list({ limit, offset, status, ...filter }: JobFilter, { byParts = false } = {}): Promise<Page<Job>> {
    const parentId = filter.parentId ?? (filter.device === undefined ? null : undefined);
    const where = { ...filter, parentId, ...(byParts ? withStanding(status) : { status }) };
    const rows = await this.db.job.findMany({
      where,
      omit: { input: true, result: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take: limit,
      skip: offset,
    });
    const light = await this.db.job.findMany({
      where: { id: { in: rows.filter(({ device, finishedAt }) => device === null && finishedAt).map(({ id }) => id) } },
      select: { id: true, result: true },
    });
    const results = new Map(light.map(({ id, result }) => [id, result]));
    const data = rows.map((row) => toJob({ ...row, result: results.get(row.id) ?? null }));
    return { data, total: await this.db.job.count({ where }) };
  }

  async openOnDevices(): Promise<OpenDeviceJob[]> {
    const rows = await this.db.job.findMany({
      where: { status: OPEN, device: { not: null }, ...NOT_SPREAD },
      select: { id: true, device: true, status: true, touchedAt: true },
    });
    return rows.map(({ id, device, status, touchedAt }) => ({
      id,
      device: device ?? '',
      status: status as JobStatus,
      touched: touchedAt !== null,
    }));
  }

  /** The jobs that are acting on an app through their parts. */
  async openParents(): Promise<string[]> {
    const where = { status: 'running', device: null, touchedAt: { not: null } };
    return (await this.db.job.findMany({ where, select: { id: true } })).map(({ id }) => id);
  }

  async openChildren(parentId: string): Promise<string[]> {
    return (await this.db.job.findMany({ where: { parentId, status: OPEN }, select: { id: true } })).map(
      ({ id }) => id,
    );
  }

  /**
   * Marks a job as running, in the hands of a lease. Gives nothing for one that has ended, has touched its app, is spread
   * or is in other living hands, so none is done twice. Nor for one that has lost more than `maxLosses` workers.
   */
  async claim(id: string, at: Date, holder?: string, maxLosses?: number): Promise<ClaimedJob | undefined> {
    const [row] = await this.db.$queryRaw<ClaimedRow[]>`${PREPARED}
      UPDATE "Job" job SET status = 'running', "startedAt" = ${at}, holder = ${holder ?? null}, attempts = attempts + 1,
        losses = losses + (holder IS NOT NULL)::int
      WHERE id = ${id} AND "finishedAt" IS NULL AND "touchedAt" IS NULL AND queue IS DISTINCT FROM ${SPREAD} AND NOT EXISTS (
        SELECT FROM "WorkerLease" WHERE id = job.holder AND "expiresAt" > now()
      ) AND (losses + (holder IS NOT NULL)::int > ${maxLosses ?? null}::int) IS NOT TRUE
      RETURNING ${CLAIMED_COLUMNS}`;
    return row && toClaimed(row);
  }

  /** Gives nothing unless the job could still be started, and has lost more workers, counting any that holds it. */
  async hasLostMoreThan(id: string, maxLosses: number): Promise<{ isPart: boolean } | undefined> {
    const [row] = await this.db.$queryRaw<{ isPart: boolean }[]>`
      SELECT "parentId" IS NOT NULL AS "isPart" FROM "Job"
      WHERE id = ${id} AND "finishedAt" IS NULL AND "touchedAt" IS NULL AND losses + (holder IS NOT NULL)::int > ${maxLosses}::int`;
    return row;
  }

  /** Hands a job back, to be started again. Says no if it has touched its app or ended. */
  async release(id: string): Promise<boolean> {
    const where = { id, status: 'running', touchedAt: null };
    return (await this.db.job.updateMany({ where, data: { holder: null } })).count === 1;
  }

  /** Lets go of the jobs that a holder took before `at` and no longer has, as when the record was away at their end. */
  async releaseOthers(holder: string, inHand: string[], at: Date): Promise<void> {
    const where = { status: 'running', holder, id: { notIn: inHand }, startedAt: { lt: at } };
    await this.db.job.updateMany({ where, data: { holder: null } });
  }

  /** Records that a job is about to act on the app. Only one delivery is ever told yes. */
  async touch(id: string, at: Date): Promise<boolean> {
    const where = { id, status: 'running', touchedAt: null };
    return (await this.db.job.updateMany({ where, data: { touchedAt: at } })).count === 1;
  }

  async hasTouched(id: string): Promise<boolean> {
    return (await this.db.job.count({ where: { id, touchedAt: { not: null } } })) === 1;
  }

  async setProgress(id: string, progress: Progress): Promise<void> {
    await this.db.job.updateMany({ where: { id }, data: { progress: JSON.stringify(progress) } });
  }

  /** Ends a job, once. Gives nothing if it had ended before. */
  async end(id: string, status: FinalStatus, at: Date, error?: ErrorBody): Promise<Job | undefined> {
    const [row] = await this.db.$queryRaw<ShownRow[]>`${PREPARED}
      UPDATE "Job" SET status = ${status}, "finishedAt" = ${at}, error = ${error ? JSON.stringify(error) : null}
      WHERE id = ${id} AND status IN ('queued', 'running') RETURNING ${SHOWN_COLUMNS}`;
    return row && toJob(row);
  }

  /**
   * Ends a job and opens its flow, both or neither, in one statement. Whoever sends the same case at once wants the same
   * name, so only one of them succeeds.
   */
  async succeedWithNewFlow(id: string, result: Job['result'], flow: NewFlow, at: Date): Promise<Job | undefined> {
    const [row] = await this.db.$queryRaw<ShownRow[]>`${PREPARED}
      WITH open AS (
        SELECT id FROM "Project" WHERE id = (
          SELECT "projectId" FROM "Job" WHERE id = ${id} AND status IN ('queued', 'running') FOR NO KEY UPDATE
        ) FOR SHARE
      ), ${openingSteps(flow)}
      UPDATE "Job" SET status = 'succeeded', "finishedAt" = ${at}, result = ${JSON.stringify(result)}
      WHERE id = ${id} AND EXISTS (SELECT FROM changed) RETURNING ${SHOWN_COLUMNS}`;
    return row && toJob(row);
  }

  async setResult(id: string, result: Job['result']): Promise<void> {
    await this.db.job.updateMany({ where: { id }, data: { result: JSON.stringify(result) } });
  }

  /** Takes back a job that never reached its queue. */
  async withdraw(id: string): Promise<void> {
    await this.db.job.deleteMany({ where: { id, status: 'queued' } });
  }
}
