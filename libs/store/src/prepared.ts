import type pg from 'pg';
import { Prisma } from './generated/client.ts';

const MARK = '/* prepared */';
/** In the address of the embedded database, whose clients share one session and so would share statements' names. */
export const ONE_SESSION = 'application_name=maestrosmith-embedded';

/**
 * Starts a statement that every job goes through, so that PostgreSQL plans it once for each connection. It has to name
 * its columns: with `*` it would fail after a migration adds one.
 */
export const PREPARED = Prisma.raw(MARK);

export function columns(names: readonly string[]): Prisma.Sql {
  return Prisma.raw(names.map((name) => `"${name}"`).join(', '));
}

/** A pooler lends out sessions, and so greets a client with a process id that it has made up. */
export async function hasOwnSession(pool: pg.Pool): Promise<boolean> {
  if (pool.options.connectionString?.includes(ONE_SESSION)) return false;
  const client = (await pool.connect()) as pg.PoolClient & { processID?: number };
  try {
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    return rows[0]?.pid === client.processID;
  } finally {
    client.release();
  }
}

/** Names the marked statements. The empty name is PostgreSQL's for one that is not kept, as in a shared session. */
export function statementNamer(mayKeep: boolean): (query: { sql: string }) => string {
  const names = new Map<string, string>();
  return ({ sql }) => {
    if (!mayKeep || !sql.startsWith(MARK)) return '';
    if (!names.has(sql)) names.set(sql, `maestrosmith_${names.size}`);
    return names.get(sql) ?? '';
  };
}
