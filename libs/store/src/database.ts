import type { Prisma } from './generated/client.ts';

/** The client, or a transaction of it. */
export type Database = Prisma.TransactionClient;

/** A project exists from its first use. */
export async function ensureProject(db: Database, id: string): Promise<void> {
  await db.project.createMany({ data: [{ id }], skipDuplicates: true });
}

/** Makes the other writers of a project wait for this transaction. */
export async function lockProject(db: Database, id: string): Promise<void> {
  await db.$queryRaw`SELECT 1 FROM "Project" WHERE id = ${id} FOR NO KEY UPDATE`;
}
