import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { migrate } from '../migrate.ts';
import { type Bridge, serveBridge } from './bridge.ts';
import { lockFolder } from './folder-lock.ts';

export type EmbeddedDatabase = Bridge;

async function openPglite(folder: string): Promise<Bridge> {
  const { PGlite } = await import('@electric-sql/pglite');
  const db = await PGlite.create(folder);
  // One session serves every client, so their own search paths are not applied.
  await db.exec("SET search_path = public, bullmq; SET TIME ZONE 'UTC'");
  const bridge = await serveBridge(db);
  const close = async (): Promise<void> => {
    await bridge.close();
    await db.close();
  };
  await migrate(bridge.url).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url: bridge.url, close };
}

/** A PostgreSQL in this process, kept in `dataDir`, which no other process may then open. */
export async function openEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  try {
    const folder = path.resolve(dataDir, 'db');
    if (!existsSync(folder)) {
      // Made aside and moved in, so that a first start which is cut short leaves nothing half made.
      const draft = `${folder}.new`;
      rmSync(draft, { recursive: true, force: true });
      await (await openPglite(draft)).close();
      renameSync(draft, folder);
    }
    const database = await openPglite(folder);
    return { url: database.url, close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}
