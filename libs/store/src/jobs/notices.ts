import type { Database } from '../database.ts';

export interface Notice {
  jobId: string;
  /** This one included. */
  tries: number;
}

/** The ended jobs whose webhook is still owed. */
export class Notices {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Each comes due again after `holdSeconds`, in case its sender dies. */
  takeDue(limit: number, holdSeconds: number): Promise<Notice[]> {
    return this.db.$queryRaw`
      UPDATE "Job" SET "notifyAt" = now() + make_interval(secs => ${holdSeconds}), "notifyTries" = "notifyTries" + 1
      WHERE id IN (
        SELECT id FROM "Job" WHERE "notifyAt" <= now() AND "finishedAt" IS NOT NULL
        ORDER BY "notifyAt" LIMIT ${limit} FOR NO KEY UPDATE SKIP LOCKED
      )
      RETURNING id AS "jobId", "notifyTries" AS tries`;
  }

  async postpone(jobId: string, seconds: number): Promise<void> {
    await this.db
      .$executeRaw`UPDATE "Job" SET "notifyAt" = now() + make_interval(secs => ${seconds}) WHERE id = ${jobId}`;
  }

  async settle(jobId: string): Promise<void> {
    await this.db.job.updateMany({ where: { id: jobId }, data: { notifyAt: null } });
  }
}
