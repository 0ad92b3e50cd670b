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

/** Names the marked statements. The empty name is PostgreSQL's for one that is not kept. */
export function statementNamer(databaseUrl: string): (query: { sql: string }) => string {
  const names = new Map<string, string>();
  const mayKeep = !databaseUrl.includes(ONE_SESSION);
  return ({ sql }) => {
    if (!mayKeep || !sql.startsWith(MARK)) return '';
    if (!names.has(sql)) names.set(sql, `maestrosmith_${names.size}`);
    return names.get(sql) ?? '';
  };
}
