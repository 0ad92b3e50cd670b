import type { DayFigures } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';

/** The figures of the quarter of an hour from `at`. Every time zone's day is made of whole ones. */
export type Quarter = Omit<DayFigures, 'day'> & { at: Date };

export class Trends {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  since(projectId: string, from: Date): Promise<Quarter[]> {
    return this.db.$queryRaw<Quarter[]>`
      SELECT to_timestamp(floor(extract(epoch FROM "createdAt") / 900) * 900) AS at,
        coalesce(sum(passed), 0)::int AS passed, coalesce(sum(failed), 0)::int AS failed,
        sum(calls)::int AS "modelCalls", sum(cost)::float8 AS "costUsd"
      FROM (
        SELECT "createdAt", (progress::json ->> 'succeeded')::int AS passed, (progress::json ->> 'failed')::int AS failed,
          0 AS calls, 0 AS cost
        FROM "Job" WHERE "projectId" = ${projectId} AND "createdAt" >= ${from} AND kind = 'run' AND "parentId" IS NULL
        UNION ALL
        SELECT "createdAt", 0, 0, 1, "costUsd" FROM "ModelCall" WHERE "projectId" = ${projectId} AND "createdAt" >= ${from}
      ) AS facts GROUP BY 1`;
  }
}
