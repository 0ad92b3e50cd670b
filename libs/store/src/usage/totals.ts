import type { Database } from '../database.ts';

/** Counters that all processes add to, each under the name of its Prometheus series. */
export class Totals {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async add(amounts: Map<string, number>): Promise<void> {
    // In one order, so that two processes cannot deadlock.
    await this.db.$executeRaw`
      INSERT INTO "Total" (series, value)
      SELECT * FROM unnest(${[...amounts.keys()]}::text[], ${[...amounts.values()]}::float8[]) ORDER BY 1
      ON CONFLICT (series) DO UPDATE SET value = "Total".value + EXCLUDED.value`;
  }

  async read(): Promise<Map<string, number>> {
    return new Map((await this.db.total.findMany()).map(({ series, value }) => [series, value]));
  }
}
