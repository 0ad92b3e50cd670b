import { mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withFileErrors } from './files.ts';

const POLL_MS = 100;
/** A lock is empty for a moment, between its making and its writing. */
const UNWRITTEN_MS = 5000;

export interface LockWait {
  signal?: AbortSignal;
  /** Called once, if another holds the lock. */
  onWait?(): void;
}

const held = new Set<string>();

function isAbandoned(file: string): boolean {
  try {
    const pid = Number(readFileSync(file, 'utf8'));
    if (!(pid > 0)) return Date.now() - statSync(file).mtimeMs > UNWRITTEN_MS;
    // A container that starts again gets the same process id.
    if (pid === process.pid) return !held.has(file);
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

function take(wanted: string): string | undefined {
  return withFileErrors('write', wanted, () => {
    mkdirSync(path.dirname(wanted), { recursive: true });
    const file = path.join(realpathSync(path.dirname(wanted)), path.basename(wanted));
    if (isAbandoned(file)) rmSync(file, { force: true });
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') return undefined;
      throw error;
    }
    held.add(file);
    return file;
  });
}

/** Takes turns with whoever names the same file, across processes too. The lock of a process that died is void. */
export async function withFileLock<Result>(
  wanted: string,
  { signal, onWait }: LockWait,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  let file = take(wanted);
  if (file === undefined) onWait?.();
  while (file === undefined) {
    await sleep(POLL_MS, undefined, { signal }).catch(() => signal?.throwIfAborted());
    file = take(wanted);
  }
  try {
    return await work();
  } finally {
    held.delete(file);
    rmSync(file, { force: true });
  }
}
