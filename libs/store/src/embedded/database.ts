import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { lockFile, lockHolder } from '@maestrosmith/project';
import { migrate, overOneConnection } from '../migrate.ts';
import { type Bridge, serveBridge } from './bridge.ts';
import { syncPath, syncTree } from './sync.ts';

/** The lock of a process that was killed is void within three seconds. */
const LOCK_WAIT_MS = 4000;
/** PGlite has no checkpointer, and without checkpoints its log grows for as long as it runs. */
const CHECKPOINT_MS = 300_000;

export interface EmbeddedDatabase extends Bridge {
  /** Aborts when the database has stopped for good, as on a full disk. What was committed is there at the next start. */
  stopped: AbortSignal;
}

async function openPglite(folder: string, life: AbortController): Promise<Bridge> {
  const db = await (await import('./pglite.ts')).startPglite(folder);
  // One session serves every client, so their own search paths are not applied.
  await db.exec("SET search_path = public, bullmq; SET TIME ZONE 'UTC'");
  const bridge = await serveBridge(db, life);
  // One that fails is made up for by the next.
  const checkpoint = (): void => void overOneConnection(bridge.url, (pool) => pool.query('CHECKPOINT')).catch(() => {});
  const checkpoints = setInterval(checkpoint, CHECKPOINT_MS).unref();
  const close = async (): Promise<void> => {
    clearInterval(checkpoints);
    await bridge.close();
    // Closing writes a checkpoint, which a crashed database must not.
    if (!life.signal.aborted) await db.close();
  };
  await overOneConnection(bridge.url, migrate).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url: bridge.url, close };
}

/** PGlite would let two processes write one folder and corrupt it. Gives the function that unlocks. */
async function lockFolder(folder: string, onLost: () => void): Promise<() => void> {
  const file = path.join(folder, 'lock');
  const signal = AbortSignal.timeout(LOCK_WAIT_MS);
  return lockFile(file, { signal, onLost }).catch((error: unknown) => {
    if (error !== signal.reason) throw error;
    const advice = `Stop it, or choose another --data-dir. If it is gone, delete ${file}.d.`;
    throw new MaestroSmithError(
      'CONFLICT',
      `The data folder ${folder} is in use by process ${lockHolder(file)}. ${advice}`,
    );
  });
}

/** A PostgreSQL in this process, kept in `dataDir`, which no other process may then open. */
export async function openEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const life = new AbortController();
  const unlock = await lockFolder(dataDir, () => life.abort(new Error('its lock was deleted or taken')));
  try {
    const folder = path.resolve(dataDir, 'db');
    if (!existsSync(folder)) {
      // Made aside and moved in, so that a first start which is cut short leaves nothing half made.
      const draft = `${folder}.new`;
      rmSync(draft, { recursive: true, force: true });
      await (await openPglite(draft, life)).close();
      syncTree(draft);
      renameSync(draft, folder);
      syncPath(dataDir);
    }
    const database = await openPglite(folder, life);
    return { url: database.url, stopped: life.signal, close: () => database.close().finally(unlock) };
  } catch (error) {
    unlock();
    if (error instanceof MaestroSmithError) throw error;
    throw new MaestroSmithError(
      'STORE_UNAVAILABLE',
      `The embedded database in ${dataDir} did not start: ${rootCause(life.signal.reason ?? error)}. Check that its disk has room.`,
    );
  }
}
