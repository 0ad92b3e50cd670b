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
} from '@maestrosmith/contracts';
import { type Database, ensureProject } from './database.ts';
import type { Job as JobRow } from './generated/client.ts';

export interface NewJob<Kind extends JobKind = JobKind> {
  kind: Kind;
  projectId: string;
  input: JobInputs[Kind];
  requestId: string;
  userId?: string;
  idempotencyKey?: string;
}

export interface ClaimedJob<Kind extends JobKind = JobKind> extends Job<Kind> {
  input: JobInputs[Kind];
  userId: string | undefined;
}

const OPEN = { in: ['queued', 'running'] };

function toJob({
  id,
  kind,
  projectId,
  requestId,
  status,
  result,
  error,
  createdAt,
  startedAt,
  finishedAt,
}: Omit<JobRow, 'input'>): Job {
  return {
    id,
    kind: kind as JobKind,
    projectId,
    requestId,
    status: status as JobStatus,
    progress: { total: 1, succeeded: Number(status === 'succeeded'), failed: Number(status === 'failed') },
    ...(result !== null && { result: JSON.parse(result) as Job['result'] }),
    ...(error !== null && { error: JSON.parse(error) as ErrorBody }),
    createdAt: createdAt.toISOString(),
    startedAt: startedAt?.toISOString(),
    finishedAt: finishedAt?.toISOString(),
  };
}

/** The record of jobs. A queue only says which one to look at. */
export class Jobs {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Gives nothing when another request with the same key came first. */
  async create({ input, ...job }: NewJob): Promise<Job | undefined> {
    await ensureProject(this.db, job.projectId);
    const [row] = await this.db.job.createManyAndReturn({
      data: [{ ...job, input: JSON.stringify(input) }],
      skipDuplicates: true,
      omit: { input: true },
    });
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
    const row = await this.db.job.findUnique({ where: { id }, omit: { input: true } });
    return row ? toJob(row) : undefined;
  }

  async list({ limit, offset, ...where }: JobFilter): Promise<Page<Job>> {
    const rows = await this.db.job.findMany({
      where,
      omit: { input: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take: limit,
      skip: offset,
    });
    return { data: rows.map(toJob), total: await this.db.job.count({ where }) };
  }

  /** Marks a job as running. Gives nothing for one that has ended, which is how a second delivery is dropped. */
  async claim(id: string, at: Date): Promise<ClaimedJob | undefined> {
    const [row] = await this.db.job.updateManyAndReturn({
      where: { id, status: OPEN },
      data: { status: 'running', startedAt: at },
    });
    return (
      row && { ...toJob(row), input: JSON.parse(row.input) as ClaimedJob['input'], userId: row.userId ?? undefined }
    );
  }

  /** Ends a job, once. Gives nothing if it had ended before. */
  async end(id: string, status: FinalStatus, at: Date, error?: ErrorBody): Promise<Job | undefined> {
    const data = { status, finishedAt: at, error: error && JSON.stringify(error) };
    const [row] = await this.db.job.updateManyAndReturn({ where: { id, status: OPEN }, data, omit: { input: true } });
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
