import type {
  BatchInput,
  CaseFilter,
  CaseStatus,
  ErrorBody,
  Kept,
  Lessons,
  Page,
  TestCase,
} from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import type { Making } from '../projects/making.ts';
import { type KnownScript, toKnown } from '../projects/scripts.ts';

const ROWS_AT_A_TIME = 1000;

/** At half price a case is `held` until it is `submitted` to Anthropic, and `pending` once its answer is here. */
export type CaseState = CaseStatus | 'held' | 'submitted';

export interface NewCase {
  /** That of its script. */
  lineage: string;
  /** A test case, or as much as names a malformed one. */
  input: object;
  error?: ErrorBody;
}

export interface Batch {
  id: string;
  requestId: string;
  userId: string | undefined;
  input: BatchInput;
  /** For a retry, when the first batch was sent. */
  askedAt: Date;
  /** The registry that was current when the batch was sent. */
  registryId: string | undefined;
  /** The project's, at that time. */
  stepBook: Lessons;
}

export interface CaseRecord {
  position: number;
  lineage: string;
  input: unknown;
  status: CaseStatus;
  error?: ErrorBody;
  script?: KnownScript;
  kept?: Kept;
  /** What was made, where the script was kept. */
  result?: Making;
}

const OPEN_STATES: CaseState[] = ['pending', 'held', 'submitted'];

function firstState(halfPrice: boolean): CaseState {
  return halfPrice ? 'held' : 'pending';
}

function errorIn(stored: string | null | undefined): ErrorBody | undefined {
  return stored ? (JSON.parse(stored) as ErrorBody) : undefined;
}

/** Batches, and what became of their cases. The cases are no rows of "Job", so that they swamp no list of jobs. */
export class Batches {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async create(id: string, cases: NewCase[], halfPrice: boolean): Promise<void> {
    await this.pinProject(id);
    for (let from = 0; from < cases.length; from += ROWS_AT_A_TIME) {
      const rows = cases.slice(from, from + ROWS_AT_A_TIME);
      const lineages = rows.map(({ lineage }) => lineage);
      const inputs = rows.map(({ input }) => JSON.stringify(input));
      const errors = rows.map(({ error }) => (error ? JSON.stringify(error) : ''));
      await this.db.$executeRaw`
        INSERT INTO "BatchCase" ("batchId", position, lineage, input, status, error)
        SELECT ${id}, ${from}::int + place - 1, lineage, input,
          CASE WHEN error = '' THEN ${firstState(halfPrice)} ELSE 'failed' END, nullif(error, '')
        FROM unnest(${lineages}::text[], ${inputs}::text[], ${errors}::text[])
          WITH ORDINALITY AS given(lineage, input, error, place)`;
    }
  }

  /**
   * The cases of an earlier batch. Those that have a script, or are malformed, stay as they were. A script that was made
   * with no verdict is of an earlier engine, so its case is looked at again.
   */
  async createRetry(id: string, earlierId: string, halfPrice: boolean): Promise<void> {
    await this.pinProject(id);
    await this.db.$executeRaw`
      INSERT INTO "BatchCase" ("batchId", position, lineage, input, "scriptId", kept, status, error)
      SELECT ${id}, position, one.lineage, input, script.id, CASE WHEN script.id IS NOT NULL THEN kept END,
        CASE WHEN script.id IS NULL AND one.lineage <> '' THEN ${firstState(halfPrice)}
          WHEN status = 'generated' THEN 'cached' ELSE status END,
        CASE WHEN one.lineage = '' THEN error END
      FROM "BatchCase" one LEFT JOIN "Script" script
        ON script.id = one."scriptId" AND (script.made IS NULL OR script.made LIKE '%"verdict":%')
      WHERE "batchId" = ${earlierId}`;
  }

  /** Whether a well-formed case is without a script. */
  async hasRetriable(batchId: string): Promise<boolean> {
    return (await this.db.batchCase.findFirst({ where: { batchId, scriptId: null, lineage: { not: '' } } })) !== null;
  }

  async get(id: string): Promise<Batch | undefined> {
    const row = await this.db.batch.findUnique({ where: { id }, include: { job: true } });
    if (!row) return undefined;
    const { requestId, userId, createdAt } = row.job;
    const input = JSON.parse(row.job.input) as BatchInput;
    return {
      id,
      requestId,
      userId: userId ?? undefined,
      input,
      askedAt: new Date(input.askedAt ?? createdAt),
      registryId: row.registryId ?? undefined,
      stepBook: JSON.parse(row.stepBook ?? '{}') as Lessons,
    };
  }

  /** The well-formed cases, which may set up each other's preconditions. None if no case has any. */
  async lenders(batchId: string): Promise<TestCase[]> {
    const rows = await this.db.$queryRaw<{ input: string }[]>`
      SELECT input FROM "BatchCase" WHERE "batchId" = ${batchId} AND lineage <> '' AND EXISTS (
        SELECT 1 FROM "BatchCase" WHERE "batchId" = ${batchId} AND input ~ '"preconditions":"[^"]'
      )`;
    return rows.map(({ input }) => JSON.parse(input) as TestCase);
  }

  open(): Promise<{ id: string; requestId: string }[]> {
    const where = { kind: 'batch', status: { in: ['queued', 'running'] } };
    return this.db.job.findMany({ where, select: { id: true, requestId: true } });
  }

  async isRunning(id: string): Promise<boolean> {
    const rows = await this.db.$queryRaw<unknown[]>`SELECT 1 FROM "Job" WHERE id = ${id} AND status = 'running'`;
    return rows.length > 0;
  }

  async counts(id: string): Promise<Partial<Record<CaseState, number>>> {
    const rows = await this.db.$queryRaw<{ status: CaseState; count: number }[]>`
      SELECT status, count(*)::int FROM "BatchCase" WHERE "batchId" = ${id} GROUP BY status`;
    return Object.fromEntries(rows.map(({ status, count }) => [status, count]));
  }

  async failedWith(batchId: string, codes: ErrorBody['code'][]): Promise<{ count: number; first?: ErrorBody }> {
    const where = {
      batchId,
      status: 'failed',
      OR: codes.map((code) => ({ error: { startsWith: `{"code":"${code}"` } })),
    };
    const row = await this.db.batchCase.findFirst({ where, orderBy: { position: 'asc' } });
    return { count: await this.db.batchCase.count({ where }), first: errorIn(row?.error) };
  }

  /** In the order in which they were sent. In a batch that has ended, a case that is still open counts as cancelled. */
  async cases(batchId: string, { status, limit, offset }: CaseFilter, hasEnded: boolean): Promise<Page<CaseRecord>> {
    const open = hasEnded ? 'cancelled' : 'pending';
    const states = status === open ? OPEN_STATES : status === 'pending' ? [] : status && [status];
    const where = { batchId, ...(states && { status: { in: states } }) };
    const rows = await this.db.batchCase.findMany({ where, orderBy: { position: 'asc' }, take: limit, skip: offset });
    const scripts = await this.db.script.findMany({ where: { id: { in: rows.flatMap((row) => row.scriptId ?? []) } } });
    const byId = new Map(scripts.map((script) => [script.id, toKnown(script)]));
    const data = rows.map((row): CaseRecord => ({
      position: row.position,
      lineage: row.lineage,
      input: JSON.parse(row.input),
      status: OPEN_STATES.includes(row.status as CaseState) ? open : (row.status as CaseStatus),
      error: errorIn(row.error),
      script: byId.get(row.scriptId ?? ''),
      ...(JSON.parse(row.kept ?? '{}') as Pick<CaseRecord, 'kept' | 'result'>),
    }));
    return { data, total: await this.db.batchCase.count({ where }) };
  }

  private async pinProject(id: string): Promise<void> {
    await this.db.$executeRaw`
      INSERT INTO "Batch" (id, "registryId", "stepBook")
      SELECT job.id, project."currentRegistryId", project."stepBook"
      FROM "Job" job JOIN "Project" project ON project.id = job."projectId"
      WHERE job.id = ${id}`;
  }
}
