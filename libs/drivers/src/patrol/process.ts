import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const WINDOWS = process.platform === 'win32';
/** Time to stop Gradle and uninstall the app. */
const GRACE_MS = 10_000;
/** How long its pipes may stay open after it, held by a daemon that it left behind. */
const DRAIN_LIMIT_MS = 2000;

export interface PatrolProcess {
  cwd: string;
  env: Record<string, string>;
  signal: AbortSignal;
  /** Patrol has no limit of its own. */
  limitSeconds: number;
  graceMs?: number;
  onLine(line: string): void;
}

/**
 * Runs the CLI with no shell and no input, and gives its exit code. Unlike other programs, it tidies up only on
 * SIGINT, and both of its outputs matter as they come. After an abort or the limit, whatever it started is killed.
 */
export async function runPatrol(file: string, args: string[], options: PatrolProcess): Promise<number | undefined> {
  const { cwd, env, signal, onLine, limitSeconds, graceMs = GRACE_MS } = options;
  signal.throwIfAborted();
  const child = spawn(file, args, {
    cwd,
    env,
    detached: !WINDOWS,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const send = (name: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined) process.kill(WINDOWS ? child.pid : -child.pid, name);
    } catch {
      // It has ended already.
    }
  };
  const kill = (): void => send('SIGKILL');
  const timers: NodeJS.Timeout[] = [];
  let interrupted = false;
  const interrupt = (): void => {
    if (interrupted) return;
    interrupted = true;
    send('SIGINT');
    timers.push(setTimeout(kill, graceMs));
  };
  signal.addEventListener('abort', interrupt);
  timers.push(setTimeout(interrupt, limitSeconds * 1000));
  process.once('exit', kill);
  try {
    const status = await new Promise<number | undefined>((resolve, reject) => {
      for (const input of [child.stdout, child.stderr])
        createInterface({ input, crlfDelay: Infinity }).on('line', (line) => {
          try {
            onLine(line);
          } catch (error) {
            kill();
            reject(error);
          }
        });
      child.once('error', ({ code }: NodeJS.ErrnoException) =>
        reject(new Error(`${file} could not be started (${code}). Check PATROL_CLI.`)),
      );
      child.once('exit', (code) => timers.push(setTimeout(resolve, DRAIN_LIMIT_MS, code ?? undefined).unref()));
      child.once('close', (code) => resolve(code ?? undefined));
    });
    if (!interrupted || signal.aborted) return status;
    throw new Error(
      `Patrol did not end within ${limitSeconds} s. See its output, or raise MAESTROSMITH_RUN_TIMEOUT_SECONDS.`,
    );
  } finally {
    if (interrupted) kill();
    child.stdout.destroy();
    child.stderr.destroy();
    timers.forEach(clearTimeout);
    signal.removeEventListener('abort', interrupt);
    process.off('exit', kill);
  }
}
