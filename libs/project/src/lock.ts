import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withFileErrors } from './files.ts';

const POLL_MS = 100;
const HEARTBEAT_MS = 1000;
const OTHER_MACHINE_MS = 30_000;

export interface LockWait {
  signal?: AbortSignal;
  /** Called once, if another holds the lock. */
  onWait?(): void;
  /** The lock was deleted, or taken over, while it was held. */
  onLost?(): void;
}

const held = new Set<string>();

/** Such as "412 on laptop". */
export function lockHolder(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** How long a lock may be without a heartbeat. A process that lives may be only busy or suspended, and keeps its lock. */
function patienceFor(file: string): number {
  const [pid, host] = lockHolder(file).split(' on ');
  if (host !== hostname()) return OTHER_MACHINE_MS;
  // A container that starts again gets the same process id.
  if (Number(pid) === process.pid && !held.has(file)) return 0;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return 0;
  }
  // After a power cut the id may be another program's.
  return uptime() * 1000;
}

/** Waits for the lock of a file, which then names its holder. Gives the function that unlocks. */
export async function lockFile(wanted: string, { signal, onWait, onLost }: LockWait): Promise<() => void> {
  // Loading it takes over the process's signals.
  const { lockSync } = (await import('proper-lockfile')).default;

  function take(): (() => void) | undefined {
    mkdirSync(path.dirname(wanted), { recursive: true });
    const file = path.join(realpathSync(path.dirname(wanted)), path.basename(wanted));
    let isLost = false;
    const onCompromised = (): void => {
      isLost = true;
      held.delete(file);
      onLost?.();
    };
    const options = { lockfilePath: `${file}.d`, realpath: false, update: HEARTBEAT_MS, onCompromised };
    let release: () => void;
    try {
      release = lockSync(file, { ...options, stale: patienceFor(file) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return undefined;
      throw error;
    }
    const unlock = (): void => {
      if (isLost) return;
      held.delete(file);
      rmSync(file, { force: true });
      release();
    };
    try {
      // Made anew, so that a link in its place leads nowhere.
      rmSync(file, { force: true });
      writeFileSync(file, `${process.pid} on ${hostname()}`);
    } catch (error) {
      release();
      throw error;
    }
    held.add(file);
    return unlock;
  }

  for (let tries = 0; ; tries++) {
    signal?.throwIfAborted();
    const unlock = withFileErrors('write', wanted, take);
    if (unlock) return unlock;
    if (tries === 0) onWait?.();
    await sleep(POLL_MS, undefined, { signal }).catch(() => undefined);
  }
}

/** Takes turns with whoever names the same file, across processes too. */
export async function withFileLock<Result>(
  file: string,
  wait: LockWait,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const unlock = await lockFile(file, wait);
  try {
    return await work();
  } finally {
    unlock();
  }
}
