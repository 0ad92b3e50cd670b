import type { Database } from '../database.ts';

function pauseName(name: string): string {
  return `pause of ${name}`;
}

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

  async pause(name: string, ms: number): Promise<void> {
    await this.db.$executeRaw`
      INSERT INTO "RateLimit" AS last (name, "turnAt")
      VALUES (${pauseName(name)}, clock_timestamp() + make_interval(secs => ${ms / 1000}))
      ON CONFLICT (name) DO UPDATE SET "turnAt" = greatest(last."turnAt", excluded."turnAt")`;
  }

  /** In milliseconds. */
  async pauseLeft(name: string): Promise<number> {
    const [row] = await this.db.$queryRaw<{ wait: number }[]>`
      SELECT (extract(epoch FROM "turnAt" - clock_timestamp()) * 1000)::float8 AS wait
      FROM "RateLimit" WHERE name = ${pauseName(name)}`;
    return Math.max(0, row?.wait ?? 0);
  }
}
