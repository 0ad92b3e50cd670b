import type { ErrorBody, JobStatus, Progress, RunInput, RunReport } from '@maestrosmith/contracts';
import { v7 as timeOrderedId } from 'uuid';
import type { Database } from '../database.ts';
import type { ClaimedJob } from './jobs.ts';
import { NOT_SPREAD, SPREAD } from './spread.ts';

export interface RunPart {
  id: string;
  kind: string;
  requestId: string;
  /** The folder of its files among the run's. */
  name: string;
  status: JobStatus;
  /** It has not been given to a queue yet. */
  heldBack: boolean;
  touched: boolean;
  input: RunInput;
  progress: Progress;
  error?: ErrorBody;
}

/** The record of runs that are spread over runners. */
export class RunParts {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** In a transaction. Says no if the run has ended, or has begun in other hands. */
  async create(run: ClaimedJob<'run'>, inputs: RunInput[]): Promise<boolean> {
    const { id: parentId, projectId, requestId, userId, device, sealedEnv } = run;
    const where = { id: parentId, status: 'running', touchedAt: null, ...NOT_SPREAD };
    if ((await this.db.job.updateMany({ where, data: { queue: SPREAD, holder: null } })).count === 0) return false;
    const shared = { kind: 'run', parentId, projectId, requestId, userId, device, sealedEnv };
    await this.db.job.createMany({
      data: inputs.map((input, at) => ({
        ...shared,
        id: timeOrderedId(),
        part: `part-${at + 1}`,
        input: JSON.stringify(input),
        progress: JSON.stringify({ total: input.share?.flows.length, succeeded: 0, failed: 0 }),
      })),
    });
    return true;
  }

  async openRuns(): Promise<string[]> {
    const rows = await this.db.job.findMany({ where: { status: 'running', queue: SPREAD }, select: { id: true } });
    return rows.map(({ id }) => id);
  }

  /** Makes others who lock the run wait for this transaction. Says no for a job that is not spread. */
  async lock(id: string): Promise<boolean> {
    const rows = await this.db.$queryRaw<unknown[]>`
      SELECT 1 FROM "Job" WHERE id = ${id} AND queue = ${SPREAD} FOR NO KEY UPDATE`;
    return rows.length > 0;
  }

  /** In the order of the plan. */
  async of(parentId: string): Promise<RunPart[]> {
    const rows = await this.db.job.findMany({ where: { parentId }, omit: { result: true, sealedEnv: true } });
    return rows
      .map(({ id, kind, requestId, part, status, queue, touchedAt, input, progress, error }) => ({
        id,
        kind,
        requestId,
        name: part ?? '',
        status: status as JobStatus,
        heldBack: queue === null,
        touched: touchedAt !== null,
        input: JSON.parse(input) as RunInput,
        progress: JSON.parse(progress ?? '') as Progress,
        error: error === null ? undefined : (JSON.parse(error) as ErrorBody),
      }))
      .toSorted((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1));
  }

  /** By the part's id. */
  async reports(parentId: string): Promise<Map<string, RunReport>> {
    const rows = await this.db.job.findMany({ where: { parentId }, select: { id: true, result: true } });
    return new Map(rows.flatMap(({ id, result }) => (result === null ? [] : [[id, JSON.parse(result) as RunReport]])));
  }

  /** From now on they are jobs like any other: one whose ticket is lost gets a new one. */
  async giveTo(queue: string, ids: string[]): Promise<void> {
    await this.db.job.updateMany({ where: { id: { in: ids } }, data: { queue } });
  }

  /** Ends the parts that no runner has begun. */
  async callOff(parentId: string, at: Date, error: ErrorBody): Promise<void> {
    const data = { status: 'cancelled', finishedAt: at, error: JSON.stringify(error) };
    await this.db.job.updateMany({ where: { parentId, status: 'queued' }, data });
  }
}
