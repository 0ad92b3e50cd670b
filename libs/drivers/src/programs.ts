import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { type Environment, ProcessGroup, WINDOWS } from './process-group.ts';

export type { Environment };

const DEFAULT_MAX_BYTES = 64 * 1024 * 1024;

export interface ProgramOptions {
  /** The program's whole environment. */
  env: Environment;
  signal?: AbortSignal;
  cwd?: string;
  timeoutMs?: number;
  /** For both outputs together. By default 64 MB. */
  maxBytes?: number;
  /** Time that it gets to tidy up when it is stopped, before it is killed. By default none. */
  graceMs?: number;
  /** Takes standard output as it comes, which is then neither kept nor counted. */
  onLine?(line: string): void;
}

export interface ProgramResult {
  /** Absent when a signal ended it. */
  code?: number;
  stdout: Buffer;
  stderr: string;
}

export type ProgramFault = 'not-started' | 'timeout' | 'too-much-output';

/** Its message never quotes arguments, as they may be secret. */
export class ProgramError extends Error {
  override readonly name = 'ProgramError';
  readonly fault: ProgramFault;

  constructor(fault: ProgramFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The absolute path of the first of `names` that can be run. A name with a slash is a path, others are on `PATH`. */
export function findProgram(names: string[], env: Environment): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter(Boolean);
  return names
    .flatMap((name) => (path.basename(name) === name ? folders.map((folder) => path.join(folder, name)) : [name]))
    .flatMap((file) => (WINDOWS && !/\.exe$/i.test(file) ? `${file}.exe` : file))
    .map((file) => path.resolve(file))
    .find(isExecutable);
}

/**
 * Runs a program with no shell, and gives its result whatever its exit code. An abort or a passed limit ends it with
 * all that it started, and then rejects with the signal's reason or a `ProgramError`.
 */
export async function runProgram(file: string, args: string[], options: ProgramOptions): Promise<ProgramResult> {
  const { env, cwd, signal, timeoutMs, graceMs, onLine, maxBytes = DEFAULT_MAX_BYTES } = options;
  signal?.throwIfAborted();
  const name = path.basename(file);
  const notStarted = (error: unknown): ProgramError =>
    new ProgramError('not-started', `${file} could not be started (${(error as NodeJS.ErrnoException).code}).`);

  let group: ProcessGroup;
  try {
    group = new ProcessGroup(file, args, { env, cwd });
  } catch (error) {
    throw notStarted(error);
  }
  const { child } = group;

  let stopped: { reason: unknown } | undefined;
  const stop = (reason: unknown): void => {
    if (stopped) return;
    stopped = { reason };
    if (graceMs) group.stop('SIGTERM', graceMs);
    else group.stop('SIGKILL');
  };
  const onAbort = (): void => stop(signal?.reason);
  signal?.addEventListener('abort', onAbort);
  if (timeoutMs !== undefined) {
    const tooSlow = (): void => stop(new ProgramError('timeout', `${name} did not end within ${timeoutMs / 1000} s.`));
    group.after(timeoutMs, tooSlow);
  }

  const [out, err]: [Buffer[], Buffer[]] = [[], []];
  let bytes = 0;
  const keepIn = (chunks: Buffer[]) => (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= maxBytes) chunks.push(chunk);
    else stop(new ProgramError('too-much-output', `${name} printed more than ${maxBytes} bytes.`));
  };
  child.stderr.on('data', keepIn(err));
  if (!onLine) child.stdout.on('data', keepIn(out));
  else
    createInterface({ input: child.stdout, crlfDelay: Infinity }).on('line', (line) => {
      try {
        if (!stopped) onLine(line);
      } catch (error) {
        stop(error);
      }
    });

  const code = await group.ended().catch((error: unknown) => void (stopped ??= { reason: notStarted(error) }));
  signal?.removeEventListener('abort', onAbort);
  if (stopped) throw stopped.reason;
  return { code, stdout: Buffer.concat(out), stderr: Buffer.concat(err).toString() };
}
