import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { Catalog, MAX_REGISTRY_BYTES, readRegistry } from '@maestrosmith/registry';

const CHUNK_BYTES = 64 * 1024;
const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is a file',
  EEXIST: 'part of its path is a file',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? rootCause(error);
}

/** Turns a failure of the file system into a message that names the file. */
export function withFileErrors<Result>(verb: 'read' | 'write', file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof MaestroSmithError) throw error;
    throw new MaestroSmithError('VALIDATION_ERROR', `Cannot ${verb} ${file}: ${causeOf(error)}. Check the path.`);
  }
}

/** Reads no further than the limit. A file's size is only a hint: that of a pipe or a device is 0, and it may never end. */
export function readUpTo(file: string, limit: number): Buffer {
  const descriptor = openSync(file, 'r');
  try {
    const chunks: Buffer[] = [];
    let length = 0;
    for (let wanted = fstatSync(descriptor).size + 1; length < limit; wanted = CHUNK_BYTES) {
      const chunk = Buffer.allocUnsafe(Math.min(wanted, limit - length));
      const read = readSync(descriptor, chunk);
      if (read === 0) break;
      // A copy, where a slow pipe would otherwise leave a whole chunk behind for each few bytes.
      chunks.push(2 * read < chunk.length ? Buffer.from(chunk.subarray(0, read)) : chunk.subarray(0, read));
      length += read;
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(descriptor);
  }
}

export function readInput(file: string, maxBytes: number): Buffer {
  return withFileErrors('read', file, () => {
    const bytes = readUpTo(file, maxBytes + 1);
    if (bytes.length <= maxBytes) return bytes;
    throw new MaestroSmithError(
      'VALIDATION_ERROR',
      `${file} is over ${Math.round(maxBytes / 1024 ** 2)} MB. Check that it is the file meant, or split it.`,
    );
  });
}

export function readCatalog(file: string | undefined): Catalog | undefined {
  return file === undefined ? undefined : new Catalog(readRegistry(readInput(file, MAX_REGISTRY_BYTES), file));
}

/** Writes beside the file and then moves, so that a failure leaves the old content whole. */
export function writeOutput(file: string, content: string | Uint8Array): void {
  withFileErrors('write', file, () => {
    const existing = statSync(file, { throwIfNoEntry: false });
    // A device, such as /dev/stdout, is written to and never replaced.
    if (existing && !existing.isFile()) return writeFileSync(file, content);
    const target = existing ? realpathSync(file) : file;
    const draft = `${target}.${process.pid}.tmp`;
    mkdirSync(path.dirname(target), { recursive: true });
    try {
      writeFileSync(draft, content);
      if (existing) chmodSync(draft, existing.mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Writes a file that somebody may have changed by hand. Gives the name under which other content was kept. */
export function writeKeepingOld(file: string, content: string): string | undefined {
  const old =
    existsSync(file) && statSync(file).isFile() ? withFileErrors('read', file, () => readFileSync(file)) : undefined;
  if (old?.toString() === content) return undefined;
  let backup = `${file}.bak`;
  for (let number = 2; existsSync(backup); number++) backup = `${file}.${number}.bak`;
  if (old) writeOutput(backup, old);
  writeOutput(file, content);
  return old && backup;
}
