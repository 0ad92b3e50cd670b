import type { ErrorBody, Kept, TestCase } from '@maestrosmith/contracts';
import type { CaseState } from './batches.ts';
import type { Database } from '../database.ts';
import { changeSteps, type FlowChange, type FlowState } from '../projects/flows.ts';
import type { Making } from '../projects/making.ts';

export interface CaseRef {
  batchId: string;
  position: number;
}

export interface OpenCase {
  position: number;
  lineage: string;
  testCase: TestCase;
}

export interface Settlement {
  status: 'generated' | 'cached' | 'kept';
  change: FlowChange;
  kept?: Kept;
  result?: Making;
}

/** The id of a case's job, on the queue and in its script. */
export function caseJobId({ batchId, position }: CaseRef): string {
  return `${batchId}_${position}`;
}

/**
 * The cases of running batches. What is done for each case is one statement, with no transaction held open.
 * `status || ''` keeps the planner on the primary key: a new batch has no statistics yet.
 */
export class BatchCases {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Of the first `window` pending cases, those that were never queued, or long enough ago to have been lost. */
  async takeDue(batchId: string, window: number, lostAfterSeconds: number): Promise<number[]> {
    const rows = await this.db.$queryRaw<{ position: number }[]>`
      UPDATE "BatchCase" SET "queuedAt" = now()
      WHERE "batchId" = ${batchId} AND position = ANY(ARRAY(
        SELECT position FROM (
          SELECT position, "queuedAt" FROM "BatchCase" WHERE "batchId" = ${batchId} AND status = 'pending'
          ORDER BY position LIMIT ${window}
        ) first WHERE "queuedAt" IS NULL OR "queuedAt" < now() - make_interval(secs => ${lostAfterSeconds})
      ))
      RETURNING position`;
    return rows.map(({ position }) => position).toSorted((a, b) => a - b);
  }

  /** Gives nothing if the case is settled or its batch has ended. */
  async load({ batchId, position }: CaseRef): Promise<OpenCase | undefined> {
    const [row] = await this.db.$queryRaw<{ input: string; lineage: string }[]>`
      SELECT one.input, one.lineage FROM "BatchCase" one JOIN "Job" job ON job.id = one."batchId"
      WHERE one."batchId" = ${batchId} AND one.position = ${position} AND one.status || '' = 'pending'
        AND job.status = 'running'`;
    return row && { position, lineage: row.lineage, testCase: JSON.parse(row.input) as TestCase };
  }

  async fail({ batchId, position }: CaseRef, error: ErrorBody): Promise<void> {
    await this.db.$executeRaw`
      UPDATE "BatchCase" SET status = 'failed', error = ${JSON.stringify(error)}
      WHERE "batchId" = ${batchId} AND position = ${position} AND status || '' = 'pending'
        AND EXISTS (SELECT 1 FROM "Job" WHERE id = ${batchId} AND status = 'running')`;
  }

  /**
   * Changes a case's flow and settles the case, both or neither. It says no if the flow has changed since `state` was
   * read. The shared lock lets cases be stored side by side, and still keeps clear of those who lock the project.
   */
  async settle(
    { batchId, position }: CaseRef,
    state: FlowState,
    { status, change, kept, result }: Settlement,
  ): Promise<boolean> {
    const settled = await this.db.$executeRaw`
      WITH open AS (
        SELECT project.id FROM "BatchCase" one
        JOIN "Job" job ON job.id = one."batchId" JOIN "Project" project ON project.id = job."projectId"
        WHERE one."batchId" = ${batchId} AND one.position = ${position} AND one.status || '' = 'pending'
          AND job.status = 'running'
        FOR SHARE OF project, job FOR NO KEY UPDATE OF one
      ), ${changeSteps(state, change)}
      UPDATE "BatchCase" SET status = ${status}, "scriptId" = changed."newestId", error = NULL,
        kept = ${kept ? JSON.stringify({ kept, result }) : null}::text
      FROM changed WHERE "batchId" = ${batchId} AND position = ${position}`;
    return settled === 1;
  }

  async held(batchId: string, limit: number): Promise<OpenCase[]> {
    const where = { batchId, status: 'held' };
    const rows = await this.db.batchCase.findMany({ where, orderBy: { position: 'asc' }, take: limit });
    return rows.map(({ position, lineage, input }) => ({ position, lineage, testCase: JSON.parse(input) as TestCase }));
  }

  /** Moves held cases on. */
  async release(
    batchId: string,
    cases: OpenCase[],
    { error, ...to }: { status: CaseState; bulkId?: string; error?: ErrorBody },
  ): Promise<void> {
    const where = { batchId, status: 'held', position: { in: cases.map(({ position }) => position) } };
    await this.db.batchCase.updateMany({ where, data: { ...to, error: error && JSON.stringify(error) } });
  }

  /** The ids of the Message Batches whose answers are still to come. */
  async awaitedBulks(batchId: string): Promise<string[]> {
    const rows = await this.db.batchCase.groupBy({ by: ['bulkId'], where: { batchId, status: 'submitted' } });
    return rows.flatMap(({ bulkId }) => bulkId ?? []);
  }

  /** Hands the cases of a Message Batch to their jobs. Only one caller is ever told yes. */
  async markAnswered(batchId: string, bulkId: string): Promise<boolean> {
    const where = { batchId, bulkId, status: 'submitted' };
    return (await this.db.batchCase.updateMany({ where, data: { status: 'pending' } })).count > 0;
  }
}
