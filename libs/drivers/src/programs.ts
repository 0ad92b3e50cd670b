import { type ChildProcess, spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';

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

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  if (child.pid === undefined) return;
  try {
    if (WINDOWS) child.kill(signal);
    else process.kill(-child.pid, signal);
  } catch {
    // It has ended already.
  }
}

// A process group of its own is out of the terminal's reach, so it would outlive us.
const running = new Set<ChildProcess>();
process.once('exit', () => running.forEach((child) => signalGroup(child, 'SIGKILL')));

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

  let child;
  try {
    child = spawn(file, args, { env, cwd, detached: !WINDOWS, windowsHide: true, stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    throw notStarted(error);
  }
  running.add(child);

  const timers: NodeJS.Timeout[] = [];
  let stopped: { reason: unknown } | undefined;
  const stop = (reason: unknown): void => {
    if (stopped) return;
    stopped = { reason };
    signalGroup(child, graceMs ? 'SIGTERM' : 'SIGKILL');
    if (graceMs) timers.push(setTimeout(() => signalGroup(child, 'SIGKILL'), graceMs));
  };
  const onAbort = (): void => stop(signal?.reason);
  signal?.addEventListener('abort', onAbort);
  if (timeoutMs !== undefined) {
    const tooSlow = (): void => stop(new ProgramError('timeout', `${name} did not end within ${timeoutMs / 1000} s.`));
    timers.push(setTimeout(tooSlow, timeoutMs));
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

  const code = await new Promise<number | null>((resolve) => {
    child.once('error', (error) => {
      stop(notStarted(error));
      resolve(null);
    });
    child.once('exit', (status) => timers.push(setTimeout(resolve, DRAIN_LIMIT_MS, status).unref()));
    child.once('close', resolve);
  });
  if (stopped) signalGroup(child, 'SIGKILL');
  child.stdout.destroy();
  child.stderr.destroy();
  timers.forEach(clearTimeout);
  signal?.removeEventListener('abort', onAbort);
  running.delete(child);
  if (stopped) throw stopped.reason;
  return { code: code ?? undefined, stdout: Buffer.concat(out), stderr: Buffer.concat(err).toString() };
}
