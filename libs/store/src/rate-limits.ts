import type { Database } from './database.ts';

/** Evenly spaced turns, shared by all workers. Times are the database's, so machines need not agree on the clock. */
export class RateLimits {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  /** Takes the next free turn, and gives the milliseconds until it comes. */
  async takeTurn(name: string, perMinute: number): Promise<number> {
    const gap = 60 / perMinute;
    const [row] = await this.db.$queryRaw<{ wait: number }[]>`
      INSERT INTO "RateLimit" AS last (name, "turnAt") VALUES (${name}, clock_timestamp())
      ON CONFLICT (name) DO UPDATE SET "turnAt" = greatest(last."turnAt" + make_interval(secs => ${gap}), clock_timestamp())
      RETURNING (extract(epoch FROM "turnAt" - clock_timestamp()) * 1000)::float8 AS wait`;
    return Math.max(0, row?.wait ?? 0);
  }
}
