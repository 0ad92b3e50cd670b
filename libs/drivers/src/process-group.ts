import { type ChildProcessByStdio, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';

export type Environment = Record<string, string | undefined>;

export const WINDOWS = process.platform === 'win32';
/** How long a program's pipes may stay open after it, held by a server that it left behind. */
const DRAIN_LIMIT_MS = 2000;

// A process group of its own is out of the terminal's reach, so it would outlive us.
const running = new Set<ProcessGroup>();
process.once('exit', () => running.forEach((group) => group.stop('SIGKILL')));

/** A program, run with no shell and no input, and all that it starts. */
export class ProcessGroup {
  readonly child: ChildProcessByStdio<null, Readable, Readable>;
  private readonly timers: NodeJS.Timeout[] = [];
  private stopped = false;

  constructor(file: string, args: string[], { env, cwd }: { env: Environment; cwd?: string }) {
    this.child = spawn(file, args, {
      env,
      cwd,
      detached: !WINDOWS,
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    running.add(this);
  }

  /** Does something later, unless the program has ended by then. */
  after(milliseconds: number, act: () => void): void {
    this.timers.push(setTimeout(act, milliseconds));
  }

  /** Sends a signal, and kills what is left after `graceMs`. */
  stop(signal: NodeJS.Signals, graceMs?: number): void {
    const { child } = this;
    this.stopped = true;
    if (graceMs !== undefined) this.after(graceMs, () => this.stop('SIGKILL'));
    if (child.pid === undefined) return;
    try {
      if (WINDOWS) child.kill(signal);
      else process.kill(-child.pid, signal);
    } catch {
      // It has ended already.
    }
  }

  /** The exit code, or nothing when a signal ended it. Rejects if it could not be started. */
  async ended(): Promise<number | undefined> {
    const { child, timers } = this;
    try {
      const code = await new Promise<number | null>((resolve, reject) => {
        child.once('error', reject);
        child.once('exit', (status) => timers.push(setTimeout(resolve, DRAIN_LIMIT_MS, status).unref()));
        child.once('close', resolve);
      });
      return code ?? undefined;
    } finally {
      if (this.stopped) this.stop('SIGKILL');
      child.stdout.destroy();
      child.stderr.destroy();
      timers.forEach(clearTimeout);
      running.delete(this);
    }
  }
}
