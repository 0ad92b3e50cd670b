import type { Database } from '../database.ts';

export const EVENT_CHANNEL = 'maestrosmith_events';

/** Event streams as rows, for where there is no Redis. */
export class JobEvents {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async append(jobId: string, ...events: string[]): Promise<void> {
    await this.db.$executeRaw`
      WITH added AS (
        INSERT INTO "JobEvent" ("jobId", event)
        SELECT ${jobId}, event FROM unnest(${events}::text[]) WITH ORDINALITY AS given(event, place) ORDER BY place
      )
      SELECT pg_notify(${EVENT_CHANNEL}, ${jobId})`;
  }

  async notify(name: string): Promise<void> {
    await this.db.$executeRaw`SELECT pg_notify(${EVENT_CHANNEL}, ${name})`;
  }

  async drop(...jobIds: string[]): Promise<void> {
    await this.db.jobEvent.deleteMany({ where: { jobId: { in: jobIds } } });
  }

  async read(jobId: string, skip: number): Promise<string[]> {
    const rows = await this.db.jobEvent.findMany({
      where: { jobId },
      orderBy: { id: 'asc' },
      skip,
      select: { event: true },
    });
    return rows.map(({ event }) => event);
  }
}
