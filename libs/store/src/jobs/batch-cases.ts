import { randomUUID } from 'node:crypto';
import type { ErrorBody, TestCase } from '@maestrosmith/contracts';
import type { CaseState } from './batches.ts';
import type { Database } from '../database.ts';
import { type KnownRow, type KnownScript, type Making, toKnown } from '../projects/scripts.ts';

export interface CaseRef {
  batchId: string;
  position: number;
}

export interface OpenCase {
  position: number;
  lineage: string;
  testCase: TestCase;
}

export type Settlement = { status: 'cached' | 'kept'; scriptId: string } | { status: 'failed'; error: ErrorBody };

export interface CaseScript {
  name: string;
  code: string;
  engine: string;
  testCaseId: string | undefined;
  /** One more than that of the newest version which the case's job saw. */
  version: number;
  made: Making;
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

  /** A case with the newest version of its script. Gives nothing if the case is settled or its batch has ended. */
  async load({ batchId, position }: CaseRef): Promise<{ testCase: TestCase; newest?: KnownScript } | undefined> {
    const [row] = await this.db.$queryRaw<({ input: string } & (KnownRow | { id: null }))[]>`
      SELECT one.input, newest.* FROM "BatchCase" one JOIN "Job" job ON job.id = one."batchId"
      LEFT JOIN LATERAL (
        SELECT id, name, code, version, engine, edited, made FROM "Script"
        WHERE "projectId" = job."projectId" AND lineage = one.lineage ORDER BY version DESC LIMIT 1
      ) newest ON true
      WHERE one."batchId" = ${batchId} AND one.position = ${position} AND one.status || '' = 'pending'
        AND job.status = 'running'`;
    return row && { testCase: JSON.parse(row.input) as TestCase, newest: row.id === null ? undefined : toKnown(row) };
  }

  async settle({ batchId, position }: CaseRef, settlement: Settlement): Promise<void> {
    const [scriptId, error] =
      settlement.status === 'failed' ? [null, JSON.stringify(settlement.error)] : [settlement.scriptId, null];
    await this.db.$executeRaw`
      UPDATE "BatchCase" SET status = ${settlement.status}, "scriptId" = ${scriptId}, error = ${error}
      WHERE "batchId" = ${batchId} AND position = ${position} AND status || '' = 'pending'
        AND EXISTS (SELECT 1 FROM "Job" WHERE id = ${batchId} AND status = 'running')`;
  }

  /**
   * Stores a case's script and settles the case, both or neither. It says no if somebody saved that version first.
   * The shared lock lets cases be stored side by side, and still keeps clear of those who lock the project.
   */
  async store(ref: CaseRef, { name, code, engine, testCaseId, version, made }: CaseScript): Promise<boolean> {
    const { batchId, position } = ref;
    const settled = await this.db.$executeRaw`
      WITH open AS (
        SELECT job."projectId", one.lineage FROM "BatchCase" one
        JOIN "Job" job ON job.id = one."batchId" JOIN "Project" project ON project.id = job."projectId"
        WHERE one."batchId" = ${batchId} AND one.position = ${position} AND one.status || '' = 'pending'
          AND job.status = 'running'
        FOR SHARE OF project, job
      ), added AS (
        INSERT INTO "Script" (id, "projectId", lineage, version, name, code, "testCaseId", engine, "jobId", made)
        SELECT ${randomUUID()}, "projectId", lineage, ${version}::int, ${name}, ${code}, ${testCaseId ?? null}::text,
          ${engine}, ${caseJobId(ref)}, ${JSON.stringify(made)}
        FROM open ON CONFLICT DO NOTHING RETURNING id
      )
      UPDATE "BatchCase" SET status = 'generated', "scriptId" = added.id, error = NULL FROM added
      WHERE "batchId" = ${batchId} AND position = ${position}`;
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
