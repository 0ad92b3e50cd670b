import type { Database } from '../database.ts';

/** Deletes what ended jobs leave behind, some at a time. Each call gives how many it deleted. */
export class Expiry {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  dropArtifacts(endedBefore: Date, limit: number): Promise<number> {
    return this.db.$executeRaw`
      DELETE FROM "Artifact" WHERE ("jobId", name) IN (
        SELECT "jobId", name FROM "Artifact" JOIN "Job" job ON job.id = "jobId"
        WHERE job."finishedAt" < ${endedBefore} LIMIT ${limit}
      )`;
  }

  /** The chat's threads that have been silent since then. Each of their rows opens with `{"at":"` and its time. */
  dropChats(silentSince: Date): Promise<number> {
    return this.db.$executeRaw`
      DELETE FROM "JobEvent" WHERE "jobId" IN (
        SELECT "jobId" FROM "JobEvent" WHERE "jobId" LIKE 'chat:%' GROUP BY "jobId"
        HAVING max(substring(event FROM 8 FOR 24) COLLATE "C") < ${silentSince.toISOString()}
      )`;
  }

  /** With their parts, events, files and the model's replies. Scripts stay, and so does what each call cost. */
  async dropJobs(endedBefore: Date, limit: number): Promise<string[]> {
    const rows = await this.db.$queryRaw<{ id: string }[]>`
      WITH old AS (
        SELECT id FROM "Job" WHERE "createdAt" < ${endedBefore} AND "finishedAt" < ${endedBefore}
          AND "parentId" IS NULL AND "notifyAt" IS NULL LIMIT ${limit}
      ), gone AS (
        DELETE FROM "Job" WHERE id IN (SELECT id FROM old UNION SELECT id FROM "Job" WHERE "parentId" IN (SELECT id FROM old))
        RETURNING id
      ), events AS (
        DELETE FROM "JobEvent" WHERE "jobId" IN (SELECT id FROM gone)
      ), replies AS (
        UPDATE "ModelCall" SET reply = NULL WHERE "jobId" IN (SELECT id FROM gone)
      )
      SELECT id FROM gone`;
    return rows.map(({ id }) => id);
  }
}
