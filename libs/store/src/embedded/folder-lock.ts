import { linkSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { MaestroSmithError } from '@maestrosmith/contracts';

interface Holder {
  pid: number;
  host: string;
  /** Tells this process from a later one that was given the same pid. Linux only. */
  started?: string;
}

function readOrNothing(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}

function startOf(pid: number): string | undefined {
  const fields = readOrNothing(`/proc/${pid}/stat`)
    ?.replace(/^.*\) /s, '')
    .split(' ');
  return fields && (fields[0] === 'Z' ? 'dead' : fields[19]);
}

function liveHolder(record: string): Holder | undefined {
  try {
    const holder = JSON.parse(record) as Holder;
    // A process on another machine cannot be asked, so it counts as alive.
    if (holder.host !== hostname()) return holder;
    try {
      process.kill(holder.pid, 0);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EPERM') return undefined;
    }
    return (startOf(holder.pid) ?? holder.started) === holder.started ? holder : undefined;
  } catch {
    return undefined;
  }
}

function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

/** Moves a dead holder's lock aside. If a rival has taken the lock meanwhile, it is put back. */
function clearStale(file: string, record: string): void {
  const aside = `${file}.${process.pid}.stale`;
  try {
    renameSync(file, aside);
  } catch {
    return;
  }
  if (readOrNothing(aside) !== record) tryLink(aside, file);
  rmSync(aside);
}

/** PGlite would let two processes write one folder and corrupt it. Gives the function that unlocks. */
export function lockFolder(folder: string): () => void {
  const file = path.join(folder, 'lock');
  const claim = `${file}.${process.pid}`;
  // Linked into place, so that nobody ever reads a half-written lock.
  writeFileSync(
    claim,
    JSON.stringify({ pid: process.pid, host: hostname(), started: startOf(process.pid) } satisfies Holder),
  );
  try {
    while (!tryLink(claim, file)) {
      const record = readOrNothing(file) ?? '';
      const holder = liveHolder(record);
      if (holder) {
        const advice = `Stop it, or choose another --data-dir. If it is gone, delete ${file}.`;
        throw new MaestroSmithError(
          'CONFLICT',
          `The data folder ${folder} is in use by process ${holder.pid} on ${holder.host}. ${advice}`,
        );
      }
      clearStale(file, record);
    }
  } finally {
    rmSync(claim, { force: true });
  }
  return () => rmSync(file, { force: true });
}
