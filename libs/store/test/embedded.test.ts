import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type EmbeddedDatabase, openEmbeddedDatabase, pendingSchemaChanges, Vault } from '../src/index.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-store-'));
let database: EmbeddedDatabase;

beforeAll(async () => void (database = await openEmbeddedDatabase(folder)));
afterAll(async () => {
  await database.close();
  rmSync(folder, { recursive: true });
});

it('has a migration for every change of the schema', async () => {
  expect(await pendingSchemaChanges(database.url)).toBe('');
});

it('keeps the transactions of concurrent clients apart', async () => {
  const pool = new pg.Pool({ connectionString: database.url, max: 6 });
  await pool.query('CREATE TABLE rounds (n int PRIMARY KEY)');
  const rounds = Array.from({ length: 60 }, (_, n) => n);
  const readBack = await Promise.all(
    rounds.map(async (n) => {
      const client = await pool.connect();
      await client.query('BEGIN');
      const { rows } = await client.query('INSERT INTO rounds VALUES ($1) RETURNING n', [n]);
      // A third of the clients go away with their transaction open.
      if (n % 3 > 0) await client.query(n % 3 === 1 ? 'COMMIT' : 'ROLLBACK');
      client.release(n % 3 === 0);
      return rows[0].n;
    }),
  );
  const { rows } = await pool.query('SELECT n FROM rounds ORDER BY n').finally(() => pool.end());
  expect(readBack).toEqual(rounds);
  expect(rows.map(({ n }) => n)).toEqual(rounds.filter((n) => n % 3 === 1));
});

it('refuses a client without the password', async () => {
  const url = Object.assign(new URL(database.url), { password: 'guess' });
  await expect(new pg.Client(url.href).connect()).rejects.toThrow(/password/i);
});

it('opens a sealed secret only with its key and for its owner', () => {
  const vault = new Vault('the key of this installation');
  const sealed = vault.seal('glpat-1', 'project-a');
  expect(vault.open(sealed, 'project-a')).toBe('glpat-1');
  expect(() => vault.open(sealed, 'project-b')).toThrow(/cannot be decrypted/);
  expect(() => new Vault('the key of another one').open(sealed, 'project-a')).toThrow(/MAESTROSMITH_ENCRYPTION_KEY/);
});
