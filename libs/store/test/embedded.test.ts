import fs, { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { type EmbeddedDatabase, openEmbeddedDatabase, openStore, pendingSchemaChanges, Vault } from '../src/index.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'maestrosmith-store-'));
let database: EmbeddedDatabase;

beforeAll(async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  database = await openEmbeddedDatabase(folder);
});
afterAll(async () => {
  await database.close().finally(() => vi.useRealTimers());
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

it('syncs the log to disk before it acknowledges a commit', async () => {
  const pool = new pg.Pool({ connectionString: database.url });
  await pool.query('CREATE TABLE kept (n int)');
  const syncs = vi.spyOn(fs, 'fsyncSync');
  onTestFinished(() => syncs.mockRestore());
  await pool.query('INSERT INTO kept VALUES (1)').finally(() => pool.end());
  const log = path.join(folder, 'db', 'pg_wal');
  const segments = fs.readdirSync(log).map((name) => fs.statSync(path.join(log, name)).ino);
  expect(syncs).toHaveBeenCalledOnce();
  expect(segments).toContain(fs.fstatSync(syncs.mock.calls[0]![0]).ino);
});

it('writes checkpoints while it runs, so that its log does not fill the disk', async () => {
  const pool = new pg.Pool({ connectionString: database.url });
  onTestFinished(() => pool.end());
  const last = async () => (await pool.query('SELECT checkpoint_lsn FROM pg_control_checkpoint()')).rows;
  const before = await last();
  vi.advanceTimersByTime(300_000);
  await expect.poll(last, { timeout: 10_000 }).not.toEqual(before);
});

it('leaves no lock in the session, which a pooler would hand to others', async () => {
  const pool = new pg.Pool({ connectionString: database.url });
  await (await openStore(database.url)).close();
  const { rows } = await pool.query("SELECT objid FROM pg_locks WHERE locktype = 'advisory'").finally(() => pool.end());
  expect(rows).toEqual([]);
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

it('stops at a full disk, says so, and has every commit at the next start', async () => {
  const pool = new pg.Pool({ connectionString: database.url });
  await pool.query('CREATE TABLE saved AS SELECT 1 AS n');
  const writes = vi.spyOn(fs, 'writeSync').mockImplementation(() => {
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  await expect(pool.query('INSERT INTO saved VALUES (2)').finally(() => writes.mockRestore())).rejects.toThrow(
    /Connection terminated/,
  );
  await expect(pool.query('INSERT INTO saved VALUES (3)').finally(() => pool.end())).rejects.toThrow(
    /Connection terminated/,
  );
  expect(database.stopped.reason).toMatchObject({ message: expect.stringContaining('No space left on device') });

  await database.close();
  database = await openEmbeddedDatabase(folder);
  const again = new pg.Pool({ connectionString: database.url });
  expect((await again.query('SELECT n FROM saved').finally(() => again.end())).rows).toEqual([{ n: 1 }]);
});
