import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import type { DiffTarget } from '@prisma/schema-engine-wasm';
import pg from 'pg';
import { migrationNames, NO_FILTERS, readMigrations, readSchema, withSchemaEngine } from './schema-engine.ts';

const MIGRATION_LOCK = 0x6d73_6d69;
export const CONNECT_TIMEOUT_MS = 5000;

async function appliedMigrations(client: pg.Client): Promise<Set<string>> {
  const table = await client.query<{ found: string | null }>(`SELECT to_regclass('_prisma_migrations')::text AS found`);
  if (!table.rows[0]?.found) return new Set();
  const { rows } = await client.query<{ name: string }>(
    'SELECT migration_name AS name FROM _prisma_migrations WHERE finished_at IS NOT NULL',
  );
  return new Set(rows.map(({ name }) => name));
}

/** Applies the migrations that a database lacks. Services that start together take turns. */
export async function migrate(databaseUrl: string): Promise<void> {
  const client = new pg.Client({ connectionString: databaseUrl, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  await client.connect().catch((cause: unknown) => {
    throw new MaestroSmithError(
      'STORE_UNAVAILABLE',
      `PostgreSQL cannot be reached: ${rootCause(cause)}. Check DATABASE_URL.`,
    );
  });
  try {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK]);
    const applied = await appliedMigrations(client);
    if (migrationNames().every((name) => applied.has(name))) return;
    await withSchemaEngine(databaseUrl, (engine) =>
      engine.applyMigrations({ filters: NO_FILTERS, migrationsList: readMigrations() }),
    );
  } finally {
    await client.end();
  }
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
  const { stdout } = await withSchemaEngine(databaseUrl, (engine) =>
    engine.diff({
      from: last === undefined ? { tag: 'empty' } : model(readSchema('migrations', last)),
      to: model(readSchema()),
      script: true,
      exitCode: null,
      filters: NO_FILTERS,
    }),
  );
  return /^\s*(?:--.*\s*)*$/.test(stdout ?? '') ? '' : (stdout ?? '');
}
