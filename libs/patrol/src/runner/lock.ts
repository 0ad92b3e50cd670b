import { mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';
import { realClock } from '@maestrosmith/drivers';

const POLL_MS = 100;
/** A lock is empty for a moment, between its making and its writing. */
const UNWRITTEN_MS = 5000;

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

function take(project: string): string | undefined {
  const file = path.join(realpathSync(project), '.dart_tool', 'maestrosmith-patrol.lock');
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    if (isAbandoned(file)) rmSync(file, { force: true });
    writeFileSync(file, String(process.pid), { flag: 'wx' });
    held.add(file);
    return file;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return undefined;
    const message = `Cannot write ${file} (${code}). Patrol builds inside the project, so make it writable.`;
    throw new MaestroSmithError('VALIDATION_ERROR', message);
  }
}

/** Patrol writes `test_bundle.dart` into the project, so its runs take turns, across processes too. */
export async function withProjectLock<Result>(
  project: string,
  { signal, onWait }: { signal: AbortSignal; onWait(): void },
  work: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  let file = take(project);
  if (file === undefined) onWait();
  while (file === undefined) {
    await realClock.sleep(POLL_MS, signal);
    file = take(project);
  }
  try {
    return await work();
  } finally {
    held.delete(file);
    rmSync(file, { force: true });
  }
}
