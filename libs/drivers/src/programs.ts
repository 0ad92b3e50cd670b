import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type Which from 'which';

export type Environment = Record<string, string | undefined>;

const WINDOWS = process.platform === 'win32';
const DEFAULT_MAX_BYTES = 64 * 1024 * 1024;
/** How long a program's pipes may stay open after it, held by a server that it left behind. */
const DRAIN_LIMIT_MS = 2000;

export interface ProgramOptions {
  /** The program's whole environment. */
  env: Environment;
  signal?: AbortSignal;
  cwd?: string;
  /** Its standard input, which other users cannot read as they can its arguments. By default none. */
  input?: string;
  timeoutMs?: number;
  /** For both outputs together. By default 64 MB. */
  maxBytes?: number;
  /** What asks it to stop. By default SIGTERM. */
  stopSignal?: NodeJS.Signals;
  /** Time that it then gets to tidy up, before it is killed. By default none. */
  graceMs?: number;
  /** Takes standard output as it comes, which is then neither kept nor counted. */
  onLine?(line: string): void;
  /** The same for standard error. */
  onErrorLine?(line: string): void;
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

/** The absolute path of the first of `names` that can be run. A name with a slash is a path, others are on `PATH`. */
export function findProgram(names: string[], env: Environment): string | undefined {
  const which = createRequire(import.meta.url)('which') as typeof Which;
  // An empty entry would mean the working folder, and a script of Windows would need a shell.
  const folders = (env.PATH ?? env.Path ?? '').split(path.delimiter).filter(Boolean);
  const options = { path: folders.join(path.delimiter) || devNull, pathExt: '.EXE', nothrow: true } as const;
  const found = names.map((name) => which.sync(name, options)).find(Boolean);
  return found ? path.resolve(found) : undefined;
}

/** Node's own `signal` and `timeout` reach only the program, and leave what it started. */
function signalGroup({ pid }: ChildProcessWithoutNullStreams, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(WINDOWS ? pid : -pid, signal);
  } catch {
    // It has ended already.
  }
}

// A process group of its own is out of the terminal's reach, so it would outlive us.
const running = new Set<ChildProcessWithoutNullStreams>();
process.once('exit', () => running.forEach((child) => signalGroup(child, 'SIGKILL')));

/**
 * Runs a program with no shell, and gives its result whatever its exit code. An abort or a passed limit ends it with
 * all that it started, and then rejects with the signal's reason or a `ProgramError`.
 */
export async function runProgram(file: string, args: string[], options: ProgramOptions): Promise<ProgramResult> {
  const { env, cwd, signal, timeoutMs, stopSignal = 'SIGTERM', graceMs = 0, maxBytes = DEFAULT_MAX_BYTES } = options;
  signal?.throwIfAborted();
  let child: ChildProcessWithoutNullStreams;
  try {
    child = spawn(file, args, { env, cwd, detached: !WINDOWS, windowsHide: true });
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    throw new ProgramError('not-started', `${file} could not be started (${(error as NodeJS.ErrnoException).code}).`);
  }
  running.add(child);

  const timers: NodeJS.Timeout[] = [];
  const after = (milliseconds: number, act: () => void): void => void timers.push(setTimeout(act, milliseconds));
  let stopped: { reason: unknown } | undefined;
  const stop = (reason: unknown): void => {
    if (stopped) return;
    stopped = { reason };
    signalGroup(child, graceMs > 0 ? stopSignal : 'SIGKILL');
    after(graceMs, () => signalGroup(child, 'SIGKILL'));
  };
  const exceed = (fault: ProgramFault, what: string): void =>
    stop(new ProgramError(fault, `${path.basename(file)} ${what}.`));
  const onAbort = (): void => stop(signal?.reason);
  signal?.addEventListener('abort', onAbort);
  if (timeoutMs !== undefined) after(timeoutMs, () => exceed('timeout', `did not end within ${timeoutMs / 1000} s`));

  let bytes = 0;
  const read = (input: Readable, onLine: ProgramOptions['onLine']): Buffer[] => {
    const chunks: Buffer[] = [];
    if (onLine)
      createInterface({ input, crlfDelay: Infinity }).on('line', (line) => {
        try {
          if (!stopped) onLine(line);
        } catch (error) {
          stop(error);
        }
      });
    else
      input.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxBytes) chunks.push(chunk);
        else exceed('too-much-output', `printed more than ${maxBytes} bytes`);
      });
    return chunks;
  };
  const out = read(child.stdout, options.onLine);
  const err = read(child.stderr, options.onErrorLine);
  // A program that ends before it has read its input says why by its exit code.
  child.stdin.on('error', () => undefined).end(options.input);
  child.once('exit', () => after(DRAIN_LIMIT_MS, () => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy())));

  await once(child, 'close');
  signal?.removeEventListener('abort', onAbort);
  timers.forEach(clearTimeout);
  running.delete(child);
  if (!stopped)
    return { code: child.exitCode ?? undefined, stdout: Buffer.concat(out), stderr: Buffer.concat(err).toString() };
  signalGroup(child, 'SIGKILL');
  throw stopped.reason;
}
