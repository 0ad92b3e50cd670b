import type { DeviceOffer } from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import { PREPARED } from '../prepared.ts';

/** Which queues have a living worker. Times are the database's, so machines need not agree on the clock. */
export class WorkerLeases {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async renew(id: string, queue: string, seconds: number, offer?: DeviceOffer): Promise<void> {
    await this.db.$executeRaw`
      INSERT INTO "WorkerLease" (id, queue, offer, "expiresAt")
      VALUES (${id}, ${queue}, ${offer ? JSON.stringify(offer) : null}, now() + make_interval(secs => ${seconds}))
      ON CONFLICT (id) DO UPDATE SET offer = EXCLUDED.offer, "expiresAt" = EXCLUDED."expiresAt"`;
  }

  async release(id: string): Promise<void> {
    await this.db.$executeRaw`DELETE FROM "WorkerLease" WHERE id = ${id} OR "expiresAt" < now()`;
  }

  async servedQueues(): Promise<string[]> {
    const rows = await this.db.$queryRaw<
      { queue: string }[]
    >`${PREPARED} SELECT DISTINCT queue FROM "WorkerLease" WHERE "expiresAt" > now()`;
    return rows.map(({ queue }) => queue);
  }

  async count(queue: string): Promise<number> {
    const [row] = await this.db.$queryRaw<{ count: number }[]>`
      SELECT count(*)::int FROM "WorkerLease" WHERE queue = ${queue} AND "expiresAt" > now()`;
    return row?.count ?? 0;
  }

  /** One for each device of each living runner. */
  async offers(): Promise<DeviceOffer[]> {
    const rows = await this.db.$queryRaw<{ offer: string }[]>`
      SELECT DISTINCT offer FROM "WorkerLease" WHERE "expiresAt" > now() AND offer IS NOT NULL ORDER BY offer`;
    return rows.map(({ offer }) => JSON.parse(offer) as DeviceOffer);
  }
}
