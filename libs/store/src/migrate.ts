import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import type { DiffTarget } from '@prisma/schema-engine-wasm';
import pg from 'pg';
import { migrationNames, NO_FILTERS, readMigrations, readSchema, withSchemaEngine } from './schema-engine.ts';

const MIGRATION_LOCK = 0x6d73_6d69;
export const CONNECT_TIMEOUT_MS = 5000;

async function isUpToDate(pool: pg.Pool): Promise<boolean> {
  const table = await pool.query<{ found: string | null }>(`SELECT to_regclass('_prisma_migrations')::text AS found`);
  if (!table.rows[0]?.found) return false;
  const { rows } = await pool.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  return migrationNames().every((wanted) => rows.some(({ name }) => name === wanted));
}

/** Every query of the pool goes over the same connection, so the engine's can be part of our transaction. */
export async function overOneConnection<Result>(
  databaseUrl: string,
  work: (pool: pg.Pool) => Promise<Result>,
): Promise<Result> {
  const pool = new pg.Pool({
    connectionString: databaseUrl,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    max: 1,
    idleTimeoutMillis: 0,
  });
  // The next query tells of a connection that broke between two.
  pool.on('error', () => {});
  try {
    await pool.query('SELECT 1').catch((cause: unknown) => {
      const message = `PostgreSQL cannot be reached: ${rootCause(cause)}. Check DATABASE_URL.`;
      throw new MaestroSmithError('STORE_UNAVAILABLE', message);
    });
    return await work(pool);
  } finally {
    await pool.end();
  }
}

/**
 * Applies the migrations that a database lacks, all or none. Services that start together take turns. Nothing outlasts
 * the transaction, as a pooler such as PgBouncer hands the session to others afterwards.
 */
export async function migrate(pool: pg.Pool): Promise<void> {
  if (await isUpToDate(pool)) return;
  await pool.query('BEGIN');
  await pool.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  await withSchemaEngine(pool, (engine) =>
    engine.applyMigrations({ filters: NO_FILTERS, migrationsList: readMigrations() }),
  );
  // The engine takes a session's lock of its own, and leaves it.
  await pool.query('SELECT pg_advisory_unlock_all()');
  await pool.query('COMMIT');
}

/**
 * The SQL that takes the last migration's schema to `schema.prisma`. Empty when the two agree.
 * Each migration keeps its schema beside it, because the WebAssembly engine cannot read one from a database.
 */
export async function pendingSchemaChanges(databaseUrl: string): Promise<string> {
  const last = migrationNames().at(-1);
  const model = (content: string): DiffTarget => ({
    tag: 'schemaDatamodel',
    files: [{ path: 'schema.prisma', content }],
  });
  const { stdout } = await overOneConnection(databaseUrl, (pool) =>
    withSchemaEngine(pool, (engine) =>
      engine.diff({
        from: last === undefined ? { tag: 'empty' } : model(readSchema('migrations', last)),
        to: model(readSchema()),
        script: true,
        exitCode: null,
        filters: NO_FILTERS,
      }),
    ),
  );
  return /^\s*(?:--.*\s*)*$/.test(stdout ?? '') ? '' : (stdout ?? '');
}
